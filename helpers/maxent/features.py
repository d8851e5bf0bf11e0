"""Indicator features for categorical attributes."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import TypeAlias

import numpy as np
import pandas as pd
from scipy import sparse


def levels(column: pd.Series) -> pd.Index:
    """The values that a column can take. A categorical column keeps those that a subset lacks."""
    return pd.Categorical(column).categories


def codes(column: pd.Series, values: pd.Index) -> np.ndarray:
    """The place of each entry among `values`, or -1."""
    own = pd.Categorical(column)
    return np.append(values.get_indexer(own.categories), -1)[own.codes]


def one_hot(labels: pd.Series, classes: pd.Index) -> np.ndarray:
    """Y: for each class, which examples belong to it."""
    return (codes(labels, classes) == np.arange(len(classes))[:, None]).astype(float)


@dataclass(frozen=True)
class Features:
    """One feature that is always on, then one for each value of each attribute."""

    values: dict[str, pd.Index]

    @classmethod
    def of(cls, attributes: pd.DataFrame) -> "Features":
        return cls({name: levels(attributes[name]) for name in attributes.columns})

    @property
    def sizes(self) -> np.ndarray:
        return np.array([1, *map(len, self.values.values())])

    def places(self, attributes: pd.DataFrame) -> np.ndarray:
        """A row of zeros for the feature that is always on, then each attribute's `codes`."""
        rows = [codes(attributes[name], values) for name, values in self.values.items()]
        return np.array([np.zeros(len(attributes), int), *rows], np.int32)

    def matrix(self, attributes: pd.DataFrame) -> sparse.csc_array:
        """X, with one column per example. A value that is new turns on no feature."""
        return indicators(self.places(attributes), self.sizes)


def indicators(places: np.ndarray, sizes: np.ndarray) -> sparse.csc_array:
    """One-hot codes of `sizes`, stacked. In column i, code j has a one at places[j, i] if ≥ 0."""
    rows = places.T.clip(0) + (sizes.cumsum() - sizes).astype(np.int32)
    starts = np.arange(0, rows.size + 1, len(sizes), dtype=np.int32)
    shape = sizes.sum(), len(rows)
    return sparse.csc_array((places.T.ravel() >= 0, rows.ravel(), starts), shape, float)


class Factored:
    """The matrix A @ B, kept as its two factors. It offers what we need of a sparse array."""

    __array_ufunc__ = None  # so NumPy leaves `W @ X` to us

    def __init__(self, A: sparse.sparray, B: sparse.sparray) -> None:
        self.A_T, self.B_T = A.T, B.T

    def __rmatmul__(self, W: np.ndarray) -> np.ndarray:
        return np.ascontiguousarray((self.B_T @ (self.A_T @ W.T)).T)

    def toarray(self) -> np.ndarray:
        return (self.B_T @ self.A_T).T.toarray(order="C")

    @cached_property
    def T(self) -> "Factored":
        return Factored(self.B_T, self.A_T)


Matrix: TypeAlias = np.ndarray | sparse.csc_array | Factored


def for_products(places: np.ndarray, sizes: np.ndarray) -> np.ndarray | Factored:
    """X in the form that multiplies fastest: in full while it fits in a processor's cache."""
    if sizes.sum() * places.shape[1] <= 200_000:
        return indicators(places, sizes).toarray(order="C")
    return factored(places, sizes)


def in_full(X: Matrix) -> np.ndarray:
    return X if isinstance(X, np.ndarray) else X.toarray()


def factored(places: np.ndarray, sizes: np.ndarray) -> Factored:
    """X as (features × patterns) @ (patterns × examples). A pattern is the values of a run of
    attributes, and `W @ X` then sums its weights once for all the examples that share it.
    """
    tables, patterns = [], []
    for run, pattern in _runs(places, sizes):
        _, examples = np.unique(pattern, return_index=True)  # the first to have each pattern
        tables.append(indicators(places[run, examples], sizes[run]))
        patterns.append(pattern)
    counts = np.array([table.shape[1] for table in tables])
    membership = indicators(np.array(patterns, np.int32), counts)
    return Factored(sparse.block_diag(tables, "csc"), membership)


def _runs(places: np.ndarray, sizes: np.ndarray) -> Iterator[tuple[slice, np.ndarray]]:
    """Runs of attributes that leave ten examples to a pattern, and each example's pattern."""
    start, pattern = 0, np.zeros(places.shape[1], int)
    for j, (place, size) in enumerate(zip(places, sizes, strict=True)):
        longer, distinct = pd.factorize(pattern * size + place)
        if len(distinct) > max(len(place) / 10, size):
            yield slice(start, j), pattern
            start, longer = j, pd.factorize(place)[0]
        pattern = longer
    yield slice(start, None), pattern


def with_pairs(attributes: pd.DataFrame) -> pd.DataFrame:
    """The attributes, and one more for each pair of them, whose value is their two values."""
    columns = [attributes[name].astype("category") for name in attributes.columns]
    pairs = [
        (a.cat.codes.astype(int) * len(b.cat.categories) + b.cat.codes).astype("category")
        for a, b in combinations(columns, 2)
    ]
    return pd.concat(columns + pairs, axis=1, ignore_index=True)
