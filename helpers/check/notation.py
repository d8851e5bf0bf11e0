"""What a problem's symbols mean, on a small random instance.

A notebook names a module in its metadata, under "ml_report" and "notation". That module's
NOTATION maps ids of parts, as in "3a 3b", to a function from a `Draw` to `Meanings`.
"""

import importlib
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache
from importlib.util import find_spec
from types import ModuleType
from typing import Any

import numpy as np

from helpers.errors import InputError
from helpers.formula.evaluation import Scope, Trace
from helpers.formula.spellings import SPELLED

# The key that E[…] and Var[…] use. Its function lists (probability, changed meanings) for every
# outcome, and is passed whatever the expectation is conditioned on.
from helpers.formula.vocabulary import OUTCOMES as OUTCOMES

# A key is a symbol as it is written, such as "x_j^(i)", or several spellings with commas between.
# Its value is a number or a set; an array, whose indices count from 1; a range, which makes the
# letter an index; or a function of the `Scope` and the symbol's indices and arguments. Indices
# come in the order superscript, subscripts, arguments. A letter in a key's brackets stands for any
# argument, so "P(y | x)" also matches P(2 | w).
Meanings = dict[str, Any]


class Draw:
    """The random numbers of one instance. They have two decimals, so that it can be shown."""

    def __init__(self, case: int, given: Mapping[str, float]) -> None:
        self.random, self.case, self.given = np.random.RandomState(case), case, given
        self.cases = 3

    def number(self, symbol: str, low: float, high: float) -> float:
        """A number in a range, unless the question's own value of `symbol` is to be used."""
        return self.given.get(symbol, round(self.random.uniform(low, high), 2))

    def array(self, *shape: int) -> np.ndarray:
        """Numbers of either sign, none of them near 0 or equal to ½ or 1."""
        hundredths = self.random.choice([n for n in range(21, 170) if n % 25], shape)
        return hundredths * self.random.choice([-1, 1], shape) / 100

    def among(self, *options: Any) -> Any:
        """Each option in turn, with an instance for every one: for both sides of a boundary."""
        self.cases = max(self.cases, len(options))
        return options[self.case % len(options)]


Notation = Callable[[Draw], Meanings]


def solved_for(notation: Notation, unknown: str, solution: str) -> Notation:
    """The notation in which one key has the value of another: w at the best weight, say."""

    def solved(draw: Draw) -> Meanings:
        meanings = notation(draw)
        return meanings | {unknown: meanings[solution]}

    return solved


def crossing(f: Callable[[float], float], low: float, high: float) -> float:
    """Where a function changes its sign between `low` and `high`, by bisection."""
    starts_below = f(low) < 0
    for _ in range(60):
        middle = (low + high) / 2
        low, high = (middle, high) if (f(middle) < 0) == starts_below else (low, middle)
    return low


@lru_cache(256)
def _drawn(notation: Notation, *given: tuple[str, float]) -> list[Scope]:
    first = Scope.of(notation(draw := Draw(0, dict(given))))
    return [first, *(Scope.of(notation(Draw(case, dict(given)))) for case in range(1, draw.cases))]


def instances(notation: Notation, given: Mapping[str, float], trace: Trace) -> list[Scope]:
    """Several instances of a notation, the same each time, with some symbols' values given."""
    return [replace(scope, trace=trace) for scope in _drawn(notation, *given.items())]


def fixed(given: Mapping[str, float]) -> dict[str, float]:
    """The symbols that a question fixes. Its value named alpha is that of α."""
    letters = {SPELLED.get(name, name): value for name, value in given.items()}
    return {name: value for name, value in letters.items() if len(name) == 1}


def declared(name: str | None) -> ModuleType | None:
    """The notation module that a notebook names, if it names one."""
    try:
        return importlib.import_module(name) if name else None
    except ImportError as error:
        raise InputError(f"the notation '{name}' cannot be imported: {error}") from None


def beside(name: str | None, file: str, function: str) -> ModuleType | None:
    """The notation module if it has this function, or else a file in its package that does."""
    module = declared(name)
    if module and module.__package__ and not hasattr(module, function):
        neighbour = f"{module.__package__}.{file}"
        module = declared(neighbour) if find_spec(neighbour) else None
    return module if hasattr(module, function) else None


def questions(name: str | None) -> ModuleType | None:
    """The module that says what a notation's problem asks."""
    return beside(name, "questions", "asked")


def of_part(module: ModuleType | None, part: str) -> Notation:
    """The notation for one part. Text outside the parts has the one listed as "other"."""
    listed: dict[str, Notation] = getattr(module, "NOTATION", {})
    found = (f for parts, f in listed.items() if (part or "other") in parts.split())
    return next(found, lambda _: {})
