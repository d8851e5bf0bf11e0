"""The format of an answer sheet: a CSV file whose rows name the questions that they answer."""

import csv
import hashlib
import io
import json
import re
from collections.abc import Iterable
from os.path import expanduser
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from helpers.bundled import NOTEBOOKS
from helpers.cells import QUESTION, tags
from helpers.check.marking import Ask
from helpers.report import inputs
from helpers.show.recorded import facts, paths_read

NAME = "my_answers.csv"
COLUMNS = ["variant", "questions", "notebook", "part", "name", "answer"]

# What a spreadsheet would turn into a formula or a date, unless an apostrophe comes first.
# The page's JavaScript reads this pattern too.
NOT_TEXT = r"'*\s*(?:[-=+@]|[0-9]+[-/:][-/:0-9]+\s*$)"


def write(rows: Iterable[list[str]]) -> bytes:
    """A CSV file whose cells stay as typed in a spreadsheet, Greek letters included."""
    text = io.StringIO()
    for row in rows:
        csv.writer(text).writerow(re.sub(f"^(?={NOT_TEXT})", "'", cell) for cell in row)
    return text.getvalue().encode("utf-8-sig")


def as_typed(cell: str) -> str:
    """A cell without the apostrophe that `write` gave it."""
    return re.sub(f"^'(?={NOT_TEXT})", "", cell)


def notebook_name(problem: inputs.Problem) -> str:
    """What a sheet calls a problem: 4 if it is bundled, and else its file's name."""
    stem = problem.path.stem
    return inputs.number(stem) if problem.path.parent == NOTEBOOKS else stem


def table(asks: Iterable[Ask]) -> dict[str, dict[str, Ask]]:
    """The rows of a part that are entries of a table, by their row and then their column in it."""
    found: dict[str, dict[str, Ask]] = {}
    for ask in asks:
        if ask.kind.cell:
            row, column = ask.kind.cell
            found.setdefault(row, {})[column] = ask
    return found


def columns(table: dict[str, dict[str, Ask]]) -> list[str]:
    return list(dict.fromkeys(column for row in table.values() for column in row))


def data_parameters(executed: NotebookNode) -> dict[str, Path]:
    """The parameters that name one of the user's data files or, if none does, their folder."""
    paths = {}
    for name, value in executed.metadata.ml_report["parameters"].items():
        if value and isinstance(value, str):
            paths[name] = Path(expanduser(value))  # noqa: PTH111, as Path's would raise on "~x"

    def naming(places: list[Path]) -> dict[str, Path]:
        return {name: path for name, path in paths.items() if path in places}

    files = paths_read(executed)
    return naming(files) or naming([file.parent for file in files])


def fingerprint(executed: NotebookNode) -> str:
    """A short name for a problem's questions, from their words, parameters and data.

    It is the same wherever the files are, and for any view, label or choice of parts. It starts
    with a letter, so that no spreadsheet takes it for a number.
    """
    words: list[str] = []
    checksums: dict[str, str] = {}
    for cell in (cell for cell in executed.cells if QUESTION in tags(cell)):
        if cell.cell_type == "markdown":
            words += cell.source.split()
        for output in cell.get("outputs", []):
            checksums |= facts(output).get("files", {})
            if facts(output).get("kind") == "question":
                words += output.data["text/markdown"].split()
    parameters: dict[str, Any] = dict(executed.metadata.ml_report["parameters"])
    for name, path in data_parameters(executed).items():
        parameters[name] = checksums.get(path.name)
    asked = json.dumps([words, parameters, sorted(checksums.values())], sort_keys=True)
    return "q" + hashlib.sha256(asked.encode()).hexdigest()[:8]
