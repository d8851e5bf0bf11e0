"""What notebook 5's symbols mean, in the form that `check.notation.Meanings` describes.

No formula that is to be checked is used: minima are searched for, and expectations list every mask.
"""

from collections.abc import Callable
from itertools import product

import numpy as np

from helpers.check.notation import OUTCOMES, Draw, Meanings, crossing
from helpers.formula.evaluation import Scope

BEST = r"w_*, \hat{w}, w_\text{opt}"
_MASKS = "m_j, m"


def _lowest(cost: Callable[[float], float], h: float = 1e-5) -> float:
    """Where a convex cost stops falling. Within h of the corner is at the corner."""
    w = crossing(lambda w: cost(w + h) - cost(w - h), -99, 99)
    return w if abs(w) > h else 0.0


def _weight(s: Scope, argument: float | None) -> float:
    """Where a cost is taken: E(2) at its argument, and a plain E at the instance's w."""
    return s["w"] if argument is None else argument


def line(draw: Draw, norm: int) -> Meanings:
    """Data with λ close to both sides of |b| and far from it, for b of either sign and any size."""
    near = product([0.999, 1.001], [0.4, -0.4, 2.6, -2.6])
    share, size = draw.among((0.4, 2), (0.3, -1.2), (1.9, -2), *(near if norm == 1 else []))
    x, noise = draw.array(2, draw.among(4, 3, 6, 2, 5))
    # The targets make `size` the least-squares weight, and λ is `share` times |b|.
    t = np.round(noise + x * (size - np.mean(x * noise)) / np.mean(x**2), 2)

    def cost(w: float) -> float:
        return float(np.mean((w * x - t) ** 2) / 2)

    # cost(w) = cost(0) − b w + a w²/2
    a, b = cost(1) - 2 * cost(0) + cost(-1), (cost(-1) - cost(1)) / 2
    lam = round(share * abs(b), 5)

    def penalised(power: int, w: float) -> float:
        return cost(w) + lam * abs(w) ** power / power

    return {
        "N": len(x),
        "i": range(1, len(x) + 1),
        "x^(i), x": x,
        "t^(i), t": t,
        "λ": lam,
        "w": draw.among(0.8, -1.3, 0.03, -0.03),
        "y^(i)": lambda s, i: s["w"] * x[i - 1],
        "E, E(w)": lambda s, w=None: cost(_weight(s, w)),
        "E_0": cost(0),
        "E_{L_2}, E_{L_2}(w)": lambda s, w=None: penalised(2, _weight(s, w)),
        "E_{L_1}, E_{L_1}(w)": lambda s, w=None: penalised(1, _weight(s, w)),
        "a": a,
        "b": b,
        BEST: _lowest(lambda w: penalised(norm, w)),
    }


def dropout(draw: Draw) -> Meanings:
    """A linear model of N examples, whose D inputs are each kept with probability p.

    A symbol with no (i) belongs to the first example. In x_j^(i), the index i comes first.
    """
    p, D, mask = draw.among((0.71, 3, [1, 0, 1]), (0.22, 4, [0, 1, 1, 0]), (0.87, 2, [0, 1]))
    p = draw.given.get("p", p)  # or the question's own p, when that is given
    N = draw.among(4, 2, 5)
    X, t, w = draw.array(N, D), draw.array(N), draw.array(D)
    masks = np.array(list(product([0, 1], repeat=D)))
    chance = np.where(masks, p, 1 - p).prod(axis=1)

    def mean(w: np.ndarray, inputs: np.ndarray) -> np.ndarray:
        """The prediction for each row of inputs, averaged over the masks."""
        return chance @ (masks * w) @ inputs.T

    def cost(w: np.ndarray) -> float:
        return float(np.mean(chance @ ((masks * w) @ X.T - t) ** 2) / 2)

    def added(w: np.ndarray) -> float:
        """What dropout's noise adds to the cost of the mean predictions."""
        return cost(w) - float(np.mean((mean(w, X) - t) ** 2) / 2)

    def strength(s: Scope, j: int) -> float:
        """R is ½ Σ λ_j w̃_j², and w̃ is p w. So R is λ_j/2 when w_j is 1/p and the rest are 0."""
        return 2 * added(np.eye(D)[j - 1] / p)

    def outcomes(s: Scope, *_: np.ndarray) -> list[tuple[float, Meanings]]:
        """What E[…] averages over: each mask, with its probability."""
        return [(q, {_MASKS: each}) for q, each in zip(chance, masks, strict=True)]

    return {
        "p": p,
        "N": N,
        "D": D,
        "i": range(1, N + 1),
        "j": range(1, D + 1),
        "k": range(1, D + 1),
        "x_j, x": X[0],
        "x_j^(i)": X,
        "s_j": np.sqrt(np.mean(X**2, axis=0)),
        "t": t[0],
        "t^(i)": t,
        "w_j, w": w,
        _MASKS: np.array(mask),  # outside an expectation
        "m_j^(i)": lambda s, i, j: s[_MASKS][j - 1],  # one mask for all, which changes no mean
        "P(m)": lambda s, bit: chance[masks[:, 0] == bit].sum(),  # that an entry is 0, or is 1
        OUTCOMES: outcomes,
        "y": lambda s: X[0] @ (s[_MASKS] * w),
        "y^(i)": lambda s, i: X[i - 1] @ (s[_MASKS] * w),
        r"\tilde{y}": mean(w, X)[0],
        r"\tilde{y}^(i)": mean(w, X),
        r"\tilde{w}_j, \tilde{w}": mean(w, np.eye(D)),  # its predictions for the unit inputs
        "E": lambda s: cost(s["w_j, w"]),
        "R": lambda s: added(s["w_j, w"]),
        "λ_j": strength,
        "h_j": np.array([cost(e) - 2 * cost(0 * e) + cost(-e) for e in np.eye(D)]),  # curvatures
    }


NOTATION = {
    "1a": lambda draw: line(draw, norm=2),
    "1b": lambda draw: line(draw, norm=1),
    "2a 2b 2c further": dropout,
}
