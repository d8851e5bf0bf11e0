"""Text, numbers and tables as Markdown that JupyterLab, GitHub and both exports read alike."""

import re
from collections.abc import Collection, Iterable, Mapping
from itertools import chain
from numbers import Real
from typing import Any

import pandas as pd

from helpers.formulas import latex
from helpers.show.literal import literal

Formats = str | Mapping[Any, str]


def number(value: float, spec: str = ".2f") -> str:
    """A number with a true minus sign, no negative zero, and ∞ for infinity."""
    text = format(value, spec).replace("inf", "∞")
    return (text if re.search(r"[1-9∞]", text) else text.lstrip("-")).replace("-", "−")


def listing(items: Iterable[object], most: int = 12, last: str = "and") -> str:
    """Items as a phrase: "a, b and c"."""
    names = [str(item) for item in items]
    if len(names) > most:
        names[most - 1 :] = [f"{len(names) - most + 1:,} more"]
    return f" {last} ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def plural(count: int, noun: str) -> str:
    """A count and its noun: "1 day", "no days"."""
    return f"{count:,} {noun}" if count == 1 else f"{f'{count:,}' if count else 'no'} {noun}s"


def span(values: pd.Series, spec: str) -> str:
    """The range of some values: "between 1 and 3", or "always 2"."""
    low, high = number(values.min(), spec), number(values.max(), spec)
    return f"always {low}" if low == high else f"between {low} and {high}"


def _cell(value: Any, spec: str) -> str:
    if hasattr(value, "free_symbols"):
        return f"${latex(value)}$"
    if isinstance(value, Real):
        return "" if pd.isna(value) else number(value, spec)  # type: ignore[arg-type]
    return literal(str(value))


def table(
    frame: pd.DataFrame, formats: Formats, chosen: Collection[Any] = (), folds: int = 1
) -> str:
    """Every row of a frame, with numbers right-aligned and the `chosen` rows in bold.

    `formats` is one format for all columns or one for each. The index is shown if it has a name.
    A long table can be cut into `folds` pieces that stand side by side.
    """
    specs = {
        name: formats if isinstance(formats, str) else formats.get(name, "")
        for name in frame.columns
    }
    columns = [(name, frame[name], spec) for name, spec in specs.items()]
    if frame.index.name is not None:
        columns.insert(0, (frame.index.name, frame.index.to_series(), "g"))
    rows = [
        [literal(str(name)) for name, _, _ in columns],
        ["--:" if pd.api.types.is_numeric_dtype(values) else ":--" for _, values, _ in columns],
    ]
    for i, key in enumerate(frame.index):
        cells = [_cell(values.iloc[i], spec) for _, values, spec in columns]
        rows.append([f"**{cell}**" if cell and key in chosen else cell for cell in cells])
    head, rule, *body = rows
    height = -(-len(body) // folds)
    body += [[""] * len(head)] * (height * folds - len(body))
    rows = [head * folds, rule * folds, *(list(chain(*body[i::height])) for i in range(height))]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
