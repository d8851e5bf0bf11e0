"""What notebook 3's symbols mean. Every error comes from really running descent."""

from typing import Any

import numpy as np
from scipy.optimize import brentq, fsolve

from helpers.check.asks import Formula, Number, Words
from helpers.check.notation import Draw, Meanings

_DISTINCT = (0.13, 0.21), (0.8, 0.43), (2.6, -0.3)  # αη and β for real, complex and negative roots


def _step(alpha: float, eta: float, beta: float, now: Any, before: Any) -> Any:
    """One step down a parabola whose minimum is at zero, with its slope measured."""
    slope = alpha / 2 * ((now + 1) ** 2 - (now - 1) ** 2) / 2
    return now - eta * slope + beta * (now - before)


def _matrix(alpha: float, eta: float, beta: float) -> np.ndarray:
    """What a step does to the last two errors. Its eigenvalues are the factors c."""
    return np.array([_step(alpha, eta, beta, *np.eye(2)), [1, 0]])


def _descent(draw: Draw, alpha_eta: float, beta: float, pure: bool = False) -> Meanings:
    """A run from rest or, if `pure`, from the start that follows one factor c alone."""
    alpha, x_star, start = draw.number("α", 1.3, 1.9), *draw.array(2)
    eta, beta = draw.given.get("η", alpha_eta / alpha), draw.given.get("β", beta)
    low, high = np.sort_complex(np.linalg.eigvals(_matrix(alpha, eta, beta)))
    factor = {1: high, -1: low}

    def error(s: Any, n: int) -> Any:
        errors = [start, factor[s["±"]] * start if pure else _step(alpha, eta, beta, start, start)]
        while len(errors) <= n:
            errors.append(_step(alpha, eta, beta, errors[-1], errors[-2]))
        return dict(enumerate(errors))[n]

    return {
        "α": alpha,
        "η": eta,
        "β": beta,
        "n": range(1, 5),
        "x": 2.3,
        "x_*": x_star,
        "f(x)": lambda s, x: alpha * (x - x_star) ** 2 / 2,
        "ε_n, e_n": error,
        "x_0": x_star + start,
        "x_n": lambda s, n: x_star + error(s, n),
        "c": lambda s: factor[s["±"]],
        "c_1": high,
        "c_2": low,
    }


def plain(draw: Draw) -> Meanings:
    meanings = _descent(draw, draw.among(0.37, -0.02, 0.02, 1, 1.98, 2.02), 0)
    alpha = meanings["α"]
    return meanings | {
        r"η_\text{limit}": brentq(lambda eta: abs(_step(alpha, eta, 0, 1, 1)) - 1, 0.01, 9),
        r"η_\text{fastest}": brentq(lambda eta: _step(alpha, eta, 0, 1, 1), 0, 9),
    }


def guess(draw: Draw) -> Meanings:
    alpha_eta, beta = draw.among(*_DISTINCT)
    return _descent(draw, alpha_eta, beta, pure=True)


def from_rest(draw: Draw) -> Meanings:
    """A and B are fitted to the third and fourth errors."""
    m = _descent(draw, *draw.among(*_DISTINCT))
    powers = [[m["c_1"] ** n, m["c_2"] ** n] for n in (3, 4)]
    A, B = np.linalg.solve(powers, [m["ε_n, e_n"](None, n) for n in (3, 4)])
    return m | {"A": A, "B": B}


def double_root(draw: Draw) -> Meanings:
    root = draw.among(0.3, 0.62, -0.44)
    m = _descent(draw, (1 - root) ** 2, root**2)
    c = (m["c_1"] + m["c_2"]).real / 2
    B, A = np.polyfit([3, 4], [m["ε_n, e_n"](None, n) / c**n for n in (3, 4)], 1)
    return m | {"c": c, "A": A, "B": B}


def plane(draw: Draw) -> Meanings:
    """Both sides of each edge of the stable triangle."""
    edges = [(0.02, 0.4), (2.78, 0.4), (2.82, 0.4), (1.3, 0.98), (1.3, 1.02), (-0.02, 0.4)]
    return _descent(draw, *draw.among(*edges))


def damping(draw: Draw) -> Meanings:
    """On, below and above each arm of the curve of critical damping."""
    near = [(0.36, 0.16), (0.36, 0.15), (0.36, 0.17), (2.56, 0.36), (2.56, 0.35), (2.56, 0.37)]
    return _descent(draw, *draw.among(*near))


def tuned(draw: Draw, momentum: bool) -> Meanings:
    """The η that makes both extremes equally slow, or the η and β that give both a double root."""
    kappa = draw.number("κ", 5, 12)

    def rate(alpha: float, eta: float, beta: float = 0) -> float:
        return float(np.abs(np.linalg.eigvals(_matrix(alpha, eta, beta))).max())

    def gaps(setting: np.ndarray) -> list[float]:
        factors = (np.linalg.eigvals(_matrix(alpha, *setting)) for alpha in (1, kappa))
        return [((a - b) ** 2).real for a, b in factors]

    eta, beta = brentq(lambda eta: rate(1, eta) - rate(kappa, eta), 1 / kappa, 1), 0
    if momentum:
        eta, beta = fsolve(gaps, [eta, 0.2], xtol=1e-13, full_output=True)[0]
    return {"κ": kappa, "η": eta, "β": beta, "r": max(rate(a, eta, beta) for a in (1, kappa))}


NOTATION = {
    "3a 3b": plain,
    "3c rest": from_rest,
    "3d": guess,
    "double": double_root,
    "further": plane,
    "damping": damping,
    "tuned": lambda draw: tuned(draw, momentum=False),
    "tuned-momentum": lambda draw: tuned(draw, momentum=True),
}


def asked(values: dict[str, Any]) -> dict[str, list[Words]]:
    first, second = (complex(*root) for root in values["3d"]["roots"])
    roots = {"It is one root.": first, "It is one of two.": second} if first != second else first
    slower = values["3d"]["rate_without_momentum"]
    flat = {"The curvature is missing from the factor.": "(1 - η)^n ε_0"}
    limit, fastest = r"η_\text{limit}, 0 < η < η_\text{limit}", r"η_\text{fastest}"
    return {
        "3a": [
            Formula("error", "ε_n", "α, η, n, ε_0", "x_0, x_*, f''(x)", flat, about="The error")
        ],
        "3b": [
            Formula("limit", limit, "α", "η, f''(x)", about="The upper end of the range"),
            Formula("fastest", fastest, "α", "f''(x), x_n, x_*", about="The fastest $η$"),
            Words("relation", about="How that relates to the second derivative"),
        ],
        "3c": [Formula("error", "ε_{n+1}", "α, η, β, ε_n, ε_{n-1}", about="The next error")],
        "3d": [
            Number("c", roots, about="A value of $c$"),
            Number("plain rate", slower, about="The size of $c$ without momentum"),
            Words("comparison", about="Which is faster"),
        ],
    }
