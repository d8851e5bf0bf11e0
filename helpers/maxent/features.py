"""Indicator features for categorical attributes."""

from dataclasses import dataclass
from itertools import combinations
from typing import TypeAlias

import numpy as np
import pandas as pd
from scipy import sparse

Matrix: TypeAlias = np.ndarray | sparse.csc_array


def levels(column: pd.Series) -> pd.Index:
    """The values that a column can take. A categorical column keeps those that a subset lacks."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        return column.dtype.categories
    return pd.Categorical(column.unique()).categories


def codes(column: pd.Series, values: pd.Index) -> np.ndarray:
    """The place of each entry among `values`, or -1."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        return np.append(values.get_indexer(column.dtype.categories), -1)[column.array.codes]
    return values.get_indexer(column)


def indicators(active: np.ndarray, size: int) -> sparse.csc_array:
    """A matrix of `size` rows whose column i has a one in each row that `active[i]` lists."""
    starts = np.arange(0, active.size + 1, active.shape[1], dtype=np.int32)
    ones = (active.ravel() >= 0).astype(float)
    return sparse.csc_array((ones, active.ravel().clip(0), starts), shape=(size, len(active)))


@dataclass(frozen=True)
class Features:
    """One feature that is always on, then one for each value of each attribute."""

    values: dict[str, pd.Index]

    @classmethod
    def of(cls, attributes: pd.DataFrame) -> "Features":
        return cls({name: levels(attributes[name]) for name in attributes.columns})

    def __len__(self) -> int:
        return 1 + sum(map(len, self.values.values()))

    def active(self, attributes: pd.DataFrame) -> np.ndarray:
        """For each example, the features that are on. An unknown value turns on none: -1."""
        active, first = np.zeros((len(attributes), 1 + len(self.values)), np.int32), 1
        for j, (name, values) in enumerate(self.values.items(), 1):
            code = codes(attributes[name], values)
            active[:, j] = np.where(code < 0, -1, first + code)
            first += len(values)
        return active

    def matrix(self, active: np.ndarray) -> Matrix:
        """X, with one column per example; dense where that is the faster form."""
        X = indicators(active, len(self))
        return X.toarray(order="C") if len(self) <= 4 * active.shape[1] else X


def with_pairs(attributes: pd.DataFrame) -> pd.DataFrame:
    """The attributes, and one more for each pair of them, whose value is their two values."""
    columns = [attributes[name].astype("category") for name in attributes.columns]
    pairs = [
        (a.cat.codes.astype(int) * len(b.cat.categories) + b.cat.codes).astype("category")
        for a, b in combinations(columns, 2)
    ]
    return pd.concat(columns + pairs, axis=1, ignore_index=True)
