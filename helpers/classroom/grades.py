"""From marked rows to marks.csv, grades.csv and feedback, with the scores that a person gave."""

import csv
import hashlib
import json
import re
import shutil
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

from helpers.bundled import sha256
from helpers.check.verdicts import Mark
from helpers.classroom import edition, roster, sheet
from helpers.classroom.edition import Cells
from helpers.classroom.returns import ADDED
from helpers.classroom.roster import Student
from helpers.errors import InputError
from helpers.readers import files, parameters
from helpers.report.output import MARKS_LEDGER, Output, listed

MARKS, GRADES = "marks.csv", "grades.csv"
_AS_RETURNED = "{notebook} {part} {name}"
_LAPSED = "The answer has changed, so the score lapses: {student} " + _AS_RETURNED
_RESCORED = "The score goes from {was} to {score}: {student} " + _AS_RETURNED
_ANSWERED = "student", "notebook", "part", "name", "answer"
# The sentences of a hint that name no mistake. Its example differs from student to student.
_NO_MISTAKE = re.compile(r"Line \d|With |That is not the value|It is another|We took|The last line")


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
    score: float | None = None
    comment: str = ""

    @property
    def label(self) -> str:
        return f"{self.part} {self.name}" if self.part else _AS_RETURNED.format_map(self.cells)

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


def printable(line: str) -> str:
    """Text without the control characters that could rewrite a screen."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line)


def _number(points: float | None) -> str:
    return "" if points is None else f"{round(points, 4):.12g}"


def earlier(out: Output, scores: list[Path]) -> dict[str, Cells]:
    """Scores and comments by `ref`: those brought back before, then those in each of `scores`."""
    marks, rows = out.folder / MARKS, []
    if listed(out.folder / MARKS_LEDGER).get(marks):
        with marks.open(encoding="utf-8-sig", newline="") as file:
            rows = [row for row in csv.DictReader(file) if row.get("ref") and _is_scored(row)]
    elif marks.exists() and any(map(marks.samefile, scores)):
        out.adopted.add(marks)
    elif marks.exists():
        raise InputError(f"{marks} was edited; pass --scores {marks} to keep that, or move it")
    out.require_free("", [MARKS, GRADES])
    for path in scores:
        _, lines = edition.table(path, files.rows(path)[0], "score")
        rows += [row | {"line": f"{path}, line {at}"} for at, row in lines.items()]
    found = defaultdict[str, Cells](lambda: Cells(str))
    for row in filter(_is_scored, rows):
        cells = Cells(str, {name: sheet.as_typed(cell) for name, cell in row.items() if cell})
        kept = found[cells["ref"] or Row(cells["student"], cells, Mark("")).ref]
        if kept["score"] and cells.get("score", kept["score"]).replace(",", ".") != kept["score"]:
            cells["was"] = kept["score"]
        kept |= {name: cell for name, cell in cells.items() if cell}
    return found


def require_returns(given: dict[str, Cells], missing: list[Student]) -> None:
    """Refuse to drop a person's scores just because a return was left out of this marking."""
    scored = {cells["student"] for cells in given.values() if cells["answer"]}
    for student in missing:
        if student.name in scored:
            advice = "give --check all the returns, and not only the new ones"
            raise InputError(printable(f"{student.name} has scores, but no return; {advice}"))


def _is_scored(row: dict[str, str]) -> bool:
    return bool(row["score"] or row["comment"])


def _bring_back(rows: list[Row], given: dict[str, Cells]) -> list[Cells]:
    """Put each score on its row, and return those whose answer is no longer there."""
    lapsed = dict(given)
    for row in rows if given else []:
        if cells := lapsed.pop(row.ref, None):
            row.comment = cells["comment"]
            if score := cells["score"].replace(",", "."):
                most = max(row.most, round(row.most, 4))  # as marks.csv shows it
                with edition.within(cells["line"] or MARKS):
                    row.score = float(parameters.number("score", score, 0, most))
    return list(lapsed.values())


def _marks(rows: list[Row], header: dict[str, str]) -> bytes:
    columns = {name: name for name in _ANSWERED if name not in header} | header
    lines = [[*columns.values(), *ADDED]]
    for row in rows:
        returned = [
            row.student if name == "student" else row.cells.get(name, "") for name in columns
        ]
        judged = [row.mark.verdict, row.mark.hint, _number(row.points)]
        lines.append([*returned, *judged, _number(row.score), row.comment, row.ref])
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
        lines.append([*map(student.cells.__getitem__, kept), *map(_number, figures)])
    return sheet.write(lines)


def _feedback(student: Student, rows: list[Row]) -> bytes:
    total, most = sum(_by_part(rows).values()), sum(row.points for row in rows)
    lines = [f"{student.name}: {_number(total)} of {_number(most)} points", *student.notes]
    for row in (row for row in rows if row.points or row.comment or row.cells["answer"]):
        earned = "waiting for a person" if row.waits else _number(row.earned)
        lines += ["", f"{row.label}: {row.mark.verdict} ({earned}, of {_number(row.points)})"]
        lines += [f"  > {line}" for line in row.cells["answer"].splitlines()]
        lines += [f"  {line}" for line in (row.mark.hint, *row.comment.splitlines()) if line]
    return "".join(f"{printable(line)}\n" for line in lines).encode()


def write(
    out: Output, marked: Marked, header: dict[str, str], parts: list[str], given: dict[str, Cells]
) -> list[str]:
    """Add all the files to `out`, and return notes on the scores that could not be kept."""
    rows = [row for own in marked.values() for row in own]
    lapsed = _bring_back(rows, given)
    notes = [_LAPSED.format_map(cells) for cells in lapsed]
    notes += [_RESCORED.format_map(cells) for cells in given.values() if cells["was"]]
    if (marks := out.folder / MARKS).exists() and (notes or out.adopted):
        copy = shutil.copyfile(marks, marks.with_stem(f"marks-before-{sha256(marks)[:8]}"))
        notes.append(f"The marks as they were are kept in {copy}")
    texts = {f"feedback/{roster.file_name(s.name)}.txt": _feedback(s, marked[s]) for s in marked}
    out.add("", {MARKS: _marks(rows, header), GRADES: _grades(marked, parts)} | texts)
    return notes


def _hardest(rows: list[Row]) -> list[str]:
    """The parts in which the greatest share of the points went to wrong answers."""
    parts, shares = defaultdict(list), Counter[str]()
    for row in rows:
        if row.points and row.mark.verdict in ("right", "wrong"):
            parts[row.part].append(row)
    lines = {}
    for part, own in parts.items():
        wrong = [row for row in own if row.mark.verdict == "wrong"]
        sentences = (s for row in wrong for s in re.split(r"(?<=[.?]) ", row.mark.hint))
        mistakes = Counter(each for each in sentences if not _NO_MISTAKE.match(each))
        commonest = [f" Commonest ({count}): {hint}" for hint, count in mistakes.most_common(1)]
        if wrong:
            shares[part] = round(100 * len(wrong) / len(own))
            lines[part] = f"Hard: {part}, {shares[part]}% wrong." + "".join(commonest)
    return [lines[part] for part, _ in shares.most_common(3)]


def summarise(marked: Marked, notes: list[str]) -> None:
    """Print every verdict for one student, or a tally for each of several, then what is left."""
    rows, lines = [row for own in marked.values() for row in own], []
    for row in rows if len(marked) == 1 else []:
        if row.mark.verdict != "blank":
            lines.append(f"{row.label}: {row.mark.verdict}. {row.mark.hint}".strip())
    for student, own in marked.items():
        verdicts = Counter(row.mark.verdict for row in own).most_common()
        tally = ", ".join(f"{count} {verdict}" for verdict, count in verdicts) or "no answers"
        lines.append(f"{student.name if len(marked) > 1 else 'In all'}: {tally}")
    lines += ["", *(f"{each.name}: {note}" for each in marked for note in each.notes), *notes]
    if waiting := Counter(row.label for row in rows if row.waits):
        most = ", ".join(f"{count} in {label}" for label, count in waiting.most_common(3))
        lines.append(f"Rows waiting for a person: {waiting.total()}, with {most}")
    if len(marked) > 1:
        lines += _hardest(rows)
    print(*map(printable, lines), sep="\n")
