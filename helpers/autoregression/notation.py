"""What the symbols of notebook 4 mean, in the form that `check.notation.Meanings` describes."""

from math import exp, log, pi, sqrt

import numpy as np

from helpers.check.notation import Draw, Meanings

WEIGHTS, BEST = "w, w_j", r"w^*, w_j^*, \hat{w}, \hat{w}_j"


def returns(draw: Draw) -> Meanings:
    n, x = draw.among(3, 4, 5), draw.array(6)
    v = draw.number("v", 2, 9) * np.exp(np.cumsum([0, *x]))  # each day grows at the rate x
    symbols = {"n": n, "t": range(1, n + 1), "x_t": x, "v_t": lambda _, t: v[t]}
    return symbols | {"r": draw.among(0.3, -0.15, 0.8), "a": draw.number("a", 3, 9)}


def regression(draw: Draw) -> Meanings:
    """Days k + 1 to T, each predicted from the k before it, with the log-likelihood L.

    The series goes on outside days 1 to T, so that a sum with the wrong limits has a value.
    """
    k, T = draw.among((2, 7), (3, 8), (1, 5), (4, 10))
    x = dict(zip(range(-T, 2 * T), draw.array(3 * T), strict=True))  # by day
    days, lags = range(k + 1, T + 1), range(1, k + 1)
    today = np.array([x[t] for t in days])
    before = np.array([[x[t - j] for j in lags] for t in days])

    def L(w: np.ndarray) -> float:
        """Each error is normal, with variance 1."""
        return sum(log(exp(-(error**2) / 2) / sqrt(2 * pi)) for error in today - before @ w)

    # b and A are measured from L, since their formulas are what the notebook has to derive.
    # L(w) = L(0) + b·w − wᵀAw/2. So for unit vectors e and f, L(e) − L(−e) is 2 b·e, and
    # L(e) + L(f) − L(e + f) − L(0) is eᵀAf.
    units = np.eye(k)
    b = np.array([(L(e) - L(-e)) / 2 for e in units])
    A = np.array([[L(e) + L(f) - L(e + f) - L(0 * e) for f in units] for e in units])
    return {
        "k": k,
        "T": T,
        "t": days,
        "i": lags,
        "j": lags,
        "x_t": lambda _, t: x[t],
        "u_i": draw.array(k),  # any direction, for showing that uᵀAu ≥ 0
        WEIGHTS: draw.array(k),
        BEST: np.linalg.lstsq(before, today)[0],
        "L": lambda scope: L(scope[WEIGHTS]),
        "A, A_{ij}": A,
        "b, b_i": b,
        r"\text{MSE}": lambda scope: np.mean((today - before @ scope[WEIGHTS]) ** 2),
    }


NOTATION = {"4c": returns, "4d 4e": regression}
