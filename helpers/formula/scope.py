"""The value of a formula on one instance of a notation."""

import cmath
import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import Any

import numpy as np

from helpers.formula import arithmetic, tree
from helpers.formula.arithmetic import BIG, FUNCTIONS, RELATIONS, Undefined, agree, slope, small
from helpers.formula.grammar import parse, read
from helpers.formula.printing import plain
from helpers.formula.tokens import tokenize
from helpers.formula.tree import Big, Chain, Group, Node, Symbol, Unreadable, When, letter
from helpers.formula.vocabulary import EXPECTATIONS, Form, Vocabulary

MAX_TERMS, MAX_INDEX, MAX_STEPS = 1000, 1000, 400_000
OUTCOMES = r"\text{outcomes}"
CONSTANTS = {"e": math.e, "π": math.pi, "∞": math.inf, r"\text{const}": 0, "±": range(1, -2, -2)}
Entry = tuple[str, tuple[Any, ...]]  # a key, and the indices that its function was given
_UNKNOWN = range(0)  # the range of an index that has not met a slot yet


class NoMeaning(Unreadable):
    """A symbol is not in the vocabulary."""


class Unbound(Exception):
    """An index has no value yet. Whoever catches this tries each of `values`."""

    def __init__(self, index: str, values: Sequence[Any]) -> None:
        self.index, self.values = index, values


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
    by_entry: bool = False  # inside sum(x*t), vectors multiply entry by entry

    @classmethod
    def of(cls, meanings: dict[str, Any]) -> "Scope":
        meanings = CONSTANTS | meanings
        indices = frozenset(key for key, value in meanings.items() if isinstance(value, range))
        return cls(meanings, _vocabulary(tuple(meanings), indices))

    def read(self, text: str) -> tuple[Node, ...]:
        return read(text, self.vocabulary)

    def at(self, **indices: Any) -> "Scope":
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
        except (
            ArithmeticError,
            AttributeError,
            LookupError,
            RecursionError,
            TypeError,
            ValueError,
        ) as error:
            raise Undefined("its parts do not fit together, or it overflows") from error
        else:
            yield self, result

    def value(self, node: Node) -> Any:
        """The value of a whole side, which must be one that can be compared."""
        value = self(node)
        if not isinstance(value, set) and cmath.isnan(
            value.sum() if isinstance(value, np.ndarray) else value
        ):
            raise Undefined(f"“{plain(node)}” is not a number")
        return value

    def values(self, node: Node) -> list[Any]:
        """A formula's value for each value of its free indices."""
        return [value for _, value in self.everywhere(lambda scope: scope.value(node))]

    def __call__(self, node: Node) -> Any:
        self.trace.charge(1)
        match node:
            case Symbol():
                return self._symbol(node)
            case tree.Operation("^", base, exponent):
                return self._power(self(base), exponent)
            case tree.Operation(operator, left, right):
                return self._operation(operator, self(left), self(right))
            case Group(items):
                return self._group(items)
            case tree.Number(value):
                return small(value)
            case tree.Negative(operand):
                return -self(operand)
            case tree.Call(name, arguments):
                inside = replace(self, by_entry=True) if name in ("dot", "norm") else self
                return FUNCTIONS[name](*map(inside, arguments))
            case Big():
                return self._big(node)
            case tree.Derivative(body, variable):
                return self._derivative(body, variable)
            case Chain(sides, relations):
                values = list(map(self.value, sides))
                return all(RELATIONS[r](*values[n : n + 2]) for n, r in enumerate(relations))
            case tree.Logic("and" | "or" as word, parts):
                return (all if word == "and" else any)(map(self.holds, parts))
        raise Unreadable(f"“{plain(node)}” has no value")

    def holds(self, condition: Node) -> bool:
        if not isinstance(held := self(condition), bool):
            raise Unreadable(f"“{plain(condition)}” is no condition; write one such as b > 0")
        return held

    def _group(self, items: tuple[Node, ...]) -> Any:
        """What is in a bracket: one value, or that of the case that applies."""
        cases = [item for item in items if isinstance(item, When)]
        others = [item for item in items if not isinstance(item, When)]
        if len(others) > 1:
            raise Unreadable(f"“{plain(Group(items))}” lists several values; give one")
        applying = [case.value for case in cases if self.holds(case.condition)] or others
        if not applying:
            raise Undefined("none of its cases applies")
        first, *rest = map(self, applying)
        if not all(agree(first, value) for value in rest):
            raise Undefined("two of its cases apply, and they differ")
        return first

    def _operation(self, operator: str, a: Any, b: Any) -> Any:
        arrays = isinstance(a, np.ndarray) + isinstance(b, np.ndarray)
        if operator in "*·∘":
            if arrays < 2 or operator == "∘":
                return small(a * b)
            if operator == "*" and a.ndim == b.ndim == 1:
                if self.by_entry:
                    return a * b
                self.trace.has_bare_product = True
            return arithmetic.matrix_product(a, b)
        is_misfit = isinstance(b, np.ndarray) if operator == "/" else arrays == 1
        if is_misfit and not self.by_entry:
            raise Undefined("a vector stands where a number should")
        if operator == "/":
            return a / b if arrays or b else 1 / 0
        return a + b * (self["±"] if operator == "±" else 1 if operator == "+" else -1)

    def _power(self, base: Any, exponent: Node) -> Any:
        if isinstance(base, np.ndarray) and letter(exponent) == "T":
            return base.T if base.ndim > 1 else base[None]
        return arithmetic.power(base, self(exponent))

    def is_free(self, name: str) -> bool:
        """Whether a letter is an index, or could be one, and has no value yet."""
        if name in self.indices:
            return isinstance(self.indices[name], range)
        form = self.vocabulary.find(Symbol(name))
        return bool(name) and (form is None or form.key in self.vocabulary.indices)

    def _places(self, form: Form, symbol: Symbol) -> list[Any]:
        """What is in each slot. A free letter takes the slot's range, whatever its own."""
        found = []
        for slot, node in zip(form.slots, symbol.places, strict=True):
            name = letter(node)
            if slot in self.vocabulary.indices and self.is_free(name):
                raise Unbound(name, self.meanings[slot])
            if slot:  # P(Y = i) is P(i), and P(y ∈ S) is P(S)
                value = node.sides[-1] if isinstance(node, Chain) else node
                found.append(self[name] if name in self.indices else self(value))
        return found

    def _symbol(self, symbol: Symbol) -> Any:
        if symbol.name in self.indices and letter(symbol):
            return self[symbol.name]
        if not (form := self.vocabulary.find(symbol)):
            return self._other_spelling(symbol)
        if form.definition:
            return self._defined(form, symbol)
        places, meaning = self._places(form, symbol), self[form.key]
        if callable(meaning):
            numbers: Any = tuple(at for at in places if isinstance(at, int | float | np.number))
            if not all(abs(at) <= MAX_INDEX for at in numbers):  # it may loop up to an index
                raise Unreadable(f"“{plain(symbol)}” has an index over {MAX_INDEX:,}")
            self.trace.charge(5 + sum(int(abs(at)) for at in numbers))
            self.trace.entries.add((form.key, numbers))
            return meaning(*places)
        self.trace.entries.add((form.key, ()))
        if not places:
            return meaning
        if not all(1 <= at <= size for at, size in zip(places, meaning.shape, strict=False)):
            raise Undefined(f"an index of “{plain(symbol)}” is out of its range, counted from 1")
        return meaning[tuple(at - 1 for at in places)]

    def _other_spelling(self, symbol: Symbol) -> Any:
        """A symbol that no form fits may be built on one that a form does."""
        name, arguments = symbol.name, symbol.arguments
        if symbol.sup:  # x^2
            return self._power(self(replace(symbol, sup=None)), symbol.sup)
        if name in EXPECTATIONS and arguments and OUTCOMES in self.meanings:
            return self._expectation(symbol)
        if name.endswith("'") and len(arguments) == 1:  # f'(x)
            x, lower = self(arguments[0]), replace(symbol, name=name[:-1])
            return slope(lambda h: self(replace(lower, arguments=(tree.Number(x + h),))), abs(x))
        form = self.vocabulary.find(symbol.uncalled)
        is_computed = form and (form.definition or callable(self.meanings[form.key]))
        if is_computed and all(map(self._is_variable, arguments)):  # L(w) for L
            return self(symbol.uncalled)
        for form in self.vocabulary.forms.get(letter(symbol), []) if self.by_entry else ():
            if np.ndim(entries := self.meanings.get(form.key, 0)) == 1:  # the c of sum(c)
                self.trace.entries.add((form.key, ()))
                return entries
        advice = "use the question's symbols, or say what it stands for"
        raise NoMeaning(f"“{plain(symbol)}” has no meaning here; {advice}")

    def _is_variable(self, node: Node) -> bool:
        return isinstance(node, Symbol) and node.name not in self.vocabulary.indices

    def _defined(self, form: Form, symbol: Symbol) -> Any:
        """A student's own symbol: its definition, with each slot's letter set to its place."""
        assert form.definition
        places = zip(form.slots, symbol.places, strict=True)
        changed = {slot: node for slot, node in places if slot and letter(node) != slot}
        values = {
            slot: _UNKNOWN if self.is_free(letter(node)) else self(node)
            for slot, node in changed.items()
        }
        self.trace.charge(5)
        try:
            return self.at(**values)(form.definition)
        except Unbound as free:
            if free.index in changed:
                raise Unbound(letter(changed[free.index]), free.values) from None
            raise

    def _big(self, big: Big) -> Any:
        """A sum, product or mean. With no range, its index runs over that of the slot it fills."""
        index, condition = big.index, None
        values: Sequence[Any]
        match big.below, big.above:
            case None, None:
                return self._without_index(big)
            case Chain((_, low), ("=",)), Node() as high if index:
                values = range(self(low), self(high) + 1)
            case Chain((_, members), ("∈",)), None if index:
                among = self(members)
                values = sorted(among) if isinstance(among, set) else range(1, among + 1)
            case Chain((_, other), ("≠" | "<" | ">",)), None if index and letter(other):
                if letter(other) not in self.indices and self.is_free(
                    letter(other)
                ):  # Σ_{j≠k} runs over both, unless k has a value
                    return self(Big(big.name, other, None, big))
                values, condition = self._range(index, big.body), big.below
            case Symbol(), Node() as high if index:
                values = range(self._range(index, big.body)[0], self(high) + 1)
            case Symbol(), None if index:
                values = self._range(index, big.body)
            case _:
                raise Unreadable("the range of a sum is not clear; write it as in sum_{i=1}^N")
        if values[MAX_TERMS:]:
            raise Unreadable(f"a sum has over {MAX_TERMS:,} terms")
        terms = []
        for scope in (self.at(**{index: value}) for value in values):
            term = scope(big.body)  # first, since it may give the condition's index its range
            terms += [term] if not condition or scope(condition) else []
        return BIG[big.name](terms)

    def _without_index(self, big: Big) -> Any:
        """sum(x*t) runs over the entries, and sum(x_i t_i) over the index that has no value."""
        try:
            entries = replace(self, by_entry=True)(big.body)
        except Unbound as free:
            return self(replace(big, below=Symbol(free.index)))
        if np.ndim(entries):
            return BIG[big.name](list(np.ravel(entries)))
        used = tree.names(big.body) & self.indices.keys()
        if len(used) != 1:  # one is in Σ x_i / Σ x_i², whose second sum is inside the first
            raise Unreadable(f"it is not clear what “{plain(big)}” runs over; give it an index")
        return self(replace(big, below=Symbol(min(used))))

    def _range(self, index: str, body: Node) -> Sequence[Any]:
        own = self.meanings[index] if index in self.vocabulary.indices else _UNKNOWN
        try:
            self.at(**{index: own})(body)
        except Unbound as free:
            if free.index != index:
                raise
            own = free.values
        if not own:
            raise Unreadable(f"the range of “{index}” is not known; give its sum limits")
        return own

    def _derivative(self, body: Node, variable: Symbol) -> Any:
        """Nudge the variable where it is stored, so that all that depends on it moves too."""
        form = self.vocabulary.find(variable)
        if not form or form.definition or callable(stored := self.meanings[form.key]):
            raise NoMeaning(f"“{plain(variable)}” is not a variable that can be differentiated by")
        at = tuple(place - 1 for place in self._places(form, variable))

        def nudged(entry: tuple[int, ...], h: float) -> Any:
            moved = np.array(stored, float)
            moved[at + entry] += h
            return self.having({form.key: moved[()]})(body)

        shape = np.shape(stored)[len(at) :]
        slopes = np.array([slope(partial(nudged, entry)) for entry in np.ndindex(shape)])
        return slopes.reshape(shape + slopes.shape[1:])[()]

    def _given(self, below: tuple[Node, ...]) -> tuple[Node, ...]:
        """What the subscript of an expectation conditions on."""
        match below:
            case (Chain((_, distribution), ("∼",)),):  # E_{y ∼ P(y|x)}
                return self._given((distribution,))
            case (Symbol("P" | "p", arguments=arguments), *rest):  # E_{P(y|x)}
                return (*arguments[1:], *rest)
            case (first, *rest) if letter(first) and letter(first) not in self.indices:  # E_{y|x}
                return tuple(rest)
        return below

    def _expectation(self, symbol: Symbol) -> Any:
        """List the outcomes, given any event or value after a bar, as in E[f | y ∈ Y]."""
        count = 2 if symbol.name == "Cov" else 1
        bodies, given = symbol.arguments[:count], self._given(symbol.sub) + symbol.arguments[count:]
        events = [node for node in given if isinstance(node, Chain)]
        known = [self(node) for node in given if node not in events]
        worlds = [(p, self.having(changes)) for p, changes in self[OUTCOMES](*known)]
        worlds = [(p, world) for p, world in worlds if all(map(world, events))]
        chances = np.array([p for p, _ in worlds]) / sum(p for p, _ in worlds)
        outcomes = [np.array([world(body) for _, world in worlds]) for body in bodies]
        if symbol.name == "E":
            return chances @ outcomes[0]
        deviations = [values - chances @ values for values in outcomes]
        return chances @ (deviations[0] * deviations[-1])
