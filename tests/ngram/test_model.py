import numpy as np
import pandas as pd
import pytest
from pytest import approx

from helpers.ngram import model as ngram
from helpers.ngram import read as corpus
from helpers.ngram import smoothing
from helpers.ngram.counts import Ngrams
from helpers.ngram.tokens import Text, words
from tests.support import answers_of, committed


def test_reference_values_on_the_course_counts(course):
    counts, _ = corpus.read(course)
    p = ngram.unigram(counts)
    assert p.index.str.startswith("S").sum() == 47
    assert list(p[["SAID", "STOCK", "SOLD"]]) == approx(
        [0.00782809, 0.00066832, 0.00020269], abs=5e-9
    )
    after = {
        "<UNK>": 0.615020,
        "U.": 0.013372,
        "FIRST": 0.011720,
        "COMPANY": 0.011659,
        "NEW": 0.009451,
    }
    after |= {
        "UNITED": 0.008672,
        "GOVERNMENT": 0.006803,
        "NINETEEN": 0.006651,
        "SAME": 0.006287,
        "TWO": 0.006161,
    }
    assert ngram.successors(counts, "THE").head(10).to_dict() == approx(after, abs=5e-7)
    for sentence, expected in {
        "The stock market fell a hundred points on Friday.": [-56.736095, -45.762740, 0.161543],
        "The agency officials sold securities.": [-35.273305, -29.537892, 0],
    }.items():
        scores = ngram.score(counts, words(sentence))
        U, B = (ngram.log_likelihood(scores[model]) for model in ("unigram", "bigram"))
        assert [U, B, ngram.best_mixture_weight(scores)] == approx(expected, abs=5e-7)


def test_the_recorded_answers_are_those_of_the_course_counts(course):
    found = {part: facts["values"] for part, facts in answers_of(1, corpus=course).items()}
    recorded = committed(1).cells[-1].source.replace("−", "-").replace("`", "")
    top = max(found["1a"]["table"], key=lambda row: row["probability"])
    followers = ", ".join(
        f"{row['next token']} {row['probability']:.4f}" for row in found["1b"]["table"]
    )
    for row in (
        f"1(a) | {len(found['1a']['table'])} tokens start with S. The likeliest is "
        f"{top['token']}, at {top['probability']:.6f}.",
        f"1(b) | After THE come {followers}.",
        *(
            f"1({p}) | U = {found['1' + p]['U']:.4f} and B = {found['1' + p]['B']:.4f},"
            for p in "cd"
        ),
        f"at λ = {found['1e']['weight']:g}.",
    ):
        assert row in recorded
    assert found["1d"]["unseen_pairs"] == []


def test_a_corpus_counted_by_hand():
    counts = ngram.Corpus.count(Text.tokenise(["aa bb\naa aa\n"]))
    scores = ngram.score(counts, ["AA", "BB", "AA"])
    assert list(scores["unigram"]) == approx([3 / 8, 1 / 8, 3 / 8])
    assert list(scores["bigram"]) == approx([1, 1 / 3, 0])
    assert list(ngram.score(counts, ["AA"], ["BB"])["bigram"]) == [1, 0]
    assert ngram.log_likelihood(scores["bigram"]) == -np.inf
    assert ngram.best_mixture_weight(ngram.score(counts, ["ZZ"])) is None


@pytest.mark.parametrize("seed", range(20))
def test_the_best_weight_beats_a_grid(seed):
    u, b, n = np.random.RandomState(seed).rand(3, 4)
    b[: seed % 2] = 0
    grid = np.linspace(1e-9, 1, 10001)[:, None]
    searched = grid[np.argmax(np.log(grid * u + (1 - grid) * b) @ n), 0]
    best = ngram.best_mixture_weight(pd.DataFrame({"unigram": u, "bigram": b}), n)
    assert best == approx(searched, abs=1e-4)


def test_kneser_ney_by_hand():
    train = Ngrams.tally(np.array([[0, 1], [0, 1], [0, 1], [0, 2], [2, 1]]), 3)
    lower = (np.array([0, 1.5, 0.5]) + 0.5 * 2 / 3) / 3  # token 1 follows two kinds, token 2 one
    expected = (np.array([0, 2.5, 0.5]) + 0.5 * 2 * lower) / 4
    queries = np.array([[0, 0], [0, 1], [0, 2], [1, 2]])
    assert smoothing.kneser_ney(train, queries, 0.5) == approx([*expected, lower[2]])


@pytest.mark.parametrize("order", [1, 2, 3, 4])
def test_kneser_ney_sums_to_one_in_every_context(order):
    train = Ngrams.tally(np.random.RandomState(order).randint(4, size=(60, order)), 5)
    everything = np.indices([5] * order).reshape(order, -1).T
    assert smoothing.kneser_ney(train, everything, 0.7).reshape(-1, 5).sum(axis=1) == approx(1)


def test_holding_out_loses_nothing():
    whole = corpus.read("reuters")[0].bigrams
    parts = [part.count(whole.grams) for part in smoothing.hold_out(whole)]
    assert (sum(parts) == whole.counts).all()
    assert np.sum(parts, axis=1) / whole.counts.sum() == approx([0.8, 0.1, 0.1], abs=0.002)


def test_a_uniform_guess_has_the_perplexity_of_its_choices():
    assert smoothing.perplexity(np.full(3, 1 / 7), np.array([1, 5, 2])) == approx(7)
