import numpy as np
import pandas as pd
import pytest
from pytest import approx

from helpers.ngram import model as ngram
from helpers.ngram import read as corpus
from helpers.ngram import smoothing
from helpers.ngram.counts import Ngrams
from helpers.ngram.tokens import words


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
    assert dict(ngram.likeliest(ngram.bigram(counts, "THE"), 10).to_numpy()) == approx(
        after, abs=5e-7
    )
    for sentence, expected in {
        "The stock market fell a hundred points on Friday.": [-56.736095, -45.762740, 0.161543],
        "The agency officials sold securities.": [-35.273305, -29.537892, 0],
    }.items():
        scores = ngram.score(counts, words(sentence))
        U, B = (ngram.log_likelihood(scores[model]) for model in ("unigram", "bigram"))
        assert [U, B, ngram.best_weight(scores["unigram"], scores["bigram"])] == approx(
            expected, abs=5e-7
        )


def test_typed_words_are_spelled_as_the_course_spells_them(course):
    counts, _ = corpus.read(course)
    for token in counts.unigrams.index:
        assert counts.token(corpus.token("word", token.lower())) == token
    typed = words("Mr. Bush didn’t say the U.S. company's I.B.M. stock fell, and so did I.")
    assert len(typed) == 17 and set(typed) <= set(counts.unigrams.index)


def test_a_corpus_counted_by_hand(write):
    counts, _ = corpus.read(write("aa bb\naa aa\n"))
    scores = ngram.score(counts, ["AA", "BB", "AA"])
    assert list(scores["unigram"]) == approx([3 / 8, 1 / 8, 3 / 8])
    assert list(scores["bigram"]) == approx([1, 1 / 3, 0])
    found = ngram.comparison(scores)
    assert (found["B"], found["unseen_pairs"]) == (-np.inf, ["BB AA"])
    assert ngram.best_weight(*ngram.ordered(ngram.score(counts, ["ZZ"]), "unigram")) is None


@pytest.mark.parametrize("seed", range(20))
def test_the_best_weight_beats_a_grid(seed):
    u, b, n = np.random.RandomState(seed).rand(3, 4)
    b[: seed % 2] = 0
    u[1 : seed % 3] = 0
    grid = np.linspace(1e-9, 1 - 1e-9, 10001)[:, None]
    searched = grid[np.argmax(np.log(grid * u + (1 - grid) * b) @ n), 0]
    best = ngram.best_weight(pd.Series(u), pd.Series(b), n)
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
