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

    def matrix(self, attributes: pd.DataFrame) -> Matrix:
        """X, with one column per example; dense where that is the faster form."""
        ends, n = self.sizes.cumsum(), len(attributes)
        rows, on = np.zeros((n, len(ends)), np.int32), np.ones((n, len(ends)), bool)
        for j, (name, values) in enumerate(self.values.items()):
            code = codes(attributes[name], values)
            rows[:, j + 1], on[:, j + 1] = ends[j] + code, code >= 0  # a new value turns on none
        starts = np.arange(0, rows.size + 1, len(ends), dtype=np.int32)
        X = sparse.csc_array((on.ravel(), rows.ravel(), starts), (ends[-1], n), float)
        features_per_one = 4 if n * ends[-1] <= 10**7 else 2  # a large one must not grow much
        return X.toarray(order="C") if ends[-1] <= features_per_one * len(ends) else X


def with_pairs(attributes: pd.DataFrame) -> pd.DataFrame:
    """The attributes, and one more for each pair of them, whose value is their two values."""
    columns = [attributes[name].astype("category") for name in attributes.columns]
    pairs = [
        (a.cat.codes.astype(int) * len(b.cat.categories) + b.cat.codes).astype("category")
        for a, b in combinations(columns, 2)
    ]
    return pd.concat(columns + pairs, axis=1, ignore_index=True)
