"""The scores and comments that people type into marks.csv, kept from one marking to the next.

They are stored in a file of their own, since marks.csv may be saved over from an older copy.
"""

import csv
import shutil
from collections.abc import Iterator
from pathlib import Path

from helpers.bundled import sha256
from helpers.check.verdicts import Mark
from helpers.classroom import sheet
from helpers.classroom.grades import AS_RETURNED, MARKS, Row, figure, printable, stamp
from helpers.classroom.roster import Student
from helpers.errors import InputError, within
from helpers.readers import named_columns, parameters
from helpers.readers.named_columns import Cells
from helpers.report.output import KEPT_SCORES, MARKS_LEDGER, Output, listed

_ABOUT = "student", "notebook", "part", "name", "verdict"
_COLUMNS = *_ABOUT, "points", "score", "comment", "lapsed", "ref"


def _who(cells: Cells) -> str:
    return f"{cells['student']} {AS_RETURNED.format_map(cells)}"


def _as_typed(row: dict[str, str]) -> Cells:
    return Cells(str, {name: sheet.as_typed(cell) for name, cell in row.items()})


def _answer(cells: Cells) -> str:
    """The `ref` of the answer that a row of marks is about, without its stamps."""
    if cells["ref"]:
        return cells["ref"].partition("-")[0]
    if "answer" not in cells:
        raise InputError("a score needs the column ref, as marks.csv has it")
    return Row(cells["student"], cells, Mark("")).ref


def _was_edited(cells: Cells, column: str) -> bool:
    """Whether a score or comment no longer has the stamp that we put in `ref` as we wrote it."""
    if cells[column]:
        return stamp(column, cells[column]) not in cells["ref"]
    return f"-{column}" in cells["ref"]  # it was emptied


def _own_file(path: Path) -> Iterator[Cells]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        yield from map(_as_typed, csv.DictReader(file))


def _adopt(marks: Path, out: Output, paths: list[Path]) -> None:
    """An edited marks.csv may be replaced only if its scores are being brought in."""
    if not any(map(marks.samefile, paths)):
        raise InputError(f"{marks} was edited; pass --scores {marks} to keep that, or move it")
    out.adopted.add(marks)


def _is_in_force(cells: Cells) -> bool:
    return bool(cells["score"] or cells["comment"]) and not cells["lapsed"]


class Scores:
    """All that people have given in one folder. `notes` tells them what has changed."""

    def __init__(self, out: Output, paths: list[Path]) -> None:
        """Those that the folder has kept, and then those in each of these copies of marks.csv."""
        self.kept: dict[str, Cells] = {}  # by the `ref` of the answer
        self.notes: list[str] = []
        ours = listed(out.folder / MARKS_LEDGER)
        marks = out.folder / MARKS
        if ours.get(out.folder / KEPT_SCORES):
            self.kept = {cells["ref"]: cells for cells in _own_file(out.folder / KEPT_SCORES)}
        elif ours.get(marks):  # it has them too, but for any that have lapsed
            for cells in _own_file(marks):
                self._take(cells, MARKS)
        if marks.exists() and not ours.get(marks):
            _adopt(marks, out, paths)
        for path in paths:
            _, rows = named_columns.read(path, "score")
            for line, row in rows.items():
                with within(place := f"{path}, line {line}"):
                    self._take(_as_typed(row), place)

    def copy_edited_marks(self, out: Output) -> None:
        """Keep a copy of a marks.csv that is about to go, for whatever else was typed into it."""
        for marks in out.adopted:
            copy = shutil.copyfile(marks, marks.with_stem(f"marks-before-{sha256(marks)[:8]}"))
            self.notes.append(f"The marks as they were are kept in {copy}")

    def _take(self, cells: Cells, place: str) -> None:
        """Take the score and the comment of one row of marks, which was read at `place`."""
        if cells["score"]:
            score = parameters.number("score", cells["score"].replace(",", "."), 0, 10**6)
            cells["score"] = figure(float(score))  # as we write it, however it was saved
        given = [name for name in ("score", "comment") if cells[name] or _was_edited(cells, name)]
        if not given:
            return
        ref = _answer(cells)
        if ref in self.kept:
            for column in given:
                self._merge(self.kept[ref], cells, column, place)
        else:
            first = {name: cells[name] for name in (*_ABOUT, *given)}
            self.kept[ref] = Cells(str, first, ref=ref, place=place)

    def _merge(self, kept: Cells, cells: Cells, column: str, place: str) -> None:
        """An edited cell replaces what was kept. An untouched one never undoes newer work."""
        old, typed = kept[column], cells[column]
        if _was_edited(cells, column):
            kept |= {column: typed, "place": place}
            if old not in ("", typed):
                self.notes.append(f"The {column} goes from “{old}” to “{typed}”: {_who(kept)}")
        elif old.split() != typed.split():
            self.notes.append(f"The {column} stays “{old}”, as {place} is older: {_who(kept)}")

    def require_returns(self, missing: list[Student]) -> None:
        """Refuse to grade a student as absent just because a return was left out or damaged."""
        in_force = filter(_is_in_force, self.kept.values())
        scored = {cells["student"] for cells in in_force if cells["verdict"] != "blank"}
        for student in missing:
            if student.name in scored:
                advice = "give --check all the returns, whole, and not only the new ones"
                raise InputError(printable(f"{student.name} has scores, but no return; {advice}"))

    def _give(self, row: Row, cells: Cells) -> None:
        row.comment = cells["comment"]
        if cells["score"]:
            most = max(row.most, round(row.most, 4))  # as marks.csv shows it
            with within(cells["place"] or _who(cells)):
                row.score = float(parameters.number("score", cells["score"], 0, most))
            if cells["points"] not in ("", figure(row.points)):
                worth = f"is now worth {figure(row.points)}, and keeps its score of {row.score:g}"
                self.notes.append(f"The row {worth}: {_who(cells)}")
        cells |= {"verdict": row.mark.verdict, "points": figure(row.points), "lapsed": ""}

    def bring_back(self, rows: list[Row]) -> None:
        """Put each score on its row. One whose answer is not there lapses, until it is again."""
        by_answer = {row.ref: row for row in rows} if self.kept else {}
        for ref, cells in self.kept.items():
            row = by_answer.get(ref)
            if row and (row.part or cells["score"] in ("", "0")):  # a stray row has no points
                self._give(row, cells)
            elif _is_in_force(cells):
                cells["lapsed"] = "yes"
                self.notes.append(
                    f"That answer is not here now, so its score lapses: {_who(cells)}"
                )

    def files(self) -> dict[str, bytes]:
        """What the folder keeps for the next marking."""
        rows = [[cells[name] for name in _COLUMNS] for cells in self.kept.values()]
        return {KEPT_SCORES: sheet.write([list(_COLUMNS), *rows])} if rows else {}
