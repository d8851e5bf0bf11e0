"""The calls of a practice notebook.

Each records the text that it was given in its output, so that a saved notebook can be marked
without being run.
"""

import re
from collections import defaultdict
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from IPython.display import display

from helpers.check import marking
from helpers.check.verdicts import Mark
from helpers.classroom import sheet
from helpers.errors import InputError
from helpers.report import execution, inputs
from helpers.show.literal import literal
from helpers.show.recorded import solved

_SIGNS = {"holds": "✓", "false": "✗", "unread": "?"}
_UNMARKED = Mark("recorded", "Only your instructor can mark this problem.")


def _text(value: Any) -> str:
    """A Python value as it would be typed. An array of one entry is that entry."""
    if hasattr(value, "__array__") and np.asarray(value).size == 1:
        value = np.asarray(value).item()
    return "" if value is None else str(value)


def _in_order(frame: pd.DataFrame, columns: list[str]) -> pd.DataFrame:
    """A frame in the table's order, as far as its index and names such as w1 or Train tell."""

    def plain(label: object) -> str:
        return re.sub(r"[\W_]|mse", "", str(label).lower())

    if pd.api.types.is_numeric_dtype(frame.index):
        frame = frame.sort_index()
    named = {plain(label): label for label in frame.columns}
    wanted = list(map(plain, columns))
    return frame[[named[name] for name in wanted]] if set(wanted) <= named.keys() else frame


def _entries(table: dict[str, dict[str, marking.Ask]], values: Any) -> dict[str, str]:
    """The text of each entry, by its row's name. Where none is asked for, 0 or NaN may stand."""
    columns = sheet.columns(table)
    if isinstance(values, pd.DataFrame):
        values = _in_order(values, columns).to_numpy()
    rows = [np.ravel(row) for row in values]
    if len(rows) != len(table):
        raise ValueError(f"it has {len(rows)}")
    found: dict[str, str] = {}
    for (label, asks), row in zip(table.items(), rows, strict=True):
        given = dict(zip(asks if len(row) == len(asks) else columns, row, strict=False))
        spare = [x for column, x in given.items() if column not in asks] + list(row[len(given) :])
        if not asks.keys() <= given.keys() or any(not pd.isna(x) and x for x in spare):
            raise ValueError(f"its row for {label.replace('$', '')} does not fit")
        found |= {ask.name: "" if pd.isna(given[c]) else _text(given[c]) for c, ask in asks.items()}
    return found


def _reply(mark: Mark, text: str = "", where: str = "") -> str:
    """A mark in Markdown, with each line of any working beside its tick or cross."""
    paragraphs = [f"**{mark.verdict.capitalize()}.** {where} {literal(mark.hint)}"]
    if mark.reading:
        paragraphs.append(f"Read as ${mark.reading}$")
    typed = text.split("\n")
    lines = [f"{_SIGNS[state]} {n}: {literal(typed[n - 1])}" for n, state in mark.lines]
    return "\n\n".join([*paragraphs, "  \n".join(lines)])


def _show(markdown: str, **facts: Any) -> None:
    display({"text/markdown": markdown}, metadata={"ml_report": facts}, raw=True)


class Practice:
    """Marks answers to one problem. A path among its parameters starts from this folder.

    `questions` is the fingerprint of the questions that were handed out.
    """

    def __init__(self, notebook: str, questions: str = "", /, **parameters: Any) -> None:
        self.questions = questions
        self.verdicts: dict[tuple[str, str], str] = {}  # the latest, by part and row
        self.problems = []  # none, if it is an instructor's own notebook that was kept back
        if not notebook.endswith(".ipynb") or Path(notebook).is_file() or not questions:
            self.problems = inputs.parameterise(inputs.named([notebook]), parameters, Path())

    @cached_property
    def asks(self) -> dict[str, list[marking.Ask]]:
        done: list[Any] = []
        execution.execute(self.problems, "key", lambda _, notebook: done.append(notebook))
        if self.questions not in ("", sheet.fingerprint(*done)):
            raise InputError(
                "these are not the questions that were handed out: the data, the parameters or "
                "the version of ml-report have changed"
            )
        return marking.asked(solved(*done))

    def _mark(self, part: str, name: str, text: str) -> Mark:
        mark = _UNMARKED if text.strip() else Mark("blank")
        if self.problems:
            mark = marking.mark(self.asks[part], name, text)
        self.verdicts[part, name] = mark.verdict
        return mark

    def __call__(self, part: str, name: str, answer: object) -> None:
        """Show the verdict on an answer, a hint, and how the answer was read."""
        text = _text(answer)
        if self.problems and (ask := marking.row(self.asks[part], name)):
            name = ask.name
        reply = _reply(self._mark(part, name, text), text)
        _show(reply, kind="attempt", part=part, answers={name: text})

    def table(self, part: str, values: Any) -> None:
        """Mark a part's whole table, and point to its first entry that is not right."""
        table = sheet.table(self.asks[part])
        asks = [ask for row in table.values() for ask in row.values()]
        texts: dict[str, str] = {}
        try:
            texts = {ask.name: "" for ask in asks} if values is None else _entries(table, values)
        except (TypeError, ValueError) as cause:
            self.verdicts |= {(part, ask.name): "unreadable" for ask in asks}
            reply = _reply(Mark("unreadable", f"Give the {len(table)} rows shown above: {cause}."))
        else:
            marks = [(ask, self._mark(part, ask.name, texts[ask.name])) for ask in asks]
            faults = [(ask, mark) for ask, mark in marks if mark.verdict != "right"]
            reply = f"**Right.** All {len(asks)} entries are."
            if faults:
                ask, mark = faults[0]
                count = f"{len(asks) - len(faults)} of {len(asks)} entries are right."
                where = f"{count} The first that is not: {', '.join(ask.kind.cell or ())}."
                reply = _reply(mark, where=where if any(texts.values()) else "")
        _show(reply, kind="attempt", part=part, answers=texts)

    def tally(self, *parts: str) -> None:
        """Show what is right, wrong and open in these parts, or in all, and how to hand in."""
        verdicts: dict[tuple[str, str], str] = {}
        for part, asks in self.asks.items() if self.problems else ():
            if part in parts or not parts:
                verdicts |= {(part, ask.name): "blank" for ask in asks if not ask.kind.optional}
        verdicts |= {row: v for row, v in self.verdicts.items() if v != "blank" or row in verdicts}
        groups: dict[str, list[str]] = defaultdict(list, right=[], wrong=[], open=[])
        titles = {"blank": "open", "unreadable": "open", "manual": "for a person to mark"}
        for (part, name), verdict in verdicts.items():
            groups[titles.get(verdict, verdict)].append(f"{part} {name}")
        lines = []
        for title, rows in groups.items():
            listed = f": {literal(', '.join(rows))}" if rows and title != "right" else ""
            lines.append(f"- **{len(rows)} {title}**{listed}")
        advice = "To hand in, run every cell, save this notebook with its outputs, and send it."
        _show("\n".join([*lines, "", advice]), kind="text")
