"""A student's own probability of keeping an input."""

from fractions import Fraction
from random import Random
from typing import Any

_SHARES = {Fraction(n, d) for d in [*range(3, 31), 100] for n in range(1, d)}
_TIDY = sorted(p for p in _SHARES if 0.05 <= p <= 0.95 and p != 0.5)


def draw(random: Random, fixed: dict[str, Any]) -> dict[str, Any] | None:
    """A fraction, but never ½, at which p and 1 - p cannot be told apart."""
    return {"keep_probability": float(random.choice(_TIDY))}
