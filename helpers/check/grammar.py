"""Reading a formula into a tree of tuples, (kind, *parts)."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

from lark import Lark, Transformer, UnexpectedInput, v_args

from helpers.check.spelling import Unreadable, spell

MAX_DEPTH = 60
Node = tuple[Any, ...]

# Where a rule could end or go on, it goes on: a sum sign takes all of the product after it.
_GRAMMAR = r"""
group: "(" item ("," item)* ")"
?item: claim | claim "if" condition -> when
?claim: condition | condition ("⇔" condition)+ -> iff | condition "⇒" condition -> implies
?condition: chain | condition "and" chain -> both | condition "or" chain -> either
?chain: sum | sum (RELATION sum)+ -> compare
?sum: term | sum "+" term -> add | sum "-" term -> subtract | sum "±" term -> plus_minus
?term: product | "+" term | "-" term -> negative
?product: factor | product factor -> times
    | product "*" signed -> times | product "/" signed -> divide
?signed: factor | "-" signed -> negative
?factor: power | FUNCTION [sub] factor -> apply | BIG [sub] [sup] term -> big
    | "frac" "(" "∂" ")" "(" "∂" symbol ")" term -> operator
?power: atom | power sup -> power
?atom: number | symbol | group | fraction | "frac" "(" "∂" sum ")" "(" "∂" symbol ")" -> derivative
fraction: "frac" script script
symbol: NAME scripts | CALLED scripts [group]
scripts: [sub] [sup] | sup sub -> swapped
sub: "_" script
sup: "^" script
?script: number | group | fraction | "-" script -> negative | (NAME | CALLED | STAR) -> letter
number: /([0-9]*\.)?[0-9]+([eE][-+]?[0-9]+)?(?= )/
FUNCTION.2: /(exp|log|sqrt|abs|norm|sign|max|min)(?= )/
BIG.2: /(Σ|Π|mean)(?= )/
RELATION: /[=≠<>≤≥∈]/
STAR: "*"
NAME: /(#\S+|([^\W\d_]|[∞⊤])\u0303?'*)(?= )/
CALLED: /@\S+/
%ignore " "
"""


def bare(node: Node) -> Node:
    """A node without the brackets around it."""
    while node[0] == "group" and len(node) == 2 and node[1][0] != "when":
        node = node[1]
    return node


def letter(node: Node | None) -> str:
    """The name of a symbol with no index, power or argument; else empty."""
    return node[1] if node and node[0] == "symbol" and node[2:] == ((), None, ()) else ""


def _items(node: Node) -> tuple[Node, ...]:
    return node[1:] if node[0] == "group" else (node,)


def _indices(node: Node) -> tuple[Node, ...]:
    """The indices in a subscript, in which both ij and i,j are two."""
    if node[0] in ("times", "group"):
        return tuple(index for part in node[1:] for index in _indices(part))
    return (node,)


@v_args(inline=True)
class _Tuples(Transformer):
    def __default__(self, kind: Any, parts: Any, _: Any) -> Any:
        return str(kind), *parts

    def number(self, digits: str) -> Node:
        return "number", int(digits) if digits.isdigit() else float(digits)

    def letter(self, name: str) -> Node:
        return "symbol", name.lstrip("@"), (), None, ()

    def sub(self, script: Node) -> tuple[Node, ...]:
        return _indices(script)

    def sup(self, script: Node) -> Node:
        return bare(script)

    def scripts(self, sub: Node | None, sup: Node | None) -> Node:
        sub = sub or ()
        return ((*sub, sup), None) if letter(sup) == "*" else (sub, sup)  # x^* is x_*

    def swapped(self, sup: Node, sub: Node) -> Node:
        return sub, sup

    def symbol(self, name: str, scripts: Node, arguments: Node | None = None) -> Node:
        return "symbol", name.lstrip("@"), *scripts, _items(arguments) if arguments else ()

    def fraction(self, top: Node, bottom: Node) -> Node:
        return "divide", top, bottom

    def power(self, base: Node, exponent: Node) -> Node:
        if base[0] == "power":  # 2^3^4 is 2^(3^4)
            return "power", base[1], self.power(base[2], exponent)
        return "power", base, exponent

    def operator(self, variable: Node, body: Node) -> Node:
        return "derivative", body, variable

    def apply(self, name: str, base: Node | None, argument: Node) -> Node:
        if argument[0] == "power" and argument[1][0] == "group":  # log(x)^2 squares the logarithm
            return "power", self.apply(name, base, argument[1]), argument[2]
        return "apply", str(name), base or (), _items(argument)

    def big(self, name: str, sub: Node | None, sup: Node | None, body: Node) -> Node:
        below = walk(body[2]) if body[0] == "divide" and not sub else ()
        if any(node[0] == "big" and not node[2] for node in below):
            return "divide", self.big(name, sub, sup, body[1]), body[2]  # sum(a_i) / sum(b_i)
        return "big", str(name), sub or (), sup, body


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="group", parser="lalr")


@lru_cache(4096)
def read(text: str, functions: frozenset[str] | None = frozenset()) -> Node:
    """The group of what `text` lists. A letter of `functions` takes the bracket after it."""
    try:
        tree = _parser().parse(spell(text, functions))
    except UnexpectedInput as error:
        found = str(getattr(error, "token", getattr(error, "char", ""))).lstrip("@#")
        cause = f"“{found}” is out of place" if found.strip(")") else "a bracket or term is missing"
        raise Unreadable(cause) from None
    level = [tree]
    for _ in range(MAX_DEPTH):
        level = [child for node in level for child in getattr(node, "children", ())]
    if level:
        raise Unreadable(f"it has over {MAX_DEPTH} terms in a row or inside one another")
    return _Tuples().transform(tree)


def walk(node: Any) -> Iterator[Node]:
    """A node and all the nodes inside it."""
    if isinstance(node, tuple):
        if node and isinstance(node[0], str):
            yield node
        for part in node:
            yield from walk(part)
