"""Sparse tables of n-gram counts."""

from dataclasses import dataclass
from functools import cached_property
from math import prod

import numpy as np


def _keys(grams: np.ndarray, size: int) -> np.ndarray:
    """Read each row as one number in base `size`, so that rows sort and compare as scalars."""
    keys = np.zeros(len(grams), np.int64)
    for column in grams.T:
        keys *= size
        keys += column
    return keys


@dataclass(frozen=True)
class Ngrams:
    """The distinct n-grams that occur, in sorted order, and how often each does."""

    grams: np.ndarray  # (distinct, n) token numbers
    counts: np.ndarray  # (distinct,)
    size: int  # of the vocabulary

    @classmethod
    def tally(cls, grams: np.ndarray, size: int, counts: np.ndarray | None = None) -> "Ngrams":
        """Merge equal rows of `grams`. Each row counts once unless `counts` says otherwise."""
        keys, shape = _keys(grams, size), (size,) * grams.shape[1]
        if prod(shape) <= 4 * len(keys):  # few enough possible n-grams to give each one a bin
            keys, totals = np.arange(prod(shape)), np.bincount(keys, counts, prod(shape))
        else:
            keys, bins = np.unique(keys, return_inverse=True)
            totals = np.bincount(bins, counts)
        keys, totals = keys[totals > 0], totals[totals > 0].astype(np.int64)
        distinct = np.empty((len(keys), len(shape)), np.int32, order="F")
        for column in reversed(range(len(shape))):
            keys, distinct[:, column] = np.divmod(keys, size)
        return cls(distinct, totals, size)

    @property
    def order(self) -> int:
        return int(self.grams.shape[1])

    @cached_property
    def contexts(self) -> "Ngrams":
        """How often each context, which is all but the last token, is followed by anything."""
        return Ngrams.tally(self.grams[:, :-1], self.size, self.counts)

    def last(self, n: int) -> "Ngrams":
        """The counts of the last n tokens."""
        return Ngrams.tally(self.grams[:, -n:], self.size, self.counts)

    @cached_property
    def _sorted_keys(self) -> np.ndarray:
        return _keys(self.grams, self.size)

    def count(self, queries: np.ndarray) -> np.ndarray:
        """The count of each row of `queries`, which is zero if it never occurs."""
        wanted = _keys(queries, self.size)
        place = np.searchsorted(self._sorted_keys, wanted).clip(max=len(self.counts) - 1)
        return self.counts[place] * (self._sorted_keys[place] == wanted)
