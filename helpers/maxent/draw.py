"""A student's own shuffle of the table."""

from random import Random
from typing import Any


def draw(random: Random, fixed: dict[str, Any]) -> dict[str, Any]:
    return {"seed": random.randrange(10_000, 100_000)}
