"""Text, numbers and tables as Markdown that JupyterLab, GitHub and both exports read alike."""

import math
import re
from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from inspect import cleandoc
from numbers import Real
from typing import Any

import pandas as pd

from helpers.show.literal import literal

Formats = str | Mapping[Any, str]


class TeX(str):
    """Text that a table or a template sets as mathematics."""


def number(value: float, spec: str = ".2f") -> str:
    """A number with a true minus sign, no negative zero, and ∞ for infinity."""
    text = format(value, spec).replace("inf", "∞")
    return (text if re.search(r"[1-9∞]", text) else text.lstrip("-")).replace("-", "−")


def tex(value: Any) -> str:
    """TeX for a number or a SymPy expression. Text is TeX already."""
    if hasattr(value, "free_symbols"):
        import sympy  # slow to import, and loaded already if it made this value

        return str(sympy.latex(value))
    if not isinstance(value, Real):
        return str(value)
    exact = Fraction(str(value))
    top, bottom = abs(exact.numerator), exact.denominator
    if 1 < bottom <= 30 or (30 < bottom <= 10**4 and 10**4 % bottom):
        return "-" * (exact < 0) + rf"\frac{{{top}}}{{{bottom}}}"
    digits, _, power = format(float(exact), ".15g").partition("e")
    return rf"{digits} \times 10^{{{int(power)}}}" if power else digits


def equation(left: str, right: Any) -> str:
    """TeX for left = right. A list on the right is its lines, if it is too long for a phone."""
    if not isinstance(right, list):
        return f"{left} = {tex(right)}"
    lines = r" \\ &".join(right)
    return rf"\begin{{aligned}} {left} &= {lines} \end{{aligned}}"


def fill(template: str, values: Mapping[str, Any]) -> str:
    """Put each value in the place of its <<name>>: numbers and TeX as TeX, and text as typed."""

    def one(place: re.Match[str]) -> str:
        value = values[place[1]]
        return tex(value) if isinstance(value, Real | TeX) else literal(str(value))

    return re.sub(r"<<(\w+)>>", one, cleandoc(template))


def listing(items: Iterable[object], most: int = 12, last: str = "and") -> str:
    """Items as a phrase: "a, b and c"."""
    names = [str(item) for item in items]
    if len(names) > most:
        names[most - 1 :] = [f"{len(names) - most + 1:,} more"]
    return f" {last} ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def plural(count: int, noun: str) -> str:
    """A count and its noun: "1 day", "no days"."""
    if count == 0:
        return f"no {noun}s"
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def _cell(value: Any, spec: str) -> str:
    if isinstance(value, TeX) or hasattr(value, "free_symbols"):
        return f"${tex(value)}$"
    if isinstance(value, Real):
        return "" if pd.isna(value) else number(value, spec)  # type: ignore[arg-type]
    return literal(str(value))


def _column(name: Any, values: pd.Series, spec: str, chosen: Collection[Any]) -> list[str]:
    """A column's name, the rule that aligns it, and its cells."""
    lines = [literal(str(name)), "--:" if pd.api.types.is_numeric_dtype(values) else ":--"]
    for position, key in enumerate(values.index):
        cell = _cell(values.iloc[position], spec)
        lines.append(f"**{cell}**" if cell and key in chosen else cell)
    return lines


def _folded(rows: list[list[str]], folds: int) -> list[list[str]]:
    """A table cut into pieces of one height, which stand side by side with dividers between."""
    head, rule, *body = rows
    height = math.ceil(len(body) / folds)
    body += [[""] * len(head)] * (height * folds - len(body))
    folded = [head, rule, *body[:height]]
    for fold in range(1, folds):
        divider = ["│", ":-:"] + ["│"] * height
        piece = [head, rule, *body[fold * height : (fold + 1) * height]]
        sides = zip(folded, divider, piece, strict=True)
        folded = [[*left, line, *right] for left, line, right in sides]
    return folded


def table(
    frame: pd.DataFrame, formats: Formats, chosen: Collection[Any] = (), folds: int = 1
) -> str:
    """Every row of a frame, with numbers right-aligned and the `chosen` rows in bold.

    `formats` is one format for all columns or one for each. The index is shown if it has a name.
    A long table can be cut into `folds` pieces that stand side by side.
    """
    columns = []
    if frame.index.name is not None:
        columns.append(_column(frame.index.name, frame.index.to_series(), "g", chosen))
    for name in frame.columns:
        spec = formats if isinstance(formats, str) else formats.get(name, "")
        columns.append(_column(name, frame[name], spec, chosen))
    rows = [list(row) for row in zip(*columns, strict=True)]
    return "\n".join(f"| {' | '.join(row)} |" for row in _folded(rows, folds))
