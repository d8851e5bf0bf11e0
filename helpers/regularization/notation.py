"""What notebook 5's symbols mean. Minima are searched for, and expectations list every mask."""

from itertools import product
from typing import Any

import numpy as np
from scipy.optimize import brentq

from helpers.check.asks import Formula, Words
from helpers.check.notation import OUTCOMES, Draw, Meanings


def _lowest(cost: Any, h: float = 1e-5) -> float:
    """Where a convex cost stops falling. Within h of the corner is at the corner."""
    w = brentq(lambda w: cost(w + h) - cost(w - h), -99, 99)
    return w if abs(w) > h else 0.0


def line(draw: Draw, norm: int) -> Meanings:
    """Data with λ close to both sides of |b| and far from it, for b of either sign and any size."""
    share, size = draw.among(*product([0.98, 1.02], [0.4, -0.4, 2.6, -2.6]), (0.4, 2), (1.9, -2))
    x, noise = draw.array(2, 4)
    t = np.round(noise + x * (size - np.mean(x * noise)) / np.mean(x**2), 2)

    def cost(w: float) -> float:
        return float(np.mean((w * x - t) ** 2) / 2)

    a, b = cost(1) - 2 * cost(0) + cost(-1), (cost(-1) - cost(1)) / 2  # its curvature, and slope
    lam = round(share * abs(b), 4)
    return {
        "N": len(x),
        "i": range(1, len(x) + 1),
        "x^(i), x": x,
        "t^(i), t": t,
        "λ": lam,
        "w": draw.among(0.03, -0.03, 0.8, -1.3),
        "y^(i)": lambda s, i: s["w"] * x[i - 1],
        "E": lambda s: cost(s["w"]),
        "E_0": cost(0),
        "E_{L_2}": lambda s: cost(s["w"]) + lam * s["w"] ** 2 / 2,
        "E_{L_1}": lambda s: cost(s["w"]) + lam * abs(s["w"]),
        "a": a,
        "b": b,
        "w_*": _lowest(lambda w: cost(w) + lam * abs(w) ** norm / norm),
    }


def dropout(draw: Draw) -> Meanings:
    """A symbol with no (i) belongs to the first example."""
    p, X, t, w = draw.number("p", 0.6, 0.85), draw.array(4, 3), draw.array(4), draw.array(3)
    masks = np.array(list(product([0, 1], repeat=3)))
    chance = np.where(masks, p, 1 - p).prod(axis=1)
    outputs = (masks * w) @ X.T  # by mask and example
    mean, squares = chance @ outputs, np.mean(X**2, axis=0)

    def cost(w: np.ndarray) -> float:
        return float(np.mean(chance @ ((masks * w) @ X.T - t) ** 2) / 2)

    def added(w: np.ndarray) -> float:
        """What dropout's noise adds to the cost of the mean predictions."""
        return cost(w) - float(np.mean((chance @ (masks * w) @ X.T - t) ** 2) / 2)

    return {
        "p": p,
        "N": 4,
        "D": 3,
        "i": range(1, 5),
        "j": range(1, 4),
        "x_j, x": X[0],
        "x_j^(i)": X,
        "s_j": np.sqrt(squares),
        "t": t[0],
        "t^(i)": t,
        "w_j, w": w,
        "m_j": masks[5],
        OUTCOMES: lambda s: [(q, {"m_j": mask}) for q, mask in zip(chance, masks, strict=True)],
        "y": lambda s: X[0] @ (s["m_j"] * w),
        "y^(i)": lambda s, i: X[i - 1] @ (s["m_j"] * w),
        r"\tilde{y}": mean[0],
        r"\tilde{y}^(i)": mean,
        r"\tilde{w}_j, \tilde{w}": np.linalg.lstsq(X, mean)[0],
        "E": lambda s: cost(s["w_j, w"]),
        "R": added(w),
        "λ_j": lambda s, j: 2 * added(np.eye(3)[j - 1] / p),
        "h_j": np.array([cost(e) - 2 * cost(0 * e) + cost(-e) for e in np.eye(3)]),
    }


NOTATION = {
    "1a": lambda draw: line(draw, norm=2),
    "1b": lambda draw: line(draw, norm=1),
    "2a 2b 2c further": dropout,
}

_SWAPPED = "The chance of keeping an input and that of dropping it are mixed up."
_MEAN = "A factor of 1/N is lost: the penalty is not summed over the examples."


def _lasso(threshold: str) -> str:
    return f"sign(b) max(|b| - {threshold}, 0) / a"


def asked(values: dict[str, Any]) -> dict[str, list[Words]]:
    data, moments, example = r"x^{(i)}, t^{(i)}, N, \lambda", "a, b", "p, w_j, x_j"
    ridge = {_MEAN: "b / (a + λ/N)", "The penalty's ½ is lost.": "b / (a + 2λ)"}
    lasso = {_MEAN: _lasso("λ/N"), "The cost's ½ is lost.": _lasso("λ/2")}
    mean, scaled = {_SWAPPED: "(1 - p) w x"}, {_SWAPPED: "(1 - p) w_j"}
    variance = {_SWAPPED: "p^2 Σ_j w_j^2 x_j^2"}
    penalty = {_SWAPPED: "R p^2 / (1 - p)^2"}
    tilde = r"p, N, \tilde{w}_j, x_j^{(i)}"
    return {
        "1a": [Formula("w", "w_*", data, moments, ridge, about="The best weight")],
        "1b": [Formula("w", "w_*", data, moments, lasso, about="The best weight, by cases")],
        "2a": [
            Formula("E[y]", "E[y]", example, "D", mean, about="The mean"),
            Formula("Var[y]", "Var[y]", example, "D", variance, about="The variance"),
        ],
        "2b": [
            Formula("w~", r"\tilde{w}_j, \tilde{w}", "p, w_j", "", scaled, about="Each new weight")
        ],
        "2c": [Formula("R", "R", tilde, "D, w_j", penalty, about="The penalty")],
    }
