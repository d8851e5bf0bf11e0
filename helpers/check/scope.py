"""The value of a formula on one instance of a notation."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial
from typing import Any

import numpy as np

from helpers.check.grammar import Node, letter, read
from helpers.check.notation import OUTCOMES, Draw, Form, Meanings, Notation, forms, layout
from helpers.check.printing import plain, shown
from helpers.check.spelling import Unreadable

MAX_TERMS, MAX_EXPONENT, MAX_STEPS = 1000, 1000, 20_000
_CONSTANTS = {"e": math.e, "π": math.pi, "∞": math.inf, "±": range(1, -2, -2)}
_TRANSPOSE = "T", "⊤"
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "exp": np.exp,
    "log": np.log,
    "sqrt": np.emath.sqrt,
    "abs": np.abs,
    "norm": np.linalg.norm,
    "sign": np.sign,
    "max": max,
    "min": min,
}
_BIG: dict[str, Callable[[list[Any]], Any]] = {
    "Σ": sum,
    "Π": partial(math.prod, start=1.0),
    "mean": lambda terms: sum(terms) / len(terms),
}


class Undefined(ArithmeticError):
    """A formula that can be read has no value on this instance."""


class Unbound(Exception):
    """An index has no value yet. Whoever catches this tries each of `values`."""

    def __init__(self, index: str, values: Iterable[Any]) -> None:
        self.index, self.values = index, values


def agree(a: Any, b: Any) -> bool:
    """Equality, to the accuracy of finite differences."""
    if isinstance(a, set | bool | np.bool_) or isinstance(b, set | bool | np.bool_):
        return isinstance(a, set) == isinstance(b, set) and bool(np.all(a == b))
    return np.shape(a) == np.shape(b) and np.allclose(a * 1.0, b * 1.0, rtol=1e-6, atol=1e-8)


RELATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "=": agree,
    "≠": lambda a, b: not agree(a, b),
    "<": lambda a, b: a < b and not agree(a, b),
    ">": lambda a, b: a > b and not agree(a, b),
    "≤": lambda a, b: a < b or agree(a, b),
    "≥": lambda a, b: a > b or agree(a, b),
    "∈": lambda a, b: a in b,
}


def _slope(f: Callable[[float], Any], h: float = 3e-4) -> Any:
    """The derivative at zero, from four nearby values."""
    return (8 * (f(h) - f(-h)) - (f(2 * h) - f(-2 * h))) / (12 * h)


def _small(value: Any) -> Any:
    """Whole numbers are exact while they are short enough to multiply quickly."""
    return float(value) if isinstance(value, int) and value.bit_length() > 500 else value


@dataclass
class Trace:
    """What one evaluation has used: how many steps, and which entries of which symbols."""

    steps: int = 0
    used: set[tuple[str, str]] = field(default_factory=set)


@dataclass
class Scope:
    """An instance, and the values of the indices so far. `scope[key]` is a key's meaning."""

    meanings: Meanings
    forms: dict[str, list[Form]]
    indices: dict[str, Any] = field(default_factory=dict)
    trace: Trace = field(default_factory=Trace)
    by_entry: bool = False  # inside sum(x*t), vectors multiply entry by entry

    @classmethod
    def of(cls, meanings: Meanings) -> "Scope":
        meanings = _CONSTANTS | meanings
        indices = frozenset(key for key, value in meanings.items() if isinstance(value, range))
        return cls(meanings, forms(tuple(meanings), indices))

    @cached_property
    def functions(self) -> frozenset[str]:
        called = (name for name, found in self.forms.items() if any(f.shape[2] for f in found))
        return frozenset([*called, "E"])

    def read(self, text: str) -> Node:
        return read(text, self.functions)

    def at(self, **indices: Any) -> "Scope":
        return Scope(self.meanings, self.forms, self.indices | indices, self.trace, self.by_entry)

    def having(self, changes: Meanings) -> "Scope":
        """The scope with other meanings, or other values of indices."""
        indices = {k: v for k, v in changes.items() if isinstance(self.meanings[k], range)}
        others = {k: v for k, v in changes.items() if k not in indices}
        return replace(self.at(**indices), meanings=self.meanings | others)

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
                raise Unreadable(f"the range of {free.index} is not known") from None
            for value in free.values:
                yield from self.at(**{free.index: value}).everywhere(compute)
        except Unreadable:
            raise
        except (ArithmeticError, LookupError, TypeError, ValueError) as error:
            cause = error if isinstance(error, Undefined | ZeroDivisionError) else None
            raise Undefined(cause or "its parts do not fit together, or it overflows") from error
        else:
            yield self, result

    def values(self, node: Node) -> list[Any]:
        """A formula's value for each value of its free indices."""
        return [value for _, value in self.everywhere(lambda scope: scope(node))]

    def afresh(self) -> "Scope":
        """The scope with nothing used yet."""
        return replace(self, trace=Trace())

    def describe(self, symbols: Iterable[Node]) -> str:
        """The instance, as far as these symbols and the indices show it."""
        found = {name: shown([value]) for name, value in self.indices.items() if name != "±"}
        for symbol in symbols:
            if not isinstance(self.meanings.get(letter(symbol)), range):
                with suppress(Unreadable, Undefined):
                    found[plain(symbol)] = shown(self.afresh().values(symbol))
        return ", ".join(f"{name} = {value}" for name, value in found.items())

    def __call__(self, node: Node) -> Any:
        self.trace.steps += 1
        if self.trace.steps > MAX_STEPS:
            raise Unreadable(f"it takes over {MAX_STEPS:,} steps to work out")
        match node:
            case "symbol", *_:
                return self._symbol(node)
            case "number", value:
                return _small(value)
            case "group", *items:
                return self._group(items)
            case "times", a, b:
                return self._times(self(a), self(b))
            case "add", a, b:
                return self(a) + self(b)
            case "subtract", a, b:
                return self(a) - self(b)
            case "plus_minus", a, b:
                return self(a) + self["±"] * self(b)
            case "negative", a:
                return -self(a)
            case "divide", a, b:
                return self(a) / self(b)
            case "power", a, b:
                return self._power(self(a), b)
            case "apply", name, base, arguments:
                value = _FUNCTIONS[name](*(self(argument) * 1.0 for argument in arguments))
                return value / math.log(self(base[0])) if base and name == "log" else value
            case "big", name, sub, sup, body:
                return self._big(name, sub, sup, body)
            case "derivative", body, variable:
                return self._derivative(body, variable)
            case "compare", *parts:
                sides = list(map(self, parts[::2]))
                return all(RELATIONS[r](*sides[n : n + 2]) for n, r in enumerate(parts[1::2]))
            case "both", a, b:
                return bool(self(a) and self(b))
            case "either", a, b:
                return bool(self(a) or self(b))
        raise Unreadable("an implication has no value")

    def _group(self, items: list[Node]) -> Any:
        """What is in a bracket: one value, or the first case that applies."""
        if any(item[0] != "when" for item in items[:-1]):
            raise Unreadable("a comma is out of place")
        for item in items:
            if item[0] != "when" or self(item[2]):
                return self(item[1] if item[0] == "when" else item)
        raise Undefined("none of its cases applies")

    def _times(self, a: Any, b: Any) -> Any:
        arrays = isinstance(a, np.ndarray) and isinstance(b, np.ndarray)
        return a @ b if arrays and not self.by_entry else _small(a * b)

    def _power(self, base: Any, exponent: Node) -> Any:
        if isinstance(base, np.ndarray) and letter(exponent) in _TRANSPOSE:
            return base.T
        if abs(power := self(exponent)) > MAX_EXPONENT:
            raise Unreadable(f"an exponent is over {MAX_EXPONENT:,}")
        return _small((base.item() if isinstance(base, np.generic) else base) ** power)

    def _form(self, symbol: Node) -> tuple[Form, list[tuple[str, Node]]]:
        """The spelling that fits a symbol, and what fills its slots. x_i may stand for x^(i)."""
        shape, nodes = layout(symbol)
        for form in sorted(self.forms.get(symbol[1], ()), key=lambda form: form.shape != shape):
            pairs = list(zip(form.places, nodes, strict=False))
            fits = all(isinstance(place, str) or place == node for place, node in pairs)
            if fits and len(form.places) == len(nodes):
                return form, [(place, node) for place, node in pairs if isinstance(place, str)]
        raise Unreadable(f"{plain(symbol)} has no meaning here")

    def _index(self, slot: str, node: Node) -> Any:
        """The value in a slot. A letter with none yet takes the slot's range, whatever its own."""
        name, values = letter(node), self.meanings.get(slot)
        if name and isinstance(values, range):
            unknown = None if name in self.forms else values
            if isinstance(self.indices.get(name, self.meanings.get(name, unknown)), range):
                raise Unbound(name, values)
        return self(node)

    def _symbol(self, symbol: Node) -> Any:
        _, name, sub, sup, arguments = symbol
        if name in self.indices and letter(symbol):
            return self[name]
        if name in ("E", "Var") and arguments:
            return self._expectation(name, sub, *arguments)
        raised = any(form.shape[0] for form in self.forms.get(name, ()))  # as in x^(i)
        if sup and not (raised and letter(sup) not in ("", *_TRANSPOSE)):
            return self._power(self._symbol(("symbol", name, sub, None, arguments)), sup)
        if name.endswith("'") and arguments and name not in self.forms:
            x, lower = self(arguments[0]), ("symbol", name[:-1], sub, None)
            return _slope(lambda h: self((*lower, (("number", x + h),))))
        form, slots = self._form(symbol)
        places, meaning = [self._index(*slot) for slot in slots], self[form.key]
        self.trace.used.add((form.key, str(places)))
        if callable(meaning):
            return meaning(*places)
        if not all(1 <= at <= size for at, size in zip(places, np.shape(meaning), strict=False)):
            raise Undefined(f"an index of {plain(symbol)} is out of its range")
        return meaning[tuple(at - 1 for at in places)] if places else meaning

    def _big(self, name: str, sub: tuple[Node, ...], sup: Node | None, body: Node) -> Any:
        """A sum, product or mean. With no range, its index runs over that of the slot it fills."""
        if len(sub) > 1:
            return self._big(name, sub[:1], sup, ("big", name, sub[1:], sup, body))
        values: Any
        match sub:
            case (("compare", index, "=", low),) if letter(index) and sup:
                index, values = letter(index), range(self(low), self(sup) + 1)
            case (("compare", index, "∈", members),) if letter(index):
                index, values = letter(index), sorted(self(members))
            case (only,) if index := letter(only):
                implied = self._range(index, body)
                values = range(1, self(sup) + 1) if sup else implied
            case ():
                try:
                    entries = replace(self, by_entry=True)(body)
                    return _BIG[name](list(np.ravel(entries)))
                except Unbound as free:
                    index, values = free.index, free.values
            case _:
                raise Unreadable("the range of a sum is not clear")
        if values[MAX_TERMS:]:
            raise Unreadable(f"a sum has over {MAX_TERMS:,} terms")
        return _BIG[name]([self.at(**{index: value})(body) for value in values])

    def _range(self, index: str, body: Node) -> Any:
        own = self.meanings[index] if isinstance(self.meanings.get(index), range) else range(0)
        try:
            self.at(**{index: own})(body)
        except Unbound as free:
            if free.index != index:
                raise
            own = free.values
        if not own:
            raise Unreadable(f"the range of {index} is not known")
        return own

    def _derivative(self, body: Node, variable: Node) -> Any:
        """Nudge the variable where it is stored, so that all that depends on it moves too."""
        form, slots = self._form(variable)
        at, stored = tuple(self._index(*slot) - 1 for slot in slots), self.meanings[form.key]

        def nudged(entry: tuple[int, ...], h: float) -> Any:
            moved = np.array(stored, float)
            moved[at + entry] += h
            return self.having({form.key: moved[()]})(body)

        shape = np.shape(stored)[len(at) :]
        slopes = [_slope(partial(nudged, entry)) for entry in np.ndindex(shape)]
        return np.reshape(slopes, shape) if shape else slopes[0]

    def _expectation(self, name: str, sub: tuple[Node, ...], body: Node, *given: Node) -> Any:
        """List the outcomes, given any event or value after a bar, as in E[f | y ∈ Y]."""
        if sub and sub[0][0] == "symbol" and sub[0][4]:  # E_{P(y|x)}
            given = (*sub[0][4][1:], *given)
        elif sub and not letter(sub[0]) and sub[0][:2] != ("symbol", "P"):
            given = (*sub, *given)
        events = [node for node in given if node[0] == "compare"]
        known = [self(node) for node in given if node not in events]
        worlds = [(p, self.having(changes)) for p, changes in self[OUTCOMES](*known)]
        worlds = [(p, world) for p, world in worlds if all(map(world, events))]
        outcomes = [(p / sum(q for q, _ in worlds), world(body)) for p, world in worlds]
        mean = sum(p * value for p, value in outcomes)
        return mean if name == "E" else sum(p * (value - mean) ** 2 for p, value in outcomes)


@lru_cache(256)
def instances(notation: Notation, *given: tuple[str, float]) -> list[Scope]:
    """Several instances of a notation, the same each time, with some symbols' values given."""
    scopes = [Scope.of(notation(draw := Draw(0, dict(given))))]
    return scopes + [Scope.of(notation(Draw(case, dict(given)))) for case in range(1, draw.cases)]
