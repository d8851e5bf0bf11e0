"""Checks on derived results. Each shows one line if its claim holds, and raises if it does not."""

from collections.abc import Callable
from typing import Any

import numpy as np
import sympy as sp
from numpy.typing import ArrayLike

from helpers import show


class CheckFailed(AssertionError):
    """A claim in a notebook is false."""


def true(claim: str, holds: object, how: str = "") -> None:
    """Check a condition."""
    if not holds:
        raise CheckFailed(f"it is not so that {claim}")
    show.text(f"✓ Checked{how}: {claim}.", kind="check")


def identity(claim: str, left: Any, right: Any) -> None:
    """Check that two expressions, or two equally long lists of them, are equal for all values."""
    sides = [side if isinstance(side, list) else [side] for side in (left, right)]
    true(claim, all(sp.simplify(a - b) == 0 for a, b in zip(*sides, strict=True)), " by SymPy")


def _agree(found: ArrayLike, expected: ArrayLike, digits: int) -> bool:
    """Whether arrays of one shape differ by under 10^-digits of the largest expected size."""
    a, b = np.asarray(found, float), np.asarray(expected, float)
    return a.shape == b.shape and bool(
        np.abs(a - b).max() <= 10.0**-digits * np.abs(b).max() < np.inf
    )


def close(claim: str, found: ArrayLike, expected: ArrayLike, digits: int = 9) -> None:
    """Check that two computations give the same numbers."""
    true(claim, _agree(found, expected, digits), f" to {digits} digits")


def finite_differences(function: Callable[[np.ndarray], Any], at: np.ndarray) -> np.ndarray:
    """The gradient of `function`, measured by nudging each entry of `at` both ways."""
    nudges = 1e-5 * np.eye(at.size).reshape(-1, *at.shape)
    return np.reshape(
        [(function(at + nudge) - function(at - nudge)) / 2e-5 for nudge in nudges], at.shape
    )


def gradient(
    claim: str, claimed: ArrayLike, function: Callable[[np.ndarray], Any], at: np.ndarray
) -> None:
    """Check a gradient against finite differences of its function."""
    true(claim, _agree(claimed, finite_differences(function, at), 6), " by finite differences")
