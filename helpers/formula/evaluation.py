"""Evaluating a formula on one instance of a notation: `scope(node)` is its value."""

import cmath
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import pairwise
from typing import Any

import numpy as np

from helpers.formula import arithmetic, sums, symbols, tree
from helpers.formula.arithmetic import FUNCTIONS, RELATIONS, agree, float_if_huge
from helpers.formula.errors import Unbound, Undefined, Unreadable
from helpers.formula.grammar import parse, read
from helpers.formula.printing import plain
from helpers.formula.tokens import tokenize
from helpers.formula.tree import Big, Chain, Group, Node, Symbol, When, letter
from helpers.formula.vocabulary import Vocabulary

MAX_STEPS = 400_000
CONSTANTS = {"e": math.e, "π": math.pi, "∞": math.inf, r"\text{const}": 0, "±": range(1, -2, -2)}
Entry = tuple[str, tuple[Any, ...]]  # a key, and the indices that its function was given
# What Python and NumPy raise when a formula's parts do not fit together.
_MISFITS = ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError


@dataclass
class Trace:
    """What some evaluations have used."""

    steps_left: int = MAX_STEPS
    entries: set[Entry] = field(default_factory=set)
    has_bare_product: bool = False  # of two vectors, which was taken as their dot product

    @contextmanager
    def noting(self) -> Iterator[set[Entry]]:
        """The entries that are used within this context."""
        self.entries = set()
        yield self.entries
        self.entries = set()

    def charge(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise Unreadable("it takes too many steps to work out")


@cache
def _vocabulary(keys: tuple[str, ...], indices: frozenset[str]) -> Vocabulary:
    spellings, nothing = [], Vocabulary({}, frozenset())
    for key in filter(lambda key: key != "±", keys):
        for symbol in parse(tokenize(key, None), key, nothing).items:
            if not isinstance(symbol, Symbol):
                raise Unreadable(f"the key “{key}” is no symbol")
            spellings.append((key, symbol))
    return Vocabulary.of(spellings, indices)


@dataclass(slots=True)
class Scope:
    """An instance, and the values of the indices so far. `scope[key]` is a key's meaning."""

    meanings: dict[str, Any]
    vocabulary: Vocabulary
    indices: dict[str, Any] = field(default_factory=dict)
    trace: Trace = field(default_factory=Trace)
    by_entry: bool = False  # inside sum(x*t), dot or norm, vectors multiply entry by entry

    @classmethod
    def of(cls, meanings: dict[str, Any]) -> "Scope":
        meanings = CONSTANTS | meanings
        indices = frozenset(key for key, value in meanings.items() if isinstance(value, range))
        return cls(meanings, _vocabulary(tuple(meanings), indices))

    def read(self, text: str) -> tuple[Node, ...]:
        return read(text, self.vocabulary)

    def at(self, **indices: Any) -> "Scope":
        """The scope with values for some indices. A range in place of a value leaves one free."""
        indices = self.indices | indices
        return Scope(self.meanings, self.vocabulary, indices, self.trace, self.by_entry)

    def unindexed(self) -> "Scope":
        return replace(self, indices={})

    def having(self, changes: dict[str, Any]) -> "Scope":
        """The scope with other meanings, or other values of indices."""
        scope = self.at()
        scope.meanings = self.meanings.copy()
        for key, value in changes.items():
            (scope.indices if key in self.vocabulary.indices else scope.meanings)[key] = value
        return scope

    def __getitem__(self, key: str) -> Any:
        meaning = self.indices[key] if key in self.indices else self.meanings[key]
        if isinstance(meaning, range):
            raise Unbound(key, meaning)
        return partial(meaning, self) if callable(meaning) else meaning

    def everywhere(self, compute: Callable[["Scope"], Any]) -> Iterator[tuple["Scope", Any]]:
        """A result for each value of the indices that it turns out to need."""
        try:
            with np.errstate(all="ignore"):
                result = compute(self)
        except Unbound as free:
            if not free.values:
                raise Unreadable(f"the range of “{free.index}” is not known") from None
            for value in free.values:
                yield from self.at(**{free.index: value}).everywhere(compute)
        except (Unreadable, Undefined):
            raise
        except ZeroDivisionError:
            raise Undefined("it divides by zero") from None
        except _MISFITS as error:
            raise Undefined("its parts do not fit together, or it overflows") from error
        else:
            yield self, result

    def value(self, node: Node) -> Any:
        """The value of a whole side, which must be one that can be compared."""
        value = self(node)
        total = value.sum() if isinstance(value, np.ndarray) else value
        if not isinstance(value, set) and cmath.isnan(total):
            raise Undefined(f"“{plain(node)}” is not a number")
        return value

    def values(self, node: Node) -> list[Any]:
        """A formula's value for each value of its free indices."""
        return [value for _, value in self.everywhere(lambda scope: scope.value(node))]

    def __call__(self, node: Node) -> Any:
        """A node's value: a number, an array, a set or a truth. Each node costs one step."""
        self.trace.charge(1)
        match node:
            case Symbol():
                return symbols.value(node, self)
            case tree.Operation("^", base, exponent):
                return self.power(self(base), exponent)
            case tree.Operation(operator, left, right):
                return self._operation(operator, self(left), self(right))
            case Group(items):
                return self._group(items)
            case tree.Number(value):
                return float_if_huge(value)
            case tree.Negative(operand):
                return -self(operand)
            case tree.Call(name, arguments):
                return self._call(name, arguments)
            case Big():  # Σ, Π or mean
                return sums.value(node, self)
            case tree.Derivative(body, variable):
                return symbols.derivative(body, variable, self)
            case Chain(sides, relations):  # a < b ≤ c
                return self._chain(sides, relations)
            case tree.Logic("and", parts):
                return all(map(self.holds, parts))
            case tree.Logic("or", parts):
                return any(map(self.holds, parts))
        raise Unreadable(f"“{plain(node)}” has no value")  # one case alone, or a ⇒ or ⇔

    def holds(self, condition: Node) -> bool:
        if not isinstance(held := self(condition), bool):
            raise Unreadable(f"“{plain(condition)}” is no condition; write one such as b > 0")
        return held

    def _call(self, name: str, arguments: tuple[Node, ...]) -> Any:
        inside = replace(self, by_entry=True) if name in ("dot", "norm") else self
        return FUNCTIONS[name](*map(inside, arguments))

    def _chain(self, sides: tuple[Node, ...], relations: tuple[str, ...]) -> bool:
        values = [self.value(side) for side in sides]
        links = zip(relations, pairwise(values), strict=True)
        return all(RELATIONS[relation](left, right) for relation, (left, right) in links)

    def _group(self, items: tuple[Node, ...]) -> Any:
        """What is in a bracket: one value, or that of the case that applies, as in (1 if c, 0)."""
        otherwise = [item for item in items if not isinstance(item, When)]
        if len(otherwise) > 1:
            raise Unreadable(f"“{plain(Group(items))}” lists several values; give one")
        applying = self._cases_that_hold(items) or otherwise
        if not applying:
            raise Undefined("none of its cases applies")
        first, *rest = map(self, applying)
        if not all(agree(first, value) for value in rest):
            raise Undefined("two of its cases apply, and they differ")
        return first

    def _cases_that_hold(self, items: tuple[Node, ...]) -> list[Node]:
        cases = [item for item in items if isinstance(item, When)]
        return [case.value for case in cases if self.holds(case.condition)]

    def _operation(self, operator: str, a: Any, b: Any) -> Any:
        if operator in ("*", "·", "∘"):
            return self._product(operator, a, b)
        a_is_array, b_is_array = isinstance(a, np.ndarray), isinstance(b, np.ndarray)
        is_misfit = b_is_array if operator == "/" else a_is_array != b_is_array
        if is_misfit and not self.by_entry:
            raise Undefined("a vector stands where a number should")
        if operator != "/":
            sign = self["±"] if operator == "±" else {"+": 1, "-": -1}[operator]
            return a + b * sign
        if not (a_is_array or b_is_array or b):  # one of NumPy's numbers would give ∞
            raise ZeroDivisionError
        return a / b

    def _product(self, operator: str, a: Any, b: Any) -> Any:
        if operator == "∘" or not (isinstance(a, np.ndarray) and isinstance(b, np.ndarray)):
            return float_if_huge(a * b)
        if operator == "*" and a.ndim == b.ndim == 1:
            if self.by_entry:
                return a * b
            self.trace.has_bare_product = True
        return arithmetic.matrix_product(a, b)

    def power(self, base: Any, exponent: Node) -> Any:
        if isinstance(base, np.ndarray) and letter(exponent) == "T":
            return base.T if base.ndim > 1 else base[None]
        return arithmetic.power(base, self(exponent))

    def is_free(self, name: str) -> bool:
        """Whether a letter is an index, or could be one, and has no value yet."""
        if name in self.indices:
            return isinstance(self.indices[name], range)
        form = self.vocabulary.find(Symbol(name))
        return bool(name) and (form is None or form.key in self.vocabulary.indices)
