"""The value of a sum, product or mean, and of an expectation.

A `Big` is Σ, Π or a mean, with what is written below and above it, and its body. A sum with no
limits finds them by leaving its index free: a symbol such as x_i then raises Unbound, which lists
the values that i can take.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from helpers.formula import tree
from helpers.formula.arithmetic import BIG
from helpers.formula.errors import Unbound, Unreadable
from helpers.formula.printing import plain
from helpers.formula.tree import Big, Chain, Node, Symbol, letter
from helpers.formula.vocabulary import NO_RANGE, OUTCOMES

if TYPE_CHECKING:
    from helpers.formula.evaluation import Scope

MAX_TERMS = 1000


def value(big: Big, scope: Scope) -> Any:
    """Evaluate the body at each value of the index, and combine the terms."""
    if not big.below and not big.above:
        return _without_index(big, scope)
    other = _compared_with(big)
    if other and _is_unsummed(other, scope):  # Σ_{j≠k} is then Σ_k Σ_{j≠k}
        return scope(Big(big.name, Symbol(other), None, big))
    values = _index_values(big, scope)
    if values[MAX_TERMS:]:  # a range may be too long for len()
        raise Unreadable(f"a sum has over {MAX_TERMS:,} terms")
    condition = big.below if other else None
    return BIG[big.name](_terms(big, values, condition, scope))


def _is_unsummed(name: str, scope: Scope) -> bool:
    """Whether a letter is an index with no value, and no sum around it is finding its range."""
    return scope.is_free(name) and name not in scope.indices


def _terms(big: Big, values: Sequence[Any], condition: Node | None, scope: Scope) -> list[Any]:
    """The body at each value of the index, less those that a condition such as j ≠ k rules out."""
    terms = []
    for each in values:
        inside = scope.at(**{big.index: each})
        # The body comes first. If k has no value yet, its x_k raises Unbound with the range of k.
        term = inside(big.body)
        if not condition or inside(condition):
            terms.append(term)
    return terms


def _compared_with(big: Big) -> str:
    """The k of Σ_{j≠k} or Σ_{j<k}. Other sums have none."""
    match big.below, big.above:
        case Chain((_, other), ("≠" | "<" | ">",)), None if big.index:
            return letter(other)
    return ""


def _index_values(big: Big, scope: Scope) -> Sequence[Any]:
    if _compared_with(big):
        return _natural_range(big, scope)
    match big.index and big.below, big.above:
        case Chain((_, low), ("=",)), Node() as high:  # Σ_{i=1}^N
            return range(scope(low), scope(high) + 1)
        case Chain((_, members), ("∈",)), None:  # Σ_{y ∈ Y}, or Σ_{w ∈ V} for V words
            among = scope(members)
            return sorted(among) if isinstance(among, set) else range(1, among + 1)
        case Symbol(), Node() as high:  # Σ_i^N
            return range(_natural_range(big, scope)[0], scope(high) + 1)
        case Symbol(), None:  # Σ_i
            return _natural_range(big, scope)
    raise Unreadable("the range of a sum is not clear; write it as in sum_{i=1}^N")


def _natural_range(big: Big, scope: Scope) -> Sequence[Any]:
    """The range of the slot that the index fills in the body, or else the index's own."""
    index = big.index
    values = scope.meanings[index] if index in scope.vocabulary.indices else NO_RANGE
    try:  # With the index left free, the first symbol that needs it says which values it takes.
        scope.at(**{index: values})(big.body)
    except Unbound as free:
        if free.index != index:
            raise
        values = free.values
    if not values:
        raise Unreadable(f"the range of “{index}” is not known; give its sum limits")
    return values


def _without_index(big: Big, scope: Scope) -> Any:
    """sum(x*t) runs over the entries, and sum(x_i t_i) over the index that has no value."""
    try:
        entries = replace(scope, by_entry=True)(big.body)
    except Unbound as free:
        return scope(replace(big, below=Symbol(free.index)))
    if np.ndim(entries):
        return BIG[big.name](list(np.ravel(entries)))
    used = tree.names(big.body) & scope.indices.keys()
    if len(used) != 1:  # one is in Σ x_i / Σ x_i², whose second sum is inside the first
        raise Unreadable(f"it is not clear what “{plain(big)}” runs over; give it an index")
    return scope(replace(big, below=Symbol(min(used))))


def expectation(symbol: Symbol, scope: Scope) -> Any:
    """E[a], Var[a] or Cov[a, b], by listing every outcome. Any further argument is given."""
    count = 2 if symbol.name == "Cov" else 1
    bodies, given = symbol.arguments[:count], symbol.arguments[count:]
    chances, outcomes = _outcomes(_given_below(symbol.sub, scope) + given, scope)
    values = np.array([[outcome(body) for outcome in outcomes] for body in bodies])
    if symbol.name == "E":
        return chances @ values[0]
    deviations = [each - chances @ each for each in values]
    return chances @ (deviations[0] * deviations[-1])


def _given_below(below: tuple[Node, ...], scope: Scope) -> tuple[Node, ...]:
    """What the subscript of an expectation conditions on."""
    match below:
        case (Chain((_, distribution), ("∼",)),):  # E_{y ∼ P(y|x)}
            return _given_below((distribution,), scope)
        case (Symbol("P" | "p", arguments=arguments), *rest):  # E_{P(y|x)}
            return (*arguments[1:], *rest)
        case (first, *rest) if letter(first) and letter(first) not in scope.indices:  # E_{y|x}
            return tuple(rest)
    return below


def _outcomes(given: tuple[Node, ...], scope: Scope) -> tuple[np.ndarray, list[Scope]]:
    """The chance and the scope of each outcome, given values such as x and events such as y ∈ Y."""
    events = [node for node in given if isinstance(node, Chain)]
    known = [scope(node) for node in given if node not in events]
    weights, outcomes = [], []
    for weight, changes in scope[OUTCOMES](*known):
        outcome = scope.having(changes)
        if all(map(outcome, events)):
            weights.append(weight)
            outcomes.append(outcome)
    return np.array(weights) / sum(weights), outcomes
