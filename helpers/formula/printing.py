"""Writing a formula's tree as TeX, with every bracket that its reading implies."""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np

from helpers.formula import tree
from helpers.formula.spellings import BAR, HAT, TILDE
from helpers.formula.tree import Node, bare, letter

# How tightly a piece of TeX holds together, from the loosest.
_CLAIM = 0  # a < b
_SUM = 1  # a + b
_OPEN = 2  # a Σ b, whose sum would take in any factor that came after it
_PRODUCT = 3  # a b
_POWER = 4  # a^b, a fraction or log(a): each needs brackets only under an exponent
_ATOM = 5  # a

_LOGIC = {"and": r"\text{ and }", "or": r"\text{ or }"}
_BIG = {"Σ": r"\sum", "Π": r"\prod", "mean": r"\operatorname{mean}"}
_ACCENTS = {TILDE: "tilde", HAT: "hat", BAR: "bar"}


def tex(node: Node, least: int = _CLAIM) -> str:
    """TeX for a node, in brackets if it binds less tightly than `least`."""
    text, level = _written(bare(node))
    return text if level >= least else rf"\left({text}\right)"


def plain(node: Node) -> str:
    return thinned(tex(node))


def thinned(text: str) -> str:
    """Our TeX as plain text, for a message."""
    text = re.sub(r"\\left|\\right|\\, |\\(?:text|operatorname)\{(.*?)\}", r"\1", text)
    for accent, command in _ACCENTS.items():
        text = re.sub(rf"\\{command}\{{(.)\}}", rf"\1{accent}", text)
    for command, sign in {r"\sum": "Σ", r"\prod": "Π", r"\mid": "|", r"\times": "×"}.items():
        text = text.replace(command, sign)
    return re.sub(r"(?<=[_^])\{(.)\}", r"\1", text)


def shown(value: Any) -> str:
    """A value, or a list of them, for a message."""
    if isinstance(value, list) or np.ndim(value):
        return shown(value[0]) if len(value) == 1 else f"({', '.join(map(shown, value))})"
    if isinstance(value, set):
        return f"{{{', '.join(map(shown, sorted(value)))}}}"
    if isinstance(value, bool):
        return str(value).lower()
    return f"{np.real_if_close(np.round(value + 0.0, 9)) + 0:.4g}"


def _list(nodes: Iterable[Node]) -> str:
    return ", ".join(map(tex, nodes))


def _scripts(sub: Iterable[Node], sup: Node | None = None) -> str:
    return (f"_{{{_list(sub)}}}" if sub else "") + (f"^{{{tex(sup)}}}" if sup else "")


def _symbol(symbol: tree.Symbol) -> str:
    name, arguments = symbol.name, list(map(tex, symbol.arguments))
    if symbol.has_bar:
        arguments[:2] = [r" \mid ".join(arguments[:2])]
    call = ", ".join(arguments)
    call = call and (f"[{call}]" if name in ("E", "Var") else f"({call})")
    if name[1:2] in _ACCENTS:
        name = rf"\{_ACCENTS[name[1]]}{{{name[0]}}}{name[2:]}"
    elif len(name.rstrip("'")) > 1:
        name = rf"\text{{{name}}}"
    if letter(symbol.sup) in ("i", "j", "k"):  # an index, as in x^{(i)}
        return f"{name}{_scripts(symbol.sub)}^{{({letter(symbol.sup)})}}{call}"
    return name + _scripts(symbol.sub, symbol.sup) + call


def _product(operator: str, left: Node, right: Node) -> tuple[str, int]:
    factor, level = _written(bare(right))
    if level not in (_OPEN, _POWER, _ATOM):
        factor, level = rf"\left({factor}\right)", _ATOM
    sign = operator
    if operator == "*":
        sign = r"\times" if factor[0].isdigit() or factor.startswith(r"\left") else r"\,"
    return f"{tex(left, _PRODUCT)} {sign} {factor}", _OPEN if level == _OPEN else _PRODUCT


def _case(item: Node) -> str:
    if isinstance(item, tree.When):
        return rf"{tex(item.value)} & \text{{if }} {tex(item.condition)}"
    return rf"{tex(item)} & \text{{otherwise}}"


def _number(value: float) -> tuple[str, int]:
    digits, _, power = str(value).replace("inf", "∞").partition("e")
    return (rf"{digits} \times 10^{{{int(power)}}}", _PRODUCT) if power else (digits, _ATOM)


def _operation(operator: str, left: Node, right: Node) -> tuple[str, int]:
    if operator in ("+", "-", "±"):
        return f"{tex(left, _SUM)} {operator} {tex(right, _OPEN)}", _SUM
    if operator == "/":
        return rf"\frac{{{tex(left)}}}{{{tex(right)}}}", _POWER
    if operator == "^":
        return f"{tex(left, _ATOM)}^{{{tex(right)}}}", _POWER
    return _product(operator, left, right)


def _chain(chain: tree.Chain) -> str:
    text = tex(chain.sides[0], _SUM)
    for relation, side in zip(chain.relations, chain.sides[1:], strict=True):
        text += f" {relation} {tex(side, _SUM)}"
    return text


def _clause(node: Node) -> str:
    """One side of an "and", an "or" or an arrow, in brackets if it has such sides of its own."""
    return tex(node, _SUM if isinstance(bare(node), tree.Logic) else _CLAIM)


def _group(items: tuple[Node, ...]) -> tuple[str, int]:
    if not any(isinstance(item, tree.When) for item in items):
        return _list(items), _CLAIM
    rows = r" \\ ".join(map(_case, items))
    return rf"\begin{{cases}} {rows} \end{{cases}}", _POWER


def _written(node: Node) -> tuple[str, int]:
    """A node's TeX, and how tightly that binds."""
    match node:
        case tree.Number(value):
            return _number(value)
        case tree.Symbol():
            return _symbol(node), _POWER if node.sup else _ATOM
        case tree.Negative(operand):
            return f"-{tex(operand, _OPEN)}", _SUM
        case tree.Operation(operator, left, right):
            return _operation(operator, left, right)
        case tree.Call("sqrt", arguments):
            return rf"\sqrt{{{_list(arguments)}}}", _POWER
        case tree.Call(name, arguments):
            return rf"\operatorname{{{name}}}({_list(arguments)})", _POWER
        case tree.Big(name, below, above, body):
            limits = _scripts([below] if below else [], above)
            return f"{_BIG[name]}{limits} {tex(body, _OPEN)}", _OPEN
        case tree.Derivative(body, variable):
            return rf"\frac{{∂ {tex(body, _OPEN)}}}{{∂ {tex(variable)}}}", _POWER
        case tree.Chain():
            return _chain(node), _CLAIM
        case tree.Logic(word, parts):
            return f" {_LOGIC.get(word, word)} ".join(map(_clause, parts)), _CLAIM
        case tree.Group(items):
            return _group(items)
        case tree.When():
            return _group((node,))
    raise TypeError(node)
