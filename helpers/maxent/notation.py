"""What the symbols of notebook 2 mean, in the form that `check.notation.Meanings` describes.

Commas in a key separate its spellings. A range makes a letter an index. "f_j(y)": F means that
f_j(y) is F[j - 1, y - 1]. A function reads the weights from its scope `s`, so that a
derivative can move them.
"""

from itertools import product
from math import log, prod
from typing import Any

import numpy as np

from helpers.check.notation import OUTCOMES, Draw, Meanings
from helpers.formula.evaluation import Scope

_INDICATORS = {
    "δ(a, b), I(a, b)": lambda s, a, b: int(a == b),
    "I": 1,  # as in I[y = y_i], whose bracket is 1 or 0
}


def _labels(draw: Draw, classes: int, examples: int) -> np.ndarray:
    return draw.random.permutation(np.arange(1, examples + 1) % classes) + 1


def softmax(draw: Draw) -> Meanings:
    """CSE 250A's letters: m classes and T examples."""
    m, coordinates, T = draw.among((3, 2, 4), (4, 2, 3), (2, 3, 5))
    labels, X = _labels(draw, m, T), draw.array(T, coordinates)

    def numerators(s: Scope, x: np.ndarray) -> np.ndarray:
        return np.exp(s["w_i, w_{ir}"] @ x)

    def P(s: Scope, i: int, x: Any, *_: Any) -> float:
        """The probability of class i, given an input or the number of an example."""
        shares = numerators(s, x if np.ndim(x) else X[x - 1])
        return shares[i - 1] / shares.sum()

    return _INDICATORS | {
        "m": m,
        "T": T,
        "i": range(1, m + 1),
        "j": range(1, m + 1),
        "k": range(1, m + 1),
        "r": range(1, coordinates + 1),
        "t": range(1, T + 1),
        "w_i, w_{ir}": draw.array(m, coordinates),
        "x_t, x_{tr}": X,
        "y_t": labels,
        "y_it": np.eye(m)[:, labels - 1],
        "Z_t": lambda s, t: numerators(s, X[t - 1]).sum(),
        "p_it, p(i | x), P(i | x), p(i | x, w), P(i | x, w)": P,
        "L": lambda s: log(prod(P(s, i, t) for t, i in enumerate(labels, 1))),
        "f_{jr}(i, x)": lambda s, j, r, i, x: x[r - 1] if i == j else 0,
    }


def conditional(draw: Draw) -> Meanings:
    """CS195f's letters: m features, K classes and n examples, whose inputs are named 1 to n."""
    m, K, n = draw.among((2, 3, 4), (3, 2, 5), (4, 3, 2))
    labels, F, alpha = _labels(draw, K, n), draw.array(m, K, n), draw.among(0.7, 0.23, 1.6)

    def Z(s: Scope, x: int, *_: Any) -> float:
        return np.exp(s["w, w_j"] @ F[:, :, x - 1]).sum()

    def P(s: Scope, y: Any, x: Any, *_: Any) -> float:
        if np.ndim(x):  # P(D | w)
            return likelihood(s)
        if np.ndim(y):  # P(w | D), less its normaliser
            return likelihood(s) * prior(s)
        return np.exp(s["w, w_j"] @ F[:, y - 1, x - 1]) / Z(s, x)

    def likelihood(s: Scope) -> float:
        return prod(P(s, y, x) for x, y in enumerate(labels, 1))

    def prior(s: Scope, *_: Any) -> float:
        return np.exp(-alpha * s["w, w_j"] @ s["w, w_j"])

    def outcomes(s: Scope, *given: int) -> list[tuple[float, Meanings]]:
        """What E[… | x] averages over: each class y, with its probability for that input."""
        x = given[0] if given else s.indices["i"]
        return [(P(s, y, x), {"y": y, "x": x}) for y in range(1, K + 1)]

    return _INDICATORS | {
        "m": m,
        "K": K,
        "n": n,
        "j": range(1, m + 1),
        "y": range(1, K + 1),
        "i": range(1, n + 1),
        "x": range(1, n + 1),
        "x_i": np.arange(1, n + 1),
        "y_i": labels,
        "Y": set(range(1, K + 1)),
        "D": set(range(1, n + 1)),
        "α": alpha,
        "w, w_j": draw.array(m),
        "f_j(y, x)": F,
        "f(y, x)": lambda s, y, x: F[:, y - 1, x - 1],
        "f_j": lambda s, j: F[j - 1, s["y"] - 1, s["x"] - 1],
        "Z_x, Z_x(w)": Z,
        "P(y | x), P_w(y | x), P(y | x, w), p(y | x)": P,
        "P(w), p(w)": prior,
        "J": lambda s: -log(prior(s) * likelihood(s)),
        OUTCOMES: outcomes,
    }


def partly_observed(draw: Draw) -> Meanings:
    """One variable y with K values and m features. Each of n observations is a set that holds y."""
    m, K, observed = draw.among(  # this function is called once for each of the three
        (2, 4, [{1, 2}, {3}, {1, 3, 4}]),
        (3, 5, [{2, 5}, {1, 2, 4}]),
        (2, 3, [{1}, {2, 3}, {1, 3}, {2}, {1, 2}]),
    )
    values, F = set(range(1, K + 1)), draw.array(m, K)
    sets = np.array(observed)  # so that Y_i is sets[i - 1], as for any array

    def Z(s: Scope, members: set[int]) -> float:
        """The sum of exp(w·f(y)) over some of the values."""
        return np.exp(s["w, w_j"] @ F)[[y - 1 for y in members]].sum()

    def P(s: Scope, y: Any, given: Any = values) -> float:
        """The probability of a value or a set of values, given a set. P(y | w) is P(y)."""
        possible = values if isinstance(given, np.ndarray) else given  # the vector is w
        event = y if isinstance(y, set) else {y}
        return Z(s, possible & event) / Z(s, possible)

    def L(s: Scope) -> float:
        """The log-likelihood, from every way to pick one value out of each observed set."""
        chances = {y: P(s, y) for y in values}
        return log(sum(prod(chances[y] for y in complete) for complete in product(*sets)))

    def Z_i(s: Scope, i: Any, *_: Any) -> float:
        """Z over an observed set, which is named by its number (Z_i) or by itself (Z_{Y_i})."""
        return Z(s, i if isinstance(i, set) else sets[i - 1])

    def outcomes(s: Scope, given: set[int] = values) -> list[tuple[float, Meanings]]:
        """What E[… | y ∈ given] averages over: each value of y, with its probability."""
        return [(P(s, y, given), {"y": y}) for y in given]

    return {
        "m": m,
        "K": K,
        "n": len(sets),
        "j": range(1, m + 1),
        "i": range(1, len(sets) + 1),
        "y": range(1, K + 1),
        "Y": values,
        "Y_i": sets,
        "w, w_j": draw.array(m),
        "f_j(y)": F,
        "f(y)": lambda s, y: F[:, y - 1],
        "f_j": lambda s, j: F[j - 1, s["y"] - 1],
        "Z, Z(w)": lambda s, *_: Z(s, values),  # the (w) only names what it depends on
        "Z_i, Z_i(w)": Z_i,
        "P(y), P_w(y), P(y | Y), P_w(y | Y)": P,  # anything may stand for y and Y
        "L": L,
        OUTCOMES: outcomes,
    }


NOTATION = {"2": softmax, "1.1 1.2": conditional, "3.1 3.2": partly_observed}
