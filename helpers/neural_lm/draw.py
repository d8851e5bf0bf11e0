"""A student's own sizes of the network."""

from random import Random
from typing import Any

from helpers.neural_lm.model import Architecture, costs

SIZES = {
    "vocabulary_size": range(150, 2001, 50),
    "context_length": range(2, 7),
    "embedding_size": range(8, 65, 8),
    "hidden_size": range(80, 257, 16),
}


def draw(random: Random, fixed: dict[str, Any]) -> dict[str, Any] | None:
    """Sizes at which one layer is the largest."""
    sizes = {name: random.choice(options) for name, options in SIZES.items()} | fixed
    stored = costs(Architecture(*sizes.values()))["parameters"]
    return sizes if stored.is_unique else None
