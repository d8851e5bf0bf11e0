"""Why a formula may have no value."""

from collections.abc import Sequence
from typing import Any


class Unreadable(ValueError):
    """Text with no one meaning, or past a limit. The message says which, and what to do."""


class NoMeaning(Unreadable):
    """A symbol is not in the vocabulary."""


class Undefined(ArithmeticError):
    """A formula that can be read has no value on this instance."""


class Unbound(Exception):
    """An index has no value yet. Whoever catches this tries each of `values`.

    It is also how a range is found: x_i raises this with the places that x has.
    """

    def __init__(self, index: str, values: Sequence[Any]) -> None:
        self.index, self.values = index, values
