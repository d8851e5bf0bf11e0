"""Checks that a notebook runs in plain sight. Each shows one line if it holds, and raises if not.

The modules beside this one verify a notebook's equations, and mark answers and working.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike


class CheckFailed(AssertionError):
    """A claim in a notebook is false."""

    def _render_traceback_(self) -> list[str]:
        return [f"CheckFailed: {self}"]


def true(claim: str, holds: object, how: str = "", values: tuple[Any, ...] = ()) -> None:
    """Check a condition. A failure shows the `values` that should have agreed."""
    from helpers import show  # here, since the marker imports this package and has no IPython

    if not holds:
        with np.printoptions(threshold=12, precision=10):
            sides = "\nagainst\n".join(map(str, values))
        raise CheckFailed(f"it is not so that {claim}" + (sides and f":\n{sides}"))
    show.text(f"✓ Checked{how}: {claim}.", kind="check")


def identity(claim: str, left: Any, right: Any) -> None:
    """Check that two SymPy expressions, or equally long lists of them, are always equal."""
    import sympy  # slow to import, and our own notebooks have no need of it

    lists = [side if isinstance(side, list) else [side] for side in (left, right)]
    equal = all(sympy.simplify(a - b) == 0 for a, b in zip(*lists, strict=True))
    true(claim, equal, " by SymPy", (left, right))


def close(
    claim: str, found: ArrayLike, expected: ArrayLike, digits: int = 9, how: str = ""
) -> None:
    """Check that arrays of one shape differ by under 10^-digits of the largest expected size."""
    a, b = np.asarray(found, float), np.asarray(expected, float)
    holds = a.shape == b.shape and np.abs(a - b).max() <= 10.0**-digits * np.abs(b).max() < np.inf
    true(claim, holds, how or f" to {digits} digits", (a, b))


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
    close(claim, claimed, finite_differences(function, at), 6, " by finite differences")
