"""Unigram, bigram and mixture language models, estimated by maximum likelihood."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.optimize import bisect

from helpers.ngram.counts import Ngrams
from helpers.ngram.text import Text
from helpers.ngram.tokens import START, UNKNOWN, split


@dataclass(frozen=True)
class Corpus:
    """How often each token, and each pair of adjacent tokens, occurs."""

    unigrams: pd.Series  # indexed by token
    bigrams: Ngrams

    @classmethod
    def count(cls, text: Text, keep: Sequence[str] = ()) -> "Corpus":
        """Count a text over a vocabulary of 500 tokens that includes those of `keep`."""
        vocabulary = text.vocabulary(500, keep)
        bigrams = text.ngrams(vocabulary, 2)
        first, second = (np.bincount(w, bigrams.counts, bigrams.size) for w in bigrams.grams.T)
        # START is only ever first in a pair, and END only second.
        return cls(pd.Series(np.maximum(first, second), vocabulary, dtype=int), bigrams)

    def token(self, word: str) -> str:
        """The token in the vocabulary that a word is or ends in (S. for U.S.), or else UNKNOWN."""
        return next((w for w in [word, *split(word)[-1:]] if w in self.unigrams), UNKNOWN)

    def after(self, w: str) -> pd.Series:
        """c(w, w') for every token w'."""
        first, second = self.bigrams.grams.T
        pairs = first == self.unigrams.index.get_loc(self.token(w))
        counts = np.bincount(second[pairs], self.bigrams.counts[pairs], self.bigrams.size)
        return pd.Series(counts, self.unigrams.index)


def unigram(corpus: Corpus) -> pd.Series:
    """p_u(w) for every token w."""
    c = corpus.unigrams
    return c / c.sum()


def bigram(corpus: Corpus, w: str) -> pd.Series:
    """p_b(w'|w) for every token w'. All are zero if nothing ever follows w."""
    c = corpus.after(w)
    return c / max(c.sum(), 1)


def starting_with(p: pd.Series, letter: str) -> pd.DataFrame:
    """The tokens that start with `letter`, in alphabetical order."""
    chosen = p[p.index.str.startswith(letter)].sort_index()
    return pd.DataFrame({"token": chosen.index, "probability": chosen.to_numpy()})


def likeliest(p: pd.Series, top: int) -> pd.DataFrame:
    """The `top` likeliest tokens, of those that are possible."""
    chosen = p[p > 0].sort_values(ascending=False, kind="stable").head(top)
    return pd.DataFrame({"next token": chosen.index, "probability": chosen.to_numpy()})


def score(corpus: Corpus, words: Sequence[str]) -> pd.DataFrame:
    """One row per word, with the token before it and its probability under each model."""
    tokens = [START, *map(corpus.token, words)]
    rows = [
        (previous, w, unigram(corpus)[w], bigram(corpus, previous)[w])
        for previous, w in pairwise(tokens)
    ]
    return pd.DataFrame(rows, columns=["previous", "token", "unigram", "bigram"])


def log_likelihood(probabilities: ArrayLike, times: ArrayLike = 1) -> float:
    """The sum of log probabilities, each taken so many `times`. One zero makes it -∞."""
    with np.errstate(divide="ignore"):
        return float(np.sum(np.multiply(times, np.log(probabilities))))


def unseen(scores: pd.DataFrame) -> pd.Series:
    """The pairs of a scored sentence that never occur, by row."""
    return (scores["previous"] + " " + scores["token"])[scores["bigram"] == 0]


def comparison(scores: pd.DataFrame) -> dict[str, Any]:
    """A scored sentence's log-likelihood under each model, and its different unseen pairs."""
    U, B = log_likelihood(scores["unigram"]), log_likelihood(scores["bigram"])
    return {"U": U, "B": B, "unseen_pairs": list(unseen(scores).unique()), "table": scores}


def ordered(scores: pd.DataFrame, weighted: str) -> tuple[pd.Series, pd.Series]:
    """The probabilities under the model that λ weights, then those under the other."""
    return scores[weighted], scores["bigram" if weighted == "unigram" else "unigram"]


def mixture(x: pd.Series, y: pd.Series, lam: float) -> pd.Series:
    """p_m for each word, from its probabilities x and y under the two models."""
    return lam * x + (1 - lam) * y


def best_weight(x: pd.Series, y: pd.Series, times: ArrayLike = 1) -> float | None:
    """The λ in [0, 1] of greatest likelihood, or None if every λ gives minus infinity."""

    def slope(lam: float) -> float:
        return float(np.sum(times * (x - y) / mixture(x, y, lam)))

    if any(x + y == 0):
        return None
    if slope(0) <= 0:
        return 0.0
    if slope(1) >= 0:
        return 1.0
    return float(bisect(slope, 0, 1, xtol=1e-14))


def best_mixture(x: pd.Series, y: pd.Series) -> dict[str, Any]:
    """The best λ, and the log-likelihood that it gives."""
    lam = best_weight(x, y)
    return {"weight": lam, "log_likelihood": log_likelihood(mixture(x, y, lam or 0))}
