"""Unigram, bigram and mixture language models, estimated by maximum likelihood."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.optimize import bisect

from helpers.ngram.counts import Ngrams
from helpers.ngram.tokens import START, UNKNOWN, Text


@dataclass(frozen=True)
class Corpus:
    """How often each token, and each pair of adjacent tokens, occurs."""

    unigrams: pd.Series  # indexed by token
    bigrams: Ngrams

    @classmethod
    def count(cls, text: Text, size: int = 500, keep: Sequence[str] = ()) -> "Corpus":
        """Count a text over a vocabulary of `size` tokens that includes those of `keep`."""
        vocabulary = text.vocabulary(size, keep)
        bigrams = text.ngrams(vocabulary, 2)
        each = np.arange(len(vocabulary))[:, None]
        # START is only ever first in a pair, and END only second.
        counts = np.maximum(bigrams.contexts.count(each), bigrams.last(1).count(each))
        return cls(pd.Series(counts, vocabulary), bigrams)

    @property
    def vocabulary(self) -> pd.Index:
        return self.unigrams.index

    def numbers(self, tokens: Sequence[str]) -> np.ndarray:
        """Each token's place in the vocabulary, or that of UNKNOWN."""
        found = self.vocabulary.get_indexer(pd.Index(tokens))
        return np.where(found < 0, self.vocabulary.get_loc(UNKNOWN), found)


def unigram(corpus: Corpus) -> pd.Series:
    """p_u(w) for every token w: its count over the total count."""
    return corpus.unigrams / corpus.unigrams.sum()


def bigram(bigrams: Ngrams, pairs: np.ndarray) -> np.ndarray:
    """p_b(w'|w) for each row (w, w') of `pairs`; zero if the pair was never seen."""
    followers = bigrams.contexts.count(pairs[:, :1])
    return bigrams.count(pairs) / np.maximum(followers, 1)


def successors(corpus: Corpus, word: str) -> pd.Series:
    """p_b(w'|word) for every w' seen after `word`, likeliest first."""
    pairs = corpus.bigrams.grams[corpus.bigrams.grams[:, 0] == corpus.numbers([word])[0]]
    p = pd.Series(bigram(corpus.bigrams, pairs), corpus.vocabulary[pairs[:, 1]])
    return p.sort_values(ascending=False, kind="stable")


def score(corpus: Corpus, *sentences: Sequence[str]) -> pd.DataFrame:
    """One row per word, with the token before it and its probability under each model."""
    previous = corpus.numbers([w for words in sentences for w in [START, *words[:-1]]])
    token = corpus.numbers([w for words in sentences for w in words])
    return pd.DataFrame(
        {
            "previous": corpus.vocabulary[previous],
            "token": corpus.vocabulary[token],
            "unigram": unigram(corpus).to_numpy()[token],
            "bigram": bigram(corpus.bigrams, np.column_stack([previous, token])),
        }
    )


def log_likelihood(probabilities: ArrayLike, counts: ArrayLike = 1) -> float:
    """The sum of count × log probability. One zero probability makes it minus infinity."""
    with np.errstate(divide="ignore"):
        return float(np.sum(np.multiply(counts, np.log(probabilities))))


def mixture(scores: pd.DataFrame, weight: float) -> pd.Series:
    """p_m for each row of `scores`, where `weight` is λ, the unigram model's share."""
    return weight * scores["unigram"] + (1 - weight) * scores["bigram"]


def best_mixture_weight(scores: pd.DataFrame, counts: ArrayLike = 1) -> float | None:
    """The λ in [0, 1] of greatest likelihood, or None if every λ gives minus infinity."""
    if (mixture(scores, 0.5) == 0).any():
        return None

    def slope(weight: float) -> float:  # +inf at 0 if a pair is unseen
        return float(
            (counts * (scores["unigram"] - scores["bigram"]) / mixture(scores, weight)).sum()
        )

    if slope(0) <= 0:
        return 0.0
    if slope(1) >= 0:
        return 1.0
    return float(bisect(slope, 0, 1, xtol=1e-14))
