"""What notebook 3's symbols mean, in the form that `check.notation.Meanings` describes.

Every error comes from really running descent.
"""

from functools import lru_cache
from typing import Any

import numpy as np

from helpers.check.notation import Draw, Meanings, crossing
from helpers.formula.evaluation import Scope

_DISTINCT = (0.13, 0.21), (0.8, 0.63), (2.6, -0.3)  # αη and β for real, complex and negative roots
_NEAR = 1e-4  # how close to a boundary an instance lies
LIMIT = r"η_\text{limit}, η_\text{max}"
FASTEST = r"η_\text{fastest}, η_*, η_\text{opt}, η_\text{best}"


def _step(alpha: float, eta: float, beta: float, now: Any, before: Any) -> Any:
    """One step down a parabola whose minimum is at zero, with its slope measured."""
    slope = alpha / 2 * ((now + 1) ** 2 - (now - 1) ** 2) / 2
    return now - eta * slope + beta * (now - before)


@lru_cache(256)
def _factors(alpha: float, eta: float, beta: float) -> np.ndarray:
    """The eigenvalues of what a step does to the last two errors, the greater first."""
    matrix = np.array([_step(alpha, eta, beta, *np.eye(2)), [1, 0]])
    return np.sort_complex(np.linalg.eigvals(matrix))[::-1]


def _settings(s: Scope) -> tuple[float, float, float]:
    """α, η and β are read from the scope at each use, so that a student can suppose others."""
    return s.meanings["α"], s.meanings["η"], s.meanings.get("β", 0)


def _descent(draw: Draw, alpha_eta: float, beta: float, pure: bool = False) -> Meanings:
    """Descent with momentum β on f(x) = α(x − x_*)²/2, with the error ε_n after n steps.

    It starts from rest or, if `pure`, so that each step multiplies the error by one factor c.
    """
    alpha = draw.number("α", *draw.among((1.3, 1.9), (0.3, 0.45), (2.2, 3.4)))
    eta, beta = draw.given.get("η", alpha_eta / alpha), draw.given.get("β", beta)
    x_star, start = draw.array(2)
    high, low = _factors(alpha, eta, beta)

    def f(s: Scope, x: Any = None) -> Any:
        x = s["x"] if x is None else x
        return s["α"] * (x - s["x_*"]) ** 2 / 2

    def factor(s: Scope) -> Any:
        """c is either root, as the sign in a ± chooses. A root of 0 moves nothing, and is no c."""
        roots = _factors(*_settings(s))
        root = roots[0] if s["±"] > 0 else roots[1]
        return np.real_if_close(root or sum(roots))[()]

    def error(s: Scope, n: int) -> Any:
        errors = {0: start}
        errors[1] = factor(s) * start if pure else _step(*_settings(s), start, start)
        for k in range(2, n + 1):
            errors[k] = _step(*_settings(s), errors[k - 1], errors[k - 2])
        return errors[n]

    return {
        "α": alpha,
        "η": eta,
        "β": beta,
        "n": range(2, 6),
        "x": draw.among(2.3, -1.4, 0.6),
        "x_*": x_star,
        "f, f(x)": f,
        "f''": lambda s: s(*s.read("f''(x)")),  # with no argument, it is taken at x
        "ε_n, e_n": error,
        "x_0": lambda s: s["x_*"] + start,
        "x_n": lambda s, n: s["x_*"] + error(s, n),
        "c": factor,
        "c_1": high,
        "c_2": low,
    }


def _plain(draw: Draw, *alpha_etas: float) -> Meanings:
    meanings = _descent(draw, draw.among(*alpha_etas), 0)
    alpha = meanings["α"]
    return {key: meanings[key] for key in meanings if key not in ("β", "c", "c_1", "c_2")} | {
        LIMIT: crossing(lambda eta: abs(_step(alpha, eta, 0, 1, 1)) - 1, 0.01, 9),
        FASTEST: crossing(lambda eta: _step(alpha, eta, 0, 1, 1), 0, 9),
    }


def plain(draw: Draw) -> Meanings:
    return _plain(draw, 0.37, 1.45, 2.3, -0.2)


def limits(draw: Draw) -> Meanings:
    """At each end of the range in which descent converges, and on both sides of it."""
    return _plain(draw, 0.37, 1.45, -_NEAR, 0, _NEAR, 2 - _NEAR, 2, 2 + _NEAR, 3.1, -2.4)


def guess(draw: Draw) -> Meanings:
    alpha_eta, beta = draw.among(*_DISTINCT)
    return _descent(draw, alpha_eta, beta, pure=True)


def from_rest(draw: Draw) -> Meanings:
    """A and B are fitted to the third and fourth errors."""
    m = _descent(draw, *draw.among(*_DISTINCT))
    powers = [[m["c_1"] ** n, m["c_2"] ** n] for n in (3, 4)]
    A, B = np.linalg.solve(powers, [Scope.of(m)["ε_n, e_n"](n) for n in (3, 4)])
    return m | {"A": A, "B": B}


def double_root(draw: Draw) -> Meanings:
    root = draw.among(0.3, 0.62, -0.44)
    m = _descent(draw, (1 - root) ** 2, root**2)
    c = (m["c_1"] + m["c_2"]).real / 2
    B, A = np.polyfit([3, 4], [Scope.of(m)["ε_n, e_n"](n) / c**n for n in (3, 4)], 1)
    return m | {"c": c, "A": A, "B": B}


def plane(draw: Draw) -> Meanings:
    """Both sides of each edge of the stable triangle."""
    edges = [(0.02, 0.4), (2.78, 0.4), (2.82, 0.4), (1.3, 0.98), (1.3, 1.02), (-0.02, 0.4)]
    return _descent(draw, *draw.among(*edges, (1.38, -0.3), (1.42, -0.3)))


def damping(draw: Draw) -> Meanings:
    """On, below and above each arm of the curve of critical damping."""
    near = [(0.36, 0.16), (0.36, 0.15), (0.36, 0.17), (2.89, 0.48), (2.89, 0.49), (2.89, 0.5)]
    return _descent(draw, *draw.among(*near))


def tuned(draw: Draw, momentum: bool) -> Meanings:
    """The η that makes both extremes equally slow, or the η and β that give both a double root."""
    kappa = draw.number("κ", 5, 12)

    def rate(alpha: float, eta: float, beta: float = 0) -> float:
        return float(np.abs(_factors(alpha, eta, beta)).max())

    def gaps(setting: np.ndarray) -> np.ndarray:
        factors = (_factors(alpha, *setting) for alpha in (1, kappa))
        return np.array([((a - b) ** 2).real for a, b in factors])

    eta, beta = crossing(lambda eta: rate(1, eta) - rate(kappa, eta), 1 / kappa, 1), 0
    if momentum:
        setting = np.array([eta, 0.2])
        for _ in range(12):  # Newton's method
            slopes = [(gaps(setting + nudge) - gaps(setting)) / 1e-7 for nudge in 1e-7 * np.eye(2)]
            setting -= np.linalg.solve(np.transpose(slopes), gaps(setting))
        eta, beta = setting
    return {"κ": kappa, "η": eta, "β": beta, "r": max(rate(a, eta, beta) for a in (1, kappa))}


NOTATION = {
    "3a": plain,
    "3b": limits,
    "3c rest": from_rest,
    "3d": guess,
    "double": double_root,
    "further": plane,
    "damping": damping,
    "tuned": lambda draw: tuned(draw, momentum=False),
    "tuned-momentum": lambda draw: tuned(draw, momentum=True),
}
