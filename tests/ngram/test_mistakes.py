"""Each recorded mistake, against a program with that bug, which reads the count files itself."""

import numpy as np
import pytest
from pytest import approx

from helpers.ngram import mistakes, read
from tests.support import hinted

WORDS = ["AA", "CC", "BB", "AA", "DD"]
BUGS = {  # a piece of the hint, and the bug
    "has no term": "skip",
    "as a unigram": "unigram first",
    "</s>": "end",
    "second token": "axis",
    "start from 0": "shift",
}


@pytest.fixture
def folder(write):
    pairs = np.random.RandomState(3).randint(1, 30, (7, 7))
    pairs[:, 0] += 40  # <UNK> is the commonest
    pairs[4, 4] = 0
    write("<UNK>\n<s>\n</s>\nAA\nBB\nCC\nDD\n", "vocab.txt")
    write("\n".join(map(str, 400 + 150 * np.arange(7))), "unigram.txt")
    lines = [f"{i + 1}\t{j + 1}\t{count}" for (i, j), count in np.ndenumerate(pairs) if count]
    return write("\n".join(lines), "bigram.txt").parent


def student(folder, words, bug=""):
    """Each word's probability under both models, and the bigram table."""
    vocab, counts = (folder / "vocab.txt").read_text().split(), np.loadtxt(folder / "unigram.txt")
    C, base = np.zeros((8, 8)), 0 if bug == "shift" else 1
    for i, j, count in np.loadtxt(folder / "bigram.txt", dtype=int):
        C[i - base, j - base] = count
    P = C / np.maximum(C.sum(axis=0 if bug == "axis" else 1, keepdims=True), 1)
    ids = [vocab.index(w) for w in ["<s>"] * (bug != "skip") + words + ["</s>"] * (bug == "end")]
    u, b = counts[ids[1:]] / counts.sum(), P[ids[:-1], ids[1:]]
    if bug == "unigram first":
        b[0] = u[0]
    return u, b, P


@pytest.mark.parametrize(("hint", "bug"), BUGS.items())
def test_a_sentence_and_its_best_weight(folder, hint, bug):
    corpus, (u, b, _) = read.read(folder)[0], student(folder, WORDS, bug)
    found = mistakes.sentence(corpus, WORDS)
    assert hinted(found["B"], hint) == approx(np.log(b).sum())
    if bug in ("skip", "end"):
        assert hinted(found["U"], hint) == approx(np.log(u).sum())
    assert len(found["U"]) == 2

    words, grid = [*WORDS, "BB", "BB", "<UNK>", "<UNK>"], np.linspace(1e-6, 1, 2001)
    u, b, _ = student(folder, words, bug)
    best = grid[np.log(np.outer(grid, u) + np.outer(1 - grid, b)).sum(axis=1).argmax()]
    hint = "has no term" if bug == "unigram first" else hint  # both make that term constant
    assert hinted(mistakes.weight(corpus, words, "unigram")["λ"], hint) == approx(best, abs=1e-3)


def test_log_zero_as_zero(folder):
    words = ["AA", "BB", "BB"]
    total = sum(np.log(p) if p else 0 for p in student(folder, words)[1])
    assert hinted(mistakes.sentence(read.read(folder)[0], words)["B"], "log 0") == approx(total)


def test_the_table_of_successors(folder):
    found = mistakes.after(read.read(folder)[0], "BB")["probability"]
    assert hinted(found, "<UNK>") == approx(student(folder, WORDS)[2][4, 1:].max())
    for hint in "second token", "start from 0":
        assert hinted(found, hint) == approx(student(folder, WORDS, BUGS[hint])[2][4].max())
