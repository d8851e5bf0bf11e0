"""The value of a symbol such as x_j or f(y), and a derivative by one."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from helpers.formula import sums, tree
from helpers.formula.arithmetic import slope
from helpers.formula.errors import NoMeaning, Unbound, Undefined, Unreadable
from helpers.formula.printing import plain
from helpers.formula.tree import Chain, Node, Symbol, letter
from helpers.formula.vocabulary import EXPECTATIONS, NO_RANGE, OUTCOMES, Form

if TYPE_CHECKING:
    from helpers.formula.evaluation import Scope

MAX_INDEX = 1000


def value(symbol: Symbol, scope: Scope) -> Any:
    if letter(symbol) in scope.indices:
        return scope[symbol.name]
    form = scope.vocabulary.find(symbol)
    if not form:
        return _other_spelling(symbol, scope)
    if form.definition:
        return _defined(symbol, form, scope)
    places, meaning = _places(symbol, form, scope), scope[form.key]
    if callable(meaning):
        _note_call(symbol, form, places, scope)
        return meaning(*places)
    scope.trace.entries.add((form.key, ()))
    return _entry(symbol, meaning, places) if places else meaning


def _places(symbol: Symbol, form: Form, scope: Scope) -> list[Any]:
    """What is in each slot. A free letter takes the slot's range, whatever its own."""
    found = []
    for slot, node in zip(form.slots, symbol.places, strict=True):
        if not slot:  # the u of p_u(w) is only part of the name
            continue
        name = letter(node)
        if slot in scope.vocabulary.indices and scope.is_free(name):
            raise Unbound(name, scope.meanings[slot])
        if name in scope.indices:
            found.append(scope[name])
        else:  # P(Y = i) is P(i), and P(y ∈ S) is P(S)
            found.append(scope(node.sides[-1] if isinstance(node, Chain) else node))
    return found


def _note_call(symbol: Symbol, form: Form, places: list[Any], scope: Scope) -> None:
    """Count the steps of a notation's function, which may loop up to each index that it gets."""
    numbers: Any = tuple(at for at in places if isinstance(at, int | float | np.number))
    if not all(abs(at) <= MAX_INDEX for at in numbers):
        raise Unreadable(f"“{plain(symbol)}” has an index over {MAX_INDEX:,}")
    scope.trace.charge(5 + sum(int(abs(at)) for at in numbers))
    scope.trace.entries.add((form.key, numbers))


def _entry(symbol: Symbol, array: np.ndarray, places: list[Any]) -> Any:
    if not all(1 <= at <= size for at, size in zip(places, array.shape, strict=False)):
        raise Undefined(f"an index of “{plain(symbol)}” is out of its range, counted from 1")
    return array[tuple(at - 1 for at in places)]


def _defined(symbol: Symbol, form: Form, scope: Scope) -> Any:
    """A student's own symbol. If a_i is defined, a_k is that definition with i set to k.

    If k has no value yet, i is left with none either. The definition then raises Unbound with the
    values that i can take, and those are the values to try for k.
    """
    assert form.definition
    places = zip(form.slots, symbol.places, strict=True)
    changed = {slot: node for slot, node in places if slot and letter(node) != slot}
    values = {}
    for slot, node in changed.items():
        values[slot] = NO_RANGE if scope.is_free(letter(node)) else scope(node)
    scope.trace.charge(5)
    try:
        return scope.at(**values)(form.definition)
    except Unbound as free:
        if free.index in changed:
            raise Unbound(letter(changed[free.index]), free.values) from None
        raise


def _other_spelling(symbol: Symbol, scope: Scope) -> Any:
    """A symbol that no form fits may be built on one that a form does."""
    if symbol.sup:  # x^2
        return scope.power(scope(replace(symbol, sup=None)), symbol.sup)
    if symbol.name in EXPECTATIONS and symbol.arguments and OUTCOMES in scope.meanings:
        return sums.expectation(symbol, scope)
    if symbol.name.endswith("'") and len(symbol.arguments) == 1:
        return _primed(symbol, scope)
    if _only_names_variables(symbol, scope):
        return scope(symbol.uncalled)
    if scope.by_entry and (key := _vector_key(letter(symbol), scope)):  # the c of sum(c)
        scope.trace.entries.add((key, ()))
        return scope.meanings[key]
    advice = "use the question's symbols, or say what it stands for"
    raise NoMeaning(f"“{plain(symbol)}” has no meaning here; {advice}")


def _primed(symbol: Symbol, scope: Scope) -> Any:
    """f'(x), from values of f near x."""
    x, f = scope(symbol.arguments[0]), replace(symbol, name=symbol.name[:-1])
    return slope(lambda h: scope(replace(f, arguments=(tree.Number(x + h),))), abs(x))


def _only_names_variables(symbol: Symbol, scope: Scope) -> bool:
    """Whether a bracket just says what a computed symbol depends on, as in L(w) for L."""
    form, indices = scope.vocabulary.find(symbol.uncalled), scope.vocabulary.indices
    if not form or not (form.definition or callable(scope.meanings[form.key])):
        return False
    return all(isinstance(node, Symbol) and node.name not in indices for node in symbol.arguments)


def _vector_key(name: str, scope: Scope) -> str:
    """The key of a vector that has this letter, if there is one."""
    keys = (form.key for form in scope.vocabulary.forms.get(name, []))
    return next((key for key in keys if np.ndim(scope.meanings.get(key, 0)) == 1), "")


def derivative(body: Node, variable: Symbol, scope: Scope) -> Any:
    """Nudge the variable where it is stored, so that all that depends on it moves too."""
    form = scope.vocabulary.find(variable)
    if not form or form.definition or callable(scope.meanings[form.key]):
        raise NoMeaning(f"“{plain(variable)}” is not a variable that can be differentiated by")
    stored = scope.meanings[form.key]
    at = tuple(place - 1 for place in _places(variable, form, scope))

    def nudged(entry: tuple[int, ...], h: float) -> Any:
        moved = np.array(stored, float)
        moved[at + entry] += h
        return scope.having({form.key: moved[()]})(body)

    shape = np.shape(stored)[len(at) :]  # of the variable: w_j is a number, and w a vector
    slopes = np.array([slope(partial(nudged, entry)) for entry in np.ndindex(shape)])
    return slopes.reshape(shape + slopes.shape[1:])[()]
