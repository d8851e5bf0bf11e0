"""The tree of a formula. That of -2 x_j^2 is

Negative(Operation("*", Number(2), Symbol("x", sub=(Symbol("j"),), sup=Number(2))))
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeVar


class Node:
    """Any piece of a formula."""


Kind = TypeVar("Kind", bound=Node)


@dataclass(frozen=True)
class Number(Node):
    value: float


@dataclass(frozen=True)
class Symbol(Node):
    """A letter with all that hangs on it. Only a notation knows if `sup` is an index or a power."""

    name: str
    sub: tuple[Node, ...] = ()
    sup: Node | None = None
    arguments: tuple[Node, ...] = ()
    has_bar: bool = False  # after its first argument: P(y | x) is not P(y, x)

    @property
    def uncalled(self) -> Symbol:
        return Symbol(self.name, self.sub, self.sup)

    @property
    def places(self) -> tuple[Node, ...]:
        return (self.sup, *self.sub, *self.arguments) if self.sup else self.sub + self.arguments


@dataclass(frozen=True)
class Group(Node):
    """What is in a bracket: one formula, a list, or cases."""

    items: tuple[Node, ...]


@dataclass(frozen=True)
class Negative(Node):
    operand: Node


@dataclass(frozen=True)
class Operation(Node):
    operator: str  # + - ± * / ^, or · and ∘ to multiply vectors as a dot product and by entry
    left: Node
    right: Node


@dataclass(frozen=True)
class Call(Node):
    name: str
    arguments: tuple[Node, ...]


@dataclass(frozen=True)
class Big(Node):
    """A sum, product or mean. `below` is nothing, its index, or a chain such as i = 1 or y ∈ Y."""

    name: str
    below: Node | None
    above: Node | None
    body: Node

    @property
    def index(self) -> str:
        return letter(self.below.sides[0] if isinstance(self.below, Chain) else self.below)


@dataclass(frozen=True)
class Derivative(Node):
    body: Node
    variable: Symbol


@dataclass(frozen=True)
class Chain(Node):
    """Sides with a relation between each two, as in 0 < a ≤ b."""

    sides: tuple[Node, ...]
    relations: tuple[str, ...] = ("=",)

    @property
    def is_equation(self) -> bool:
        return set(self.relations) <= {"=", "≈"}


@dataclass(frozen=True)
class Logic(Node):
    word: str  # and, or, ⇒ or ⇔
    parts: tuple[Node, ...]


@dataclass(frozen=True)
class When(Node):
    value: Node
    condition: Node


def bare(node: Node) -> Node:
    """A node without the brackets around it."""
    while isinstance(node, Group) and len(node.items) == 1 and not isinstance(node.items[0], When):
        node = node.items[0]
    return node


def letter(node: Node | None) -> str:
    """The name of a symbol with no index, power or argument; else empty."""
    return node.name if isinstance(node, Symbol) and not node.places else ""


def walk(*nodes: Node) -> Iterator[Node]:
    """Some nodes and all the nodes inside them."""
    for node in nodes:
        yield node
        for field in vars(node).values():
            children = field if isinstance(field, tuple) else [field]
            yield from walk(*(child for child in children if isinstance(child, Node)))


def of_kind(kind: type[Kind], *nodes: Node) -> list[Kind]:
    """All the nodes of one class in some formulas, in the order written."""
    return [node for node in walk(*nodes) if isinstance(node, kind)]


def symbols(*nodes: Node) -> list[Symbol]:
    """The different symbols in some formulas, in the order written."""
    return list(dict.fromkeys(of_kind(Symbol, *nodes)))


def names(*nodes: Node) -> set[str]:
    """The letters in some formulas."""
    return {symbol.name for symbol in symbols(*nodes)}


def numbers(*nodes: Node) -> list[float]:
    """The numbers in some formulas."""
    return [number.value for number in of_kind(Number, *nodes)]
