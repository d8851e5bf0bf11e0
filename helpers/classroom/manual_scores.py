"""The scores and comments that a person types into marks.csv, kept from one marking to the next."""

import csv
import shutil
from pathlib import Path

from helpers.bundled import sha256
from helpers.check.verdicts import Mark
from helpers.classroom import sheet
from helpers.classroom.grades import AS_RETURNED, MARKS, Row, printable
from helpers.classroom.roster import Student
from helpers.errors import InputError, within
from helpers.readers import named_columns, parameters
from helpers.readers.named_columns import Cells
from helpers.report.output import MARKS_LEDGER, Output, listed

_LAPSED = "The answer has changed, so the score lapses: {student} " + AS_RETURNED
_RESCORED = "The score goes from {was} to {score}: {student} " + AS_RETURNED

# Rows of marks.csv by their `ref`. Each also has the "line" that it was read from and, if its score
# replaces another, what that "was".
Scores = dict[str, Cells]


def _last_marking(out: Output, paths: list[Path]) -> list[dict[str, str]]:
    """The rows of the folder's marks.csv if we wrote it so. If edited, it must be in `paths`."""
    marks = out.folder / MARKS
    if listed(out.folder / MARKS_LEDGER).get(marks):
        with marks.open(encoding="utf-8-sig", newline="") as file:
            return [row for row in csv.DictReader(file) if row.get("ref")]
    if marks.exists():
        if not any(map(marks.samefile, paths)):
            raise InputError(f"{marks} was edited; pass --scores {marks} to keep that, or move it")
        out.adopted.add(marks)
    return []


def _add(scores: Scores, row: dict[str, str], line: str) -> None:
    """Note a row's score and comment, if it has any, in place of earlier ones for that answer."""
    if not (row["score"] or row["comment"]):
        return
    filled = {name: sheet.as_typed(cell) for name, cell in row.items() if cell}
    if "score" in filled:
        filled["score"] = filled["score"].replace(",", ".")
    cells = Cells(str, filled)
    ref = cells["ref"] or Row(cells["student"], cells, Mark("")).ref
    kept = scores.setdefault(ref, Cells(str))
    if kept["score"] and cells["score"] not in ("", kept["score"]):
        kept["was"] = kept["score"]
    kept |= filled | {"line": line}


def read(out: Output, paths: list[Path]) -> Scores:
    """The scores that the last marking kept, then those in each of these files."""
    scores: Scores = {}
    for row in _last_marking(out, paths):
        _add(scores, row, MARKS)
    for path in paths:
        _, rows = named_columns.read(path, "score")
        for line, row in rows.items():
            _add(scores, row, f"{path}, line {line}")
    return scores


def require_returns(given: Scores, missing: list[Student]) -> None:
    """Refuse to drop a person's scores just because a return was left out of this marking."""
    scored = {cells["student"] for cells in given.values() if cells["answer"]}
    for student in missing:
        if student.name in scored:
            advice = "give --check all the returns, and not only the new ones"
            raise InputError(printable(f"{student.name} has scores, but no return; {advice}"))


def _give(row: Row, cells: Cells) -> None:
    row.comment = cells["comment"]
    if cells["score"]:
        most = max(row.most, round(row.most, 4))  # as marks.csv shows it
        with within(cells["line"]):
            row.score = float(parameters.number("score", cells["score"], 0, most))


def bring_back(out: Output, rows: list[Row], given: Scores) -> list[str]:
    """Put each score on its row, and return notes on those that lapse or were replaced."""
    lapsed = dict(given)
    for row in rows:
        if lapsed and row.ref in lapsed:
            _give(row, lapsed.pop(row.ref))
    notes = [_LAPSED.format_map(cells) for cells in lapsed.values()]
    notes += [_RESCORED.format_map(cells) for cells in given.values() if cells["was"]]
    marks = out.folder / MARKS
    if marks.exists() and (notes or out.adopted):
        copy = shutil.copyfile(marks, marks.with_stem(f"marks-before-{sha256(marks)[:8]}"))
        notes.append(f"The marks as they were are kept in {copy}")
    return notes
