"""The calls of a practice notebook.

Each records the text that it was given in its output, so that a saved notebook can be marked
without being run.
"""

import re
from collections import defaultdict
from functools import cached_property
from itertools import zip_longest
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
_GROUPS = {"blank": "open", "unreadable": "open", "manual": "for a person to mark"}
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


def _row(asks: dict[str, marking.Ask], columns: list[str], row: Any) -> dict[str, str] | None:
    """The text of each entry that a row asks for, by its name, or None if the values do not fit.

    They are just those entries, or else a whole row with 0 or NaN wherever none is asked for.
    """
    names = list(asks) if len(row) == len(asks) else columns
    texts = {}
    for column, value in zip_longest(names[: len(row)], row):
        if column in asks:
            texts[asks[column].name] = "" if pd.isna(value) else _text(value)
        elif not pd.isna(value) and value:
            return None
    return texts if len(texts) == len(asks) else None


def _entries(table: dict[str, dict[str, marking.Ask]], values: Any) -> dict[str, str]:
    """The text of each entry of a table, by its name, from an array, a frame or a list of rows."""
    columns = sheet.columns(table)
    if isinstance(values, pd.DataFrame):
        values = _in_order(values, columns).to_numpy()
    rows = [np.ravel(row) for row in values]
    if len(rows) != len(table):
        raise ValueError(f"it has {len(rows)}")
    entries: dict[str, str] = {}
    for label, row in zip(table, rows, strict=True):
        texts = _row(table[label], columns, row)
        if texts is None:
            raise ValueError(f"its row for {label.replace('$', '')} does not fit")
        entries |= texts
    return entries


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

    def _table_reply(self, part: str, asks: list[marking.Ask], texts: dict[str, str]) -> str:
        """Mark every entry, and point to the first that is not right."""
        faults = []
        for ask in asks:
            mark = self._mark(part, ask.name, texts[ask.name])
            if mark.verdict != "right":
                faults.append((ask.kind.cell or (), mark))
        if not faults:
            return f"**Right.** All {len(asks)} entries are."
        cell, mark = faults[0]
        if not any(texts.values()):
            return _reply(mark)
        count = f"{len(asks) - len(faults)} of {len(asks)} entries are right."
        return _reply(mark, where=f"{count} The first that is not: {', '.join(cell)}.")

    def table(self, part: str, values: Any) -> None:
        """Mark a part's whole table, given as an array, a DataFrame or a list of rows."""
        table = sheet.table(self.asks[part])
        asks = [ask for row in table.values() for ask in row.values()]
        try:
            texts = {ask.name: "" for ask in asks} if values is None else _entries(table, values)
        except (TypeError, ValueError) as cause:
            self.verdicts |= {(part, ask.name): "unreadable" for ask in asks}
            reply = _reply(Mark("unreadable", f"Give the {len(table)} rows shown above: {cause}."))
            _show(reply, kind="attempt", part=part, answers={})
            return
        _show(self._table_reply(part, asks, texts), kind="attempt", part=part, answers=texts)

    def _standing(self, parts: tuple[str, ...]) -> dict[tuple[str, str], str]:
        """The verdict on each row that these parts require, and on any other that was answered."""
        standing: dict[tuple[str, str], str] = {}
        if self.problems:
            for part, asks in self.asks.items():
                if part in parts or not parts:
                    standing |= {(part, ask.name): "blank" for ask in asks if not ask.kind.optional}
        answered = {row: verdict for row, verdict in self.verdicts.items() if verdict != "blank"}
        return standing | answered

    def tally(self, *parts: str) -> None:
        """Show what is right, wrong and open in these parts, or in all, and how to hand in."""
        groups: dict[str, list[str]] = defaultdict(list, right=[], wrong=[], open=[])
        for (part, name), verdict in self._standing(parts).items():
            groups[_GROUPS.get(verdict, verdict)].append(f"{part} {name}")
        lines = []
        for title, rows in groups.items():
            listed = f": {literal(', '.join(rows))}" if rows and title != "right" else ""
            lines.append(f"- **{len(rows)} {title}**{listed}")
        advice = "To hand in, run every cell, save this notebook with its outputs, and send it."
        _show("\n".join([*lines, "", advice]), kind="text")
