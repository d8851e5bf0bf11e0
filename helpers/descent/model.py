"""Gradient descent on a quadratic, with or without momentum. The first error is the unit."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike


def iterate(curvature: ArrayLike, learning_rate: float, momentum: float, steps: int) -> np.ndarray:
    """Descend f(x) = (α/2)(x - x*)² from rest at x* + 1, and return every error.

    Given several curvatures, each is one coordinate of a quadratic in several dimensions.
    """
    alpha, minimum = np.asarray(curvature, float), 2.0
    previous = x = np.full_like(alpha, minimum + 1)
    errors = [x - minimum]
    for _ in range(steps):
        slope = alpha * (x - minimum)
        previous, x = x, x - learning_rate * slope + momentum * (x - previous)
        errors.append(x - minimum)
    return np.array(errors)


def roots(alpha_eta: ArrayLike, momentum: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """Both roots of c² - (1 - αη + β)c + β. They may be complex."""
    half = (1 - np.asarray(alpha_eta) + momentum) / 2
    spread = np.sqrt(half**2 - momentum + 0j)
    return half + spread, half - spread


def rate(alpha_eta: ArrayLike, momentum: ArrayLike) -> np.ndarray:
    """The factor by which the error's size changes per step in the long run."""
    return np.abs(roots(alpha_eta, momentum)).max(axis=0)


def closed_form(alpha_eta: float, momentum: float, steps: int) -> np.ndarray:
    """The errors from rest, from the two roots alone."""
    c1, c2 = roots(alpha_eta, momentum)
    n, first = np.arange(steps + 1), 1 - alpha_eta
    if abs(c1 - c2) < 1e-7:  # a double root c, so the error is (1 + Bn)cⁿ
        c = (c1 + c2).real / 2
        return c**n + n * (first - c) * c ** np.maximum(n - 1, 0)
    return (((first - c2) * c1**n - (first - c1) * c2**n) / (c1 - c2)).real


def race(condition_numbers: list[int]) -> pd.DataFrame:
    """Steps until the error stays below 1e-6, for curvatures 1 and κ and the best η and β."""
    rows, target = {}, 1e-6
    for kappa in condition_numbers:
        root = np.sqrt(kappa)
        plain = 2 / (kappa + 1), 0.0
        heavy = 4 / (root + 1) ** 2, ((root - 1) / (root + 1)) ** 2
        row: dict[str, int] = {}
        for name, (eta, beta) in ("plain", plain), ("momentum", heavy):
            theory = np.log(target) / np.log(rate(eta * np.array([1, kappa]), beta).max())
            errors = np.abs(iterate([1, kappa], eta, beta, int(2 * theory) + 10)).max(axis=1)
            row |= {
                name: int(np.flatnonzero(errors >= target)[-1]) + 1,
                f"{name}, theory": round(theory),
            }
        rows[kappa] = row
    return pd.DataFrame(rows).T.rename_axis("κ")
