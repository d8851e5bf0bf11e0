"""The scores and comments that people type into marks.csv, kept from one marking to the next.

They are stored in a file of their own, since marks.csv may be saved over from an older copy.
"""

import csv
import json
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from helpers.bundled import sha256
from helpers.check.verdicts import Mark
from helpers.classroom import sheet
from helpers.classroom.grades import AS_RETURNED, MARKS, Row, figure, printable, stamp
from helpers.classroom.roster import Student
from helpers.errors import InputError, within
from helpers.readers import files, named_columns, parameters
from helpers.readers.named_columns import Cells
from helpers.report.output import KEPT_SCORES, MARKS_LEDGER, Output, listed

_GIVEN = "student", "notebook", "part", "name", "verdict", "score", "comment"
_COLUMNS = *_GIVEN, "points", "lapsed", "ref", "seen"


def _who(cells: Cells) -> str:
    return f"{cells['student']} {AS_RETURNED.format_map(cells)}"


def _as_typed(row: dict[str, str]) -> Cells:
    return Cells(str, {name: sheet.as_typed(cell.strip()) for name, cell in row.items()})


def _answer(cells: Cells) -> str:
    """The `ref` of the answer that a row of marks is about, without its stamps."""
    if cells["ref"]:
        return cells["ref"].partition("-")[0]
    if "answer" not in cells:
        raise InputError("a score needs the column ref, as marks.csv has it")
    return Row(cells["student"], cells, Mark("")).ref


def _stamp_written(cells: Cells, column: str) -> str:
    """The stamp that a score or comment had when we wrote this row. An empty cell has none."""
    found = re.search(rf"-{column}\w+", cells["ref"])
    return found[0] if found else ""


def _notice_edit(kept: Cells, cells: Cells, column: str, copy: str) -> bool:
    """Whether a cell has changed since we last saw this `copy` of it, or else since we wrote it.

    If so, `kept` remembers that this copy has now been seen with it.
    """
    seen = json.loads(kept["seen"] or "{}")
    key, now = f"{copy} {column} {cells['ref']}", stamp(column, cells[column])
    before = seen.get(key, _stamp_written(cells, column))
    if now != before and copy:
        kept["seen"] = json.dumps(seen | {key: now})
    return now != before


def _rows(path: Path) -> Iterator[tuple[str, Cells]]:
    """Each row of a copy of marks.csv, with its place. A workbook may have them on many sheets."""
    sheets = files.sheets(path)
    for name, rows in named_columns.having(sheets, "score").items():
        place = f"{path}, sheet {name}" if len(sheets) > 1 else str(path)
        for line, row in named_columns.from_rows(path, rows, "score")[1].items():
            yield f"{place}, line {line}", _as_typed(row)


def _own_file(path: Path) -> Iterator[Cells]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        yield from map(_as_typed, csv.DictReader(file))


def _adopt(marks: Path, out: Output, paths: list[Path]) -> None:
    """An edited marks.csv may be replaced only if its scores are being brought in."""
    if not any(map(marks.samefile, paths)):
        raise InputError(f"{marks} was edited; pass --scores {marks} to keep that, or move it")
    out.adopted.add(marks)


def _as_we_write(score: str) -> str:
    """A score in one spelling, however it was saved. Only its row can say if it is in range."""
    if not score:
        return ""
    return figure(float(parameters.number("score", score.replace(",", "."), -(10**6), 10**6)))


def _is_filled(cells: Cells) -> bool:
    return bool(cells["score"] or cells["comment"])


def _is_in_force(cells: Cells) -> bool:
    return _is_filled(cells) and not cells["lapsed"]


class Scores:
    """All that people have given in one folder. `notes` tells them what has changed."""

    def __init__(self, out: Output, paths: list[Path]) -> None:
        """Those that the folder has kept, and then those in each of these copies of marks.csv."""
        self.kept: dict[str, Cells] = {}  # by the `ref` of the answer
        self.notes: list[str] = []
        self._open(out, paths)
        for path in paths:
            # The folder's own file is a new copy after every marking, so it is not remembered.
            is_own = path.resolve() == (out.folder / MARKS).resolve()
            copy = "" if is_own else str(path.resolve())
            for place, cells in _rows(path):
                with within(place):
                    self._take(cells, copy, place)

    def _open(self, out: Output, paths: list[Path]) -> None:
        """Take what the last marking left in the folder."""
        as_written = listed(out.folder / MARKS_LEDGER)
        kept, marks = out.folder / KEPT_SCORES, out.folder / MARKS
        if marks.exists() and not as_written.get(marks):
            _adopt(marks, out, paths)
        if as_written.get(kept):
            self.kept = {cells["ref"]: cells for cells in _own_file(kept)}
        elif as_written.get(marks):  # it has them too, but for any that have lapsed
            for cells in _own_file(marks):
                self._take(cells, copy="", place="")

    def copy_edited_marks(self, out: Output) -> None:
        """Keep a copy of a marks.csv that is about to go, for whatever else was typed into it."""
        for marks in out.adopted:
            copy = shutil.copyfile(marks, marks.with_stem(f"marks-before-{sha256(marks)[:8]}"))
            self.notes.append(f"The marks as they were are kept in {copy}")

    def _take(self, cells: Cells, copy: str, place: str) -> None:
        """Take one row of marks, which is at `place` in the file `copy`."""
        columns = [column for column in ("score", "comment") if column in cells]
        cells["score"] = _as_we_write(cells["score"])
        if _is_filled(cells):
            ref = _answer(cells)
            first = Cells(str, {name: cells[name] for name in _GIVEN}, ref=ref, place=place)
            kept = self.kept.setdefault(ref, first)
        elif cells["ref"] and _answer(cells) in self.kept:  # its cells may have been emptied
            kept = self.kept[_answer(cells)]
        else:
            return
        for column in columns:
            self._merge(kept, cells, column, copy, place)

    def _merge(self, kept: Cells, cells: Cells, column: str, copy: str, place: str) -> None:
        """An edited cell replaces what was kept. An untouched one never undoes newer work."""
        old, typed = kept[column], cells[column]
        if typed:
            kept["lapsed"] = ""  # so that whoever gave it is told, if it does not count
        if _notice_edit(kept, cells, column, copy):
            kept |= {column: typed, "place": place}
            if old not in ("", typed):
                self.notes.append(f"The {column} goes from “{old}” to “{typed}”: {_who(kept)}")
        elif typed and typed.split() != old.split():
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
        score, points = cells["score"], figure(row.points)
        if score and cells["place"]:  # it has just been typed
            with within(cells["place"]):
                parameters.number("score", score, 0, round(row.most, 4))
        if score:
            row.score = row.points if score == points else float(score)  # 0.3333 may be a third
        if score and cells["points"] not in ("", points):
            self.notes.append(
                f"The row is now worth {points}, and keeps its {score}: {_who(cells)}"
            )
        row.comment = cells["comment"]
        cells |= {"verdict": row.mark.verdict, "points": points, "lapsed": ""}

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
