"""A student's own probability of keeping an input."""

from random import Random
from typing import Any


def draw(random: Random, fixed: dict[str, Any]) -> dict[str, Any] | None:
    """Never ½, at which p and 1 - p cannot be told apart."""
    percent = random.randrange(5, 96)
    return {"keep_probability": percent / 100} if percent != 50 else None
