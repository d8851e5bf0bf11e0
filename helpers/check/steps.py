"""Testing one step of mathematics on small instances, be it a notebook's or a student's."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from helpers.formula import tree
from helpers.formula.arithmetic import RELATIONS, agree
from helpers.formula.errors import Undefined, Unreadable
from helpers.formula.evaluation import Scope
from helpers.formula.printing import plain, shown
from helpers.formula.tree import Chain, Logic, Node, Operation, Symbol

_FACTORS = {"-1": "Check the signs.", "2": "Is a ½ lost?", "1/2": "Is a 2 lost?"}


class Step(NamedTuple):
    left: Node
    relation: str
    right: Node
    premise: Node | None = None  # where it is claimed to hold
    slack: tuple[float, float] | None = None  # for `agree`, if its numbers are rounded

    @property
    def sides(self) -> tuple[Node, Node]:
        return self.left, self.right

    def holds(self, scope: Scope) -> bool | None:
        """Whether it holds, or None if its premise does not."""
        if self.premise and not scope.holds(self.premise):
            return None
        left, right = scope.value(self.left), scope.value(self.right)
        if self.slack:
            return agree(left, right, *self.slack)
        return bool(RELATIONS[self.relation](left, right))


def steps(claim: Node, premise: Node | None = None) -> Iterator[Step]:
    """Each link of each chain in a claim."""
    match claim:
        case tree.Group(claims) | Logic("and", claims):
            for one in claims:
                yield from steps(one, premise)
        case tree.When(then, condition) | Logic("⇒", (condition, then)):
            yield from steps(then, condition)
        case Logic("⇔", sides):
            yield from (Step(left, "=", right, premise) for left, right in pairwise(sides))
        case Chain(sides, relations):
            for (left, right), relation in zip(pairwise(sides), relations, strict=True):
                yield Step(left, relation, right, premise)
        case _:
            raise Unreadable(f"“{plain(claim)}” claims nothing")


def counterexample(step: Step, scopes: list[Scope]) -> Scope | None:
    """The first instance, with its indices, on which a step is false."""
    tried = False
    for instance in scopes:
        for scope, held in instance.everywhere(step.holds):
            if held is False:
                return scope
            tried = tried or held is not None
    if step.premise and not tried:
        raise Undefined(f"its condition {plain(step.premise)} never holds on the instances tried")
    return None


def described(scope: Scope, symbols: Iterable[Symbol]) -> str:
    """An instance in words, as far as its indices and these symbols show it."""
    found = {name: shown(value) for name, value in scope.indices.items() if name != "±"}
    for symbol in symbols:
        if tree.letter(symbol) not in scope.vocabulary.indices:
            with suppress(Unreadable, Undefined):
                values = scope.values(symbol)
                found |= {plain(symbol): shown(values)} if len(values) <= 6 else {}
    return ", ".join(f"{name} = {value}" for name, value in found.items())


def difference(step: Step, scope: Scope) -> str:
    """The value of each side of a false step, and the instance."""

    def stated(side: Node) -> str:
        name = "the other side" if isinstance(side, tree.Number) else plain(side)
        return f"{name} is {shown(scope.values(side))}"

    values = f"{stated(step.left)} but {stated(step.right)}"
    inner = [symbol for symbol in tree.symbols(*step.sides) if symbol not in step.sides]
    instance = described(scope, [each for each in inner if not (each.sup or each.arguments)])
    return f"{values}, with {instance}" if instance else values


def _free_indices(side: Node, scope: Scope) -> set[str]:
    first, _ = next(scope.unindexed().everywhere(lambda scope: scope.value(side)))
    return set(first.indices)


def _lacks_its_index(big: tree.Big, scope: Scope) -> bool:
    """Whether a sum's index is left off a symbol that could take it, as in Σ_j w x."""
    if not big.index or big.index in tree.names(big.body):
        return False
    bare = (symbol for symbol in tree.symbols(big.body) if not symbol.sub)
    return any(big.index in scope.vocabulary.slots(symbol.name) for symbol in bare)


def _escaped_from(side: Node, other: Node, scope: Scope) -> str:
    sums = tree.of_kind(tree.Big, side)
    if not sums:
        return ""
    for big in sums:
        if _lacks_its_index(big, scope):
            return f"no symbol in “{plain(big)}” has the index {big.index}"
    summed = {big.index for big in sums}  # "" is for a sum that names no index
    for index in sorted(_free_indices(side, scope) - _free_indices(other, scope)):
        if index in summed or "" in summed:  # Σ_j a_j + b_j
            return f"no sum takes in every “{index}”; use brackets, and give each sum its index"
    return ""


def sum_complaint(side: Node, other: Node, scope: Scope) -> str:
    """Why a sum may not be as it was meant: its index is left off, or is free on just one side."""
    return _escaped_from(side, other, scope) or _escaped_from(other, side, scope)


def usual_slips(
    value: Node, mistakes: Mapping[str, str], scope: Scope
) -> Iterator[tuple[str, Node]]:
    """A hint for each usual mistake, and what it makes of a value."""
    for hint, formula in mistakes.items():
        with suppress(Unreadable):
            yield hint, scope.read(formula)[0]
    for factor, hint in _FACTORS.items():
        yield hint, Operation("*", scope.read(factor)[0], value)
    match value:
        case Symbol(name, (index,), None, ()) if tree.names(index) & scope.vocabulary.indices:
            for sign in "+-":
                shifted = Symbol(name, (Operation(sign, index, tree.Number(1)),))
                yield "Is an index or an exponent off by one?", shifted
