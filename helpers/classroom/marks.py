"""Marking a sheet of answers, for one student or a class."""

import csv
import io
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache, partial
from pathlib import Path

from nbformat import NotebookNode

from helpers.check import marking
from helpers.classroom import edition
from helpers.errors import InputError
from helpers.report import execution, inputs, output
from helpers.report.inputs import Problem
from helpers.show.recorded import solved

MARKS = "marks.csv"
LEDGER = ".ml-report-marks.sha256"  # its own, so that marking and building leave each other alone

# What a spreadsheet would turn into a formula or a date, unless an apostrophe comes first.
_NOT_TEXT = r"[-=+@]|\d+[-/:][-/:\d]+$"

Row = defaultdict[str, str]  # by column, in lower case


def sheet(rows: Iterable[list[str]]) -> bytes:
    """A CSV file whose cells stay as typed in a spreadsheet, Greek letters included."""
    text = io.StringIO()
    csv.writer(text).writerows([re.sub(f"^(?={_NOT_TEXT})", "'", c) for c in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _problem(row: Row, problems: list[Problem]) -> Problem:
    """The problem that a row answers. A row can only choose among these, never name a file."""
    fitting = [each for each in problems if each.variant.casefold() == row["variant"].casefold()]
    if not fitting:
        cause = "--variants has no" if problems[0].variant else "--variants is needed for the"
        raise InputError(f"{cause} variant '{row['variant']}'")
    for problem in fitting:
        names = problem.path.stem, problem.path.name, inputs.number(problem.path.stem)
        if row["notebook"].removesuffix(".0").lstrip("0") in (name.lstrip("0") for name in names):
            return problem
    raise InputError(f"there is no notebook '{row['notebook']}' among these problems")


def _show(rows: list[Row]) -> None:
    """Every verdict for one student, or a tally for each of several."""
    students = defaultdict(list)
    for row in rows:
        students[row["student"]].append(row["verdict"])
    lines = [
        " ".join(f"{r['notebook']} {r['part']} {r['name']}: {r['verdict']}. {r['hint']}".split())
        for r in rows
        if len(students) == 1 and r["verdict"] != "blank"
    ]
    for student, verdicts in students.items():
        tally = ", ".join(f"{n} {verdict}" for verdict, n in Counter(verdicts).most_common())
        lines.append(f"{student or 'No name' if len(students) > 1 else 'In all'}: {tally}")
    causes = Counter(row["hint"] for row in rows if row["verdict"] == "unreadable")
    if len(students) > 1:
        lines += [f"Unreadable in {n} of the rows: {cause}" for cause, n in causes.most_common(3)]
    for line in lines:  # a control character could rewrite the screen
        print("".join(c if c.isprintable() else ascii(c)[1:-1] for c in line))


def check(path: Path, problems: list[Problem], folder: Path) -> None:
    """Mark the answers in `path`, print the verdicts, and write them in `folder`."""
    csv.field_size_limit(10**8)  # so that an endless answer spoils only its own row
    header, lines = edition.table(path, ["notebook", "part", "answer"])
    rows, waiting = [], defaultdict(list)
    for cells in lines.values():
        typed = (re.sub(f"^'(?={_NOT_TEXT})", "", cell) for cell in cells)
        rows.append(row := Row(str, zip(map(str.lower, header), typed, strict=False)))
        row.update(verdict="blank", hint="")
        try:
            if any(cells[len(header) :]):
                raise InputError("the row has too many cells; put an answer with a comma in quotes")
            if row["answer"]:  # or a blank sheet would run every notebook
                waiting[_problem(row, problems)].append(row)
        except InputError as error:
            row.update(verdict="unreadable", hint=str(error))

    def take(problem: Problem, notebook: NotebookNode) -> None:
        asks = problem.chosen(marking.asked(solved(notebook)))
        markers = {part.lower(): cache(partial(marking.mark, asks[part])) for part in asks}
        for row in waiting[problem]:
            if marker := markers.get(re.sub(r"[()\s]", "", row["part"].lower())):
                mark = marker(row["name"], row["answer"])
                row.update(verdict=mark.verdict, hint=mark.hint)
            else:
                row.update(verdict="unreadable", hint=f"the parts asked are {', '.join(asks)}")

    kept = [i for i, name in enumerate(header) if name.lower() not in ("verdict", "hint")]
    with output.writing(folder, LEDGER) as out:
        out.require_free("", [MARKS])
        execution.execute(list(waiting), "key", take)
        marked = [[header[i] for i in kept] + ["verdict", "hint"]]
        for cells, row in zip(lines.values(), rows, strict=True):
            marked.append([cells[i] for i in kept] + [row["verdict"], row["hint"]])
        out.add("", {MARKS: sheet(marked)})
    _show(rows)
    print(f"Wrote {folder / MARKS}")
