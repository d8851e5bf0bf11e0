"""Gradient descent on a quadratic, with or without momentum. The first error is the unit."""

from fractions import Fraction
from math import isqrt
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike


def iterate(alpha: ArrayLike, eta: float, beta: float, steps: int) -> np.ndarray:
    """Descend f(x) = (α/2)(x - x*)² from rest at x* + 1, and return every error.

    Given several α, each is the curvature along one coordinate.
    """
    x_star = 2.0
    previous = x = np.full(np.shape(alpha), x_star + 1)
    errors = [x - x_star]
    for _ in range(steps):
        slope = alpha * (x - x_star)
        previous, x = x, x - eta * slope + beta * (x - previous)
        errors.append(x - x_star)
    return np.array(errors, float)


def roots(alpha_eta: ArrayLike, beta: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """Both roots of c² - (1 - αη + β)c + β. They may be complex."""
    half = (1 - np.asarray(alpha_eta) + beta) / 2
    spread = np.sqrt(half**2 - beta + 0j)
    return half + spread, half - spread


def rate(alpha_eta: ArrayLike, beta: ArrayLike) -> np.ndarray:
    """The factor by which the error's size changes per step in the long run."""
    return np.abs(roots(alpha_eta, beta)).max(axis=0)


def closed_form(alpha_eta: float, beta: float, steps: int) -> np.ndarray:
    """The errors from rest, from the two roots alone."""
    c1, c2 = roots(alpha_eta, beta)
    n, first = np.arange(steps + 1), 1 - alpha_eta
    if abs(c1 - c2) < 1e-7:  # a double root c, so the error is (1 + Bn)cⁿ
        c = (c1 + c2).real / 2
        return c**n + n * (first - c) * c ** np.maximum(n - 1, 0)
    return (((first - c2) * c1**n - (first - c1) * c2**n) / (c1 - c2)).real


def run(alpha: float, eta: float, beta: float, steps: int = 12) -> pd.DataFrame:
    """The errors by step, as predicted and as they come."""
    alpha, eta, beta = float(alpha), float(eta), float(beta)
    predicted = closed_form(alpha * eta, beta, steps)
    return pd.DataFrame({"closed form": predicted, "simulated": iterate(alpha, eta, beta, steps)})


class Solution(NamedTuple):
    """The recursion solved in fractions, so that a rate of 1 is told from one just below."""

    factor: Fraction  # 1 - αη, per step without momentum
    middle: Fraction  # 1 - αη + β
    discriminant: Fraction
    roots: list[tuple[Fraction, Fraction]]  # real and imaginary parts
    rate: Fraction


def _sqrt(x: Fraction) -> Fraction:
    """Exact for a square, and else good to 60 digits."""
    return Fraction(isqrt(x.numerator * x.denominator * 10**120), x.denominator * 10**60)


def solve(alpha: Fraction, eta: Fraction, beta: Fraction) -> Solution:
    """The roots c for which cⁿ obeys the recursion, and the size of the larger."""
    middle = 1 - alpha * eta + beta
    discriminant = middle**2 - 4 * beta
    half, spread = middle / 2, _sqrt(abs(discriminant)) / 2
    if discriminant < 0:
        both, size = [(half, spread), (half, -spread)], _sqrt(beta)
    else:
        both, size = [(half + spread, Fraction()), (half - spread, Fraction())], abs(half) + spread
    return Solution(1 - alpha * eta, middle, discriminant, both, size)


def rate_map() -> pd.DataFrame:
    """The rate for a grid of β (rows) and αη (columns) around the stable region."""
    alpha_eta, beta = np.linspace(0.005, 3.995, 400), np.linspace(-0.995, 0.995, 200)
    return pd.DataFrame(rate(alpha_eta, beta[:, None]), beta, alpha_eta)


def race(condition_numbers: list[int]) -> pd.DataFrame:
    """Steps until the error stays below 1e-6, for curvatures 1 and κ and the best η and β."""
    rows, target = {}, 1e-6
    for kappa in condition_numbers:
        curvatures, root = np.array([1, kappa]), np.sqrt(kappa)
        best = {
            "plain": (2 / (kappa + 1), 0.0),
            "momentum": (4 / (root + 1) ** 2, ((root - 1) / (root + 1)) ** 2),
        }
        row: dict[str, int] = {}
        for name, (eta, beta) in best.items():
            theory = np.log(target) / np.log(rate(eta * curvatures, beta).max())
            errors = np.abs(iterate(curvatures, eta, beta, int(2 * theory) + 10)).max(axis=1)
            row[name] = int(np.flatnonzero(errors >= target)[-1]) + 1
            row[f"{name}, theory"] = round(theory)
        rows[kappa] = row
    return pd.DataFrame(rows).T.rename_axis("κ")
