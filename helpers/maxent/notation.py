"""What the symbols of notebook 2 mean, and what its parts ask for."""

from itertools import product
from math import log, prod
from typing import Any

import numpy as np

from helpers.check.asks import LOGARITHMS, Formula, Number, Words
from helpers.check.notation import OUTCOMES, Draw, Meanings
from helpers.check.scope import Scope
from helpers.maxent.selection import ALPHAS


def softmax(draw: Draw) -> Meanings:
    """CSE 250A's letters: 3 classes, 2 coordinates and 4 examples."""
    labels, W, X = np.array([2, 3, 1, 2]), draw.array(3, 2), draw.array(4, 2)

    def numerators(s: Scope, t: int) -> np.ndarray:
        return np.exp(s["w_i, w_ik"] @ X[t - 1])

    def p(s: Scope, i: int, t: int) -> float:
        return numerators(s, t)[i - 1] / numerators(s, t).sum()

    return {
        **{"m": 3, "T": 4, "i": range(1, 4), "j": range(1, 4), "k": range(1, 3), "t": range(1, 5)},
        **{"w_i, w_ik": W, "x_t, x_tk": X, "y_t": labels, "y_it": np.eye(3)[:, labels - 1]},
        "Z_t": lambda s, t: numerators(s, t).sum(),
        "p_it": p,
        "L": lambda s: log(prod(p(s, i, t) for t, i in enumerate(labels, 1))),
        "f_jk(i, x)": lambda s, j, k, i, x: x[k - 1] if i == j else 0,
    }


def conditional(draw: Draw) -> Meanings:
    """CS195f's letters: 2 features, 3 classes and 4 examples, whose inputs are named 1 to 4."""
    labels, F, alpha = np.array([2, 3, 1, 2]), draw.array(2, 3, 4), draw.number("α", 0.6, 0.9)

    def Z(s: Scope, x: int, *_: Any) -> float:
        return np.exp(s["w, w_j"] @ F[:, :, x - 1]).sum()

    def P(s: Scope, y: int, x: int, *_: Any) -> float:
        return np.exp(s["w, w_j"] @ F[:, y - 1, x - 1]) / Z(s, x)

    def J(s: Scope, *at: np.ndarray) -> float:
        s = s.having({"w, w_j": at[0]}) if at else s
        prior = np.exp(-alpha * s["w, w_j"] @ s["w, w_j"])
        return -log(prior * prod(P(s, y, x) for x, y in enumerate(labels, 1)))

    return {
        **{"m": 2, "K": 3, "n": 4, "j": range(1, 3), "y": range(1, 4), "i": range(1, 5)},
        **{"x": range(1, 5), "x_i": np.arange(1, 5), "y_i": labels, "Y": {1, 2, 3}},
        **{"α": alpha, "w, w_j": draw.array(2), "f_j(y, x)": F, "J, J(w)": J},
        "f(y, x)": lambda s, y, x: F[:, y - 1, x - 1],
        "f_j": lambda s, j: F[j - 1, s["y"] - 1, s["x"] - 1],
        "Z_x, Z_x(w)": Z,
        "P(y, x), P_w(y, x), P(y, x, w), p(y, x)": P,
        OUTCOMES: lambda s, x, *_: [(P(s, y, x), {"y": y, "x": x}) for y in (1, 2, 3)],
    }


def partly_observed(draw: Draw) -> Meanings:
    """2 features, 4 values and 3 observed sets."""
    values, sets, F = {1, 2, 3, 4}, np.array([{1, 2}, {3}, {1, 3, 4}]), draw.array(2, 4)

    def Z(s: Scope, among: Any, *_: Any) -> float:
        members = among if isinstance(among, set) else [among]
        return sum(np.exp(s["w, w_j"] @ F[:, y - 1]) for y in members)

    def P(s: Scope, y: Any, given: Any = values) -> float:
        among = given if isinstance(given, set) else sets[s["i"] - 1]  # as in P(y | y ∈ Yᵢ)
        return Z(s, among & (y if isinstance(y, set) else {y})) / Z(s, among)

    def L(s: Scope, *at: np.ndarray) -> float:
        s = s.having({"w, w_j": at[0]}) if at else s
        return log(sum(prod(P(s, y) for y in complete) for complete in product(*sets)))

    return {
        **{"m": 2, "n": 3, "K": 4, "j": range(1, 3), "i": range(1, 4), "y": range(1, 5)},
        **{"Y": values, "Y_i": sets, "w, w_j": draw.array(2), "f_j(y)": F, "L, L(w)": L},
        "f(y)": lambda s, y: F[:, y - 1],
        "f_j": lambda s, j: F[j - 1, s["y"] - 1],
        "Z, Z(w)": lambda s, *_: Z(s, values),
        "Z_y, Z_y(w)": Z,
        "P(y), P_w(y), P(y, Y), P_w(y, Y)": P,
        OUTCOMES: lambda s, given=values: [(P(s, y, given), {"y": y}) for y in given],
    }


NOTATION = {"2": softmax, "1.1 1.2": conditional, "3.1 3.2": partly_observed}

_ALSO = "w, f(y, x), f_j(y, x), f_j, y_i, x_i, P(y | x), Z_x, Y, K, m, n"
_ALSO_IN_3 = "w, f(y), f_j(y), f_j, P(y), Z, Y, Y_i, K, m, n"
_DJ, _DL = r"\frac{\partial J}{\partial w_j}", r"\frac{\partial L}{\partial w_j}"
_GRADIENT = r"\frac{\partial \mathcal{L}}{\partial \mathbf{w}_i}"
_FORMULAS = {  # each part's row, left side, symbols to answer in, and other symbols allowed
    "2": ("gradient", _GRADIENT, r"y_{it}, p_{it}, \mathbf{x}_t", "w_i, Z_t, m, T"),
    "1.1": ("J", "J", r"\mathbf{w}, \mathbf{f}(y, x_i), y_i, \alpha", _ALSO),
    "1.2": ("derivative", _DJ, r"w_j, f_j(y, x_i), y_i, P(y \mid x_i), \alpha", _ALSO),
    "3.1": ("L", "L", r"P_{\mathbf{w}}(y), \mathcal{Y}_i", _ALSO_IN_3),
    "3.2": ("derivative", _DL, r"f_j(y), P_{\mathbf{w}}(y), \mathcal{Y}_i", _ALSO_IN_3),
}
_MISTAKES = [
    ("2", "The model's own prediction is missing.", r"\sum_t y_{it} x_t"),
    ("1.1", "This prior has no ½.", "J - α w·w / 2"),
    ("1.1", "The prior is missing.", "J - α w·w"),
    ("1.1", "Check the sign of the penalty.", "J - 2 α w·w"),
    ("1.1", "The normaliser depends on w, so it stays.", "J - Σ_i log Z_{x_i}"),
    ("1.2", "Differentiate the penalty again.", f"{_DJ} - α w_j"),
    ("1.2", "The prior is missing.", f"{_DJ} - 2 α w_j"),
    ("1.2", "Check the signs of the data's terms.", f"4 α w_j - {_DJ}"),
    ("3.1", "Only one member of each set happened.", "Σ_i Σ_{y ∈ Y_i} log P(y)"),
    ("3.2", "Condition on the set.", "Σ_i (Σ_{y ∈ Y_i} P(y) f_j(y) - E[f_j])"),
    ("3.2", "Every observation has a normaliser.", "Σ_i E[f_j | Y_i] - E[f_j]"),
]
_WRONG_ALPHA = {
    "That is scikit-learn's C.": lambda a: 0.5 / a,
    "Choose on dev.": lambda _: ALPHAS[0],
}


def asked(values: dict[str, Any]) -> dict[str, list[Words]]:
    def score(part: str, column: str, alpha: float, name: str, where: str) -> Number:
        value = next(row[column] for row in values[part]["table"] if row["α"] == alpha)
        averaged = {"Sum over the rows; do not average.": lambda nll: nll / values[part]["rows"]}
        errors = {"That is the error rate.": lambda accuracy: 1 - accuracy}
        slips = {**LOGARITHMS, **averaged} if column == "NLL" else errors
        return Number(name, value, mistakes=slips, about=f"The {column} {where}")

    asks: dict[str, list[Words]] = {"2.5": []}
    for part, (name, left, uses, also) in _FORMULAS.items():
        usual = {hint: formula for where, hint, formula in _MISTAKES if where == part}
        asks[part] = [Formula(name, left, uses, also, usual, about=f"${left}$")]
    plot, grid = Words("plot", about="The plot"), {"least": ALPHAS[0], "greatest": ALPHAS[-1]}
    for rule, train, dev in ("NLL", "2.1", "2.3"), ("accuracy", "2.2", "2.4"):
        asks[train] = [*(score(train, rule, a, k, f"at the {k} α") for k, a in grid.items()), plot]
        best = values[dev]["alpha"]
        right = {"": best} | {f"{a:.3g} ties for best.": a for a in values[dev]["ties"]}
        alpha = Number("α", right, mistakes=_WRONG_ALPHA, about="The best α")
        asks[dev] = [alpha, score(dev, rule, best, rule, "at that α"), plot]
        for column in "NLL", "accuracy":
            name = f"{column} by {rule}"
            asks["2.5"].append(score("2.5", column, best, name, f"of the model best in dev {rule}"))
    return asks
