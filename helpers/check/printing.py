"""Writing a formula's tree as TeX, with every bracket that its reading implies."""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np

from helpers.check.grammar import Node, bare, letter
from helpers.check.spelling import TILDE

_CLAIM, _SUM, _OPEN, _PRODUCT, _POWER, _ATOM = range(6)  # an open product ends in a sum sign
_SIGNS = {"add": "+", "subtract": "-", "plus_minus": "±"}
_LOGIC = {"iff": "⇔", "implies": "⇒", "both": r"\text{ and }", "either": r"\text{ or }"}
_BIG = {"Σ": r"\sum", "Π": r"\prod", "mean": r"\operatorname{mean}"}


def tex(node: Node, least: int = _CLAIM) -> str:
    """TeX for a node, in brackets if it binds less tightly than `least`."""
    text, level = _written(bare(node))
    return text if level >= least else rf"\left({text}\right)"


def plain(node: Node) -> str:
    """The TeX of a node, thinned out for a message."""
    text = re.sub(r"\\left|\\right|\\, |\\(?:text|operatorname)\{(.*?)\}", r"\1", tex(node))
    return re.sub(r"(?<=[_^])\{(.)\}", r"\1", re.sub(r"\\tilde\{(.)\}", rf"\1{TILDE}", text))


def shown(values: list[Any]) -> str:
    """One value, or a list of them, for a message."""

    def one(value: Any) -> str:
        if isinstance(value, np.ndarray) and value.ndim:
            return f"({', '.join(map(one, value))})"
        if isinstance(value, set):
            return f"{{{', '.join(map(one, sorted(value)))}}}"
        return str(value).lower() if isinstance(value, bool | np.bool_) else f"{value:.6g}"

    return one(values[0]) if len(values) == 1 else f"({', '.join(map(one, values))})"


def _list(nodes: Iterable[Node]) -> str:
    return ", ".join(map(tex, nodes))


def _scripts(sub: Iterable[Node], sup: Node | None = None) -> str:
    return (f"_{{{_list(sub)}}}" if sub else "") + (f"^{{{tex(sup)}}}" if sup else "")


def _symbol(name: str, sub: Node, sup: Node | None, arguments: Node) -> str:
    call = (r" \mid " if name in ("P", "p", "E") else ", ").join(map(tex, arguments))
    call = call and (f"[{call}]" if name in ("E", "Var") else f"({call})")
    if TILDE in name:
        name = rf"\tilde{{{name.replace(TILDE, '')}}}"
    elif len(name.rstrip("'")) > 1:
        name = rf"\text{{{name.lstrip('#')}}}"
    if letter(sup) in ("i", "j", "k"):  # an index, as in x^{(i)}
        return f"{name}{_scripts(sub)}^{{({letter(sup)})}}{call}"
    return name + _scripts(sub, sup) + call


def _written(node: Node) -> tuple[str, int]:
    match node:
        case "number", value:
            digits, _, power = str(value).replace("inf", "∞").partition("e")
            return (rf"{digits} \cdot 10^{{{int(power)}}}", _PRODUCT) if power else (digits, _ATOM)
        case "symbol", *_:
            return _symbol(*node[1:]), _POWER if node[3] else _ATOM
        case "negative", a:
            return f"-{tex(a, _OPEN)}", _SUM
        case kind, a, b if kind in _SIGNS:
            return f"{tex(a, _SUM)} {_SIGNS[kind]} {tex(b, _OPEN)}", _SUM
        case "times", a, b:
            right, level = _written(bare(b))
            right = right if level in (_OPEN, _POWER, _ATOM) else rf"\left({right}\right)"
            dot = r"\cdot" if right[0].isdigit() or right.startswith(r"\left") else r"\,"
            return f"{tex(a, _PRODUCT)} {dot} {right}", _OPEN if level == _OPEN else _PRODUCT
        case "divide", a, b:
            return rf"\frac{{{tex(a)}}}{{{tex(b)}}}", _POWER
        case "power", a, b:
            return f"{tex(a, _ATOM)}^{{{tex(b)}}}", _POWER
        case "apply", "sqrt", _, arguments:
            return rf"\sqrt{{{_list(arguments)}}}", _POWER
        case "apply", name, base, arguments:
            return rf"\operatorname{{{name}}}{_scripts(base)}({_list(arguments)})", _POWER
        case "big", name, sub, sup, body:
            return f"{_BIG[name]}{_scripts(sub, sup)} {tex(body, _OPEN)}", _OPEN
        case "derivative", body, variable:
            return rf"\frac{{∂ {tex(body, _OPEN)}}}{{∂ {tex(variable)}}}", _POWER
        case "compare", *parts:
            return " ".join(p if isinstance(p, str) else tex(p, _SUM) for p in parts), _CLAIM
        case kind, *parts if kind in _LOGIC:
            return f" {_LOGIC[kind]} ".join(map(tex, parts)), _CLAIM
    if all(item[0] != "when" for item in node[1:]):
        return _list(node[1:]), _CLAIM
    rows = [
        rf"{tex(item[1])} & \text{{if }} {tex(item[2])}"
        if item[0] == "when"
        else rf"{tex(item)} & \text{{otherwise}}"
        for item in node[1:]
    ]
    return r"\begin{cases} " + r" \\ ".join(rows) + r" \end{cases}", _POWER
