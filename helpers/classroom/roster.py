"""The class list, and the questions that each student on it is set."""

import hashlib
import re
import unicodedata
from contextlib import chdir
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random
from typing import Any

from helpers.check import notation
from helpers.classroom import sheet
from helpers.classroom.variants import FOLDER, Variants
from helpers.errors import InputError, within
from helpers.readers import named_columns
from helpers.readers.named_columns import Cells, Header
from helpers.report import inputs, own_notation
from helpers.report.inputs import Problem

MOST_TRIES = 2000
_NO_STUDENT = "points possible"  # the row under the header in a gradebook from Canvas


@dataclass(eq=False)
class Student:
    name: str
    cells: dict[str, str]  # what grades.csv starts with, by column
    variant: str = ""
    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # on their returns

    def has(self, variant: str) -> bool:
        """Whether a row with this `variant` can be from the sheet that this student was given."""
        folders = (problem.variant.casefold() for problem in self.problems)
        return variant.casefold() in ("", self.variant, *folders)


def folded(text: str) -> str:
    """Text in no particular letter case, with its accents stored in one way."""
    return unicodedata.normalize("NFKC", text).casefold()


def file_name(student: str) -> str:
    """A name as it is, if any system can give it to a file, or else a plain one of its own."""
    if FOLDER.fullmatch(student):
        return student
    return re.sub(r"\W", "_", student)[:40] + "-" + hashlib.sha256(student.encode()).hexdigest()[:8]


def _drawing(path: Path) -> Any:
    """The function `draw` of a notebook's notation module, or of the draw.py beside it."""
    name = inputs.load(path).metadata.get("ml_report", {}).get("notation")
    if not (module := notation.beside(name and own_notation.load(path, name), "draw", "draw")):
        raise InputError(f"{path.stem}: draw = true needs a function `draw` in its notation module")
    return module.draw


def _drawn(problem: Problem, draw: Any, random: Random) -> Problem:
    """The problem with values for those parameters that were given none."""
    fixed = {name: value for name, (value, _) in problem.given.items()}
    with chdir(problem.home):
        tries = (draw(random, fixed) for _ in range(MOST_TRIES))
        values = next((values for values in tries if values is not None), None)
    if values is None:
        raise InputError(
            f"{problem.path.stem}: no well-posed question can be drawn with the values given for "
            f"{', '.join(fixed)}; change them, or leave out draw"
        )
    free = {name: value for name, value in values.items() if name not in fixed}
    return inputs.parameterise([problem], free, problem.home)[0]


def _student(row: Cells, header: Header, variants: Variants) -> Student:
    """The student of a row, as yet with no problems, if the row is sound."""
    name, variant = sheet.as_typed(row["student"]), row["variant"].casefold()
    if row[""]:
        raise InputError("a cell is in no column; put a name with a comma in quotes")
    if not any(map(str.isalnum, name)):
        raise InputError("the student has no name")
    if variant not in variants:
        raise InputError(f"--variants must give a row for the variant '{row['variant']}'")
    cells = {typed: sheet.as_typed(row[column]) for column, typed in header.items()}
    return Student(name, cells, variant)


def _own(problem: Problem, name: str, draw: Any, seed: int) -> Problem:
    """A problem as it is set for one student, in a folder of their name."""
    if draw:
        problem = _drawn(problem, draw, Random(f"{seed} {folded(name)} {problem.path.stem}"))
    return replace(problem, variant=file_name(name))


def read(path: Path, variants: Variants, seed: int) -> list[Student]:
    """The students, each with problems of their own."""
    needed = ["student", "variant"] if len(variants) > 1 else ["student"]
    header, rows = named_columns.read(path, *needed)
    draws = {each.path: _drawing(each.path) for each in variants[""] if each.choices.get("draw")}
    students: dict[str, Student] = {}
    for line, row in rows.items():
        if folded(row["student"]) == _NO_STUDENT:
            continue
        with within(f"{path}, line {line}"):
            student = _student(row, header, variants)
            if folded(student.name) in students:
                raise InputError(f"the student '{student.name}' is there twice")
            for problem in variants[student.variant]:
                student.problems.append(_own(problem, student.name, draws.get(problem.path), seed))
            students[folded(student.name)] = student
    if not students:
        raise InputError(f"{path}: there are no students in it")
    return list(students.values())


def problems(students: list[Student]) -> list[Problem]:
    return [problem for student in students for problem in student.problems]
