"""A marked row and its points, and writing marks.csv, grades.csv and each student's feedback."""

import hashlib
import json
from collections import defaultdict
from dataclasses import dataclass

from helpers.check.verdicts import Mark
from helpers.classroom import roster, sheet
from helpers.classroom.returns import ADDED
from helpers.classroom.roster import Student
from helpers.readers.named_columns import Cells, Header

MARKS, GRADES = "marks.csv", "grades.csv"
AS_RETURNED = "{notebook} {part} {name}"
_ANSWERED = "student", "notebook", "part", "name", "answer"


@dataclass
class Row:
    """One row of marks.csv."""

    student: str
    cells: Cells  # as returned
    mark: Mark
    part: str = ""  # with its notebook, as in "3 3a"; empty if the row was never asked
    name: str = ""
    points: float = 0  # that it is worth
    most: float = 0  # that its whole part is worth
    title: str = ""  # of its part as the students saw it, if the edition has a label
    score: float | None = None
    comment: str = ""

    @property
    def label(self) -> str:
        return f"{self.part} {self.name}" if self.part else AS_RETURNED.format_map(self.cells)

    @property
    def earned(self) -> float:
        return self.points * (self.mark.verdict == "right") if self.score is None else self.score

    @property
    def waits(self) -> bool:
        undecided = self.mark.verdict in ("manual", "unreadable")
        return undecided and self.points > 0 and self.score is None

    @property
    def ref(self) -> str:
        """Names this student's very answer, in a way that no spreadsheet will reformat."""
        answer = [roster.folded(self.student), self.label, self.cells["answer"].split()]
        return "r" + hashlib.sha256(json.dumps(answer).encode()).hexdigest()[:12]


Marked = dict[Student, list[Row]]


def all_rows(marked: Marked) -> list[Row]:
    return [row for rows in marked.values() for row in rows]


def printable(line: str) -> str:
    """Text without the control characters that could rewrite a screen."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line)


def figure(points: float | None) -> str:
    return "" if points is None else f"{round(points, 4):.12g}"


def stamp(column: str, cell: str) -> str:
    """What `ref` notes of a score or comment as we write it, so that any edit to it shows."""
    if not cell:
        return ""
    digest = hashlib.sha256(" ".join(cell.split()).encode()).hexdigest()
    return f"-{column}{digest[:6]}"


def _marks(rows: list[Row], header: Header) -> bytes:
    columns = {name: name for name in _ANSWERED if name not in header} | header
    lines = [[*columns.values(), *ADDED]]
    for row in rows:
        returned = [
            row.student if name == "student" else row.cells.get(name, "") for name in columns
        ]
        judged = [row.mark.verdict, row.mark.hint, figure(row.points)]
        score = figure(row.score)
        ref = row.ref + stamp("score", score) + stamp("comment", row.comment)
        lines.append([*returned, *judged, score, row.comment, ref])
    return sheet.write(lines)


def _by_part(rows: list[Row]) -> dict[str, float]:
    """The points earned in each part. Scores cannot take a part past its own."""
    earned = defaultdict[str, float](float)
    for row in (row for row in rows if row.part):
        earned[row.part] = min(earned[row.part] + row.earned, row.most)
    return earned


def _grades(marked: Marked, parts: list[str]) -> bytes:
    added = [*parts, "total", "waiting"]
    kept = [name for name in next(iter(marked)).cells if name.lower() not in added]
    lines = [kept + added]
    for student, rows in marked.items():
        earned = dict.fromkeys(parts, 0.0) | _by_part(rows)
        figures = [*earned.values(), sum(earned.values()), sum(row.waits for row in rows)]
        lines.append([*map(student.cells.__getitem__, kept), *map(figure, figures)])
    return sheet.write(lines)


def _row_feedback(row: Row) -> list[str]:
    earned = "waiting for a person" if row.waits else figure(row.earned)
    label = f"{row.title} {row.name}" if row.title else row.label
    lines = [f"{label}: {row.mark.verdict} ({earned}, of {figure(row.points)})"]
    lines += [f"  > {line}" for line in row.cells["answer"].splitlines()]
    lines += [f"  {line}" for line in (row.mark.hint, *row.comment.splitlines()) if line]
    return lines


def _feedback(student: Student, rows: list[Row]) -> bytes:
    total, most = sum(_by_part(rows).values()), sum(row.points for row in rows)
    lines = [f"{student.name}: {figure(total)} of {figure(most)} points", *student.notes]
    for row in rows:
        if row.points or row.comment or row.cells["answer"]:
            lines += ["", *_row_feedback(row)]
    return "".join(f"{printable(line)}\n" for line in lines).encode()


def files(marked: Marked, header: Header, parts: list[str]) -> dict[str, bytes]:
    """The files by name. marks.csv keeps the columns of `header` as they were typed."""
    made = {MARKS: _marks(all_rows(marked), header), GRADES: _grades(marked, parts)}
    for student, rows in marked.items():
        made[f"feedback/{roster.file_name(student.name)}.txt"] = _feedback(student, rows)
    return made
