"""What a problem's symbols mean, on a small random instance.

A notebook names a module in its metadata, under "ml_report" and "notation". That module's
NOTATION maps ids of parts, as in "3a 3b", to a function from a `Draw` to `Meanings`.
"""

import importlib
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib.util import find_spec
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

from helpers.check.grammar import Node, letter, read
from helpers.check.spelling import WORDS
from helpers.errors import InputError

# A key is a symbol as it is written, such as "x_j^(i)", or several spellings with commas between.
# Its value is a number or a set; an array, whose indices count from 1; a range, which makes the
# letter an index; or a function of the `Scope` and the symbol's indices and arguments. Indices
# come in the order superscript, subscripts, arguments.
Meanings = dict[str, Any]

# The key that E[…] and Var[…] use. Its function lists (probability, changed meanings) for every
# outcome, and is passed whatever the expectation is conditioned on.
OUTCOMES = r"\text{outcomes}"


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


def fixed(given: Mapping[str, float]) -> dict[str, float]:
    """The symbols that a question fixes. Its value named alpha is that of α."""
    letters = {WORDS.get(name, name): value for name, value in given.items()}
    return {name: value for name, value in letters.items() if len(name) == 1}


def declared(name: str | None) -> ModuleType | None:
    """The notation module that a notebook names, if it names one."""
    try:
        return importlib.import_module(name) if name else None
    except ImportError as error:
        raise InputError(f"the notation '{name}' cannot be imported: {error}") from None


def questions(name: str | None) -> ModuleType | None:
    """The module that has a notation's `asked`: itself, or else the questions.py beside it."""
    module = declared(name)
    if module is None or hasattr(module, "asked") or not module.__package__:
        return module
    beside = f"{module.__package__}.questions"
    return declared(beside) if find_spec(beside) else module


def of_part(module: ModuleType | None, part: str) -> Notation:
    """The notation for one part. Text outside the parts has the one listed as "other"."""
    listed: dict[str, Notation] = getattr(module, "NOTATION", {})
    found = (f for parts, f in listed.items() if (part or "other") in parts.split())
    return next(found, lambda _: {})


class Form(NamedTuple):
    """One spelling of a symbol. Each place holds a slot's letter, or a node to match exactly."""

    key: str
    shape: tuple[bool, int, int]
    places: tuple[str | Node, ...]


def layout(symbol: Node) -> tuple[tuple[bool, int, int], tuple[Node, ...]]:
    """Where a symbol has indices and arguments, and what they are."""
    _, _, sub, sup, arguments = symbol
    return (bool(sup), len(sub), len(arguments)), (*filter(None, [sup]), *sub, *arguments)


@cache
def forms(keys: Sequence[str], indices: frozenset[str]) -> dict[str, list[Form]]:
    """The spellings of each letter, the most specific first."""
    found = defaultdict(list)
    for key in keys:
        for symbol in read(key, None)[1:] if key != "±" else ():
            shape, nodes = layout(symbol)
            free = indices | set(map(letter, symbol[4]))
            places = tuple(letter(n) if letter(n) in free - {""} else n for n in nodes)
            found[symbol[1]].append(Form(key, shape, places))
    for spellings in found.values():
        spellings.sort(key=lambda form: sum(isinstance(place, str) for place in form.places))
    return dict(found)
