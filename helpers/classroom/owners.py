"""Whose each return is."""

import re
import unicodedata
from collections import defaultdict

from helpers.classroom import roster
from helpers.classroom.edition import Cells
from helpers.classroom.returns import OUR_NAME, Return
from helpers.classroom.roster import Student
from helpers.report import inputs
from helpers.report.inputs import Problem

Class = dict[Student, list[Return]]


def _words(text: str) -> list[str]:
    """Without accents, since a course's website may drop them from a file's name."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    return re.findall(r"[^\W_]+", roster.folded(plain))


class Names:
    """Finds the students whose names are whole words of a path, spaced out or run together."""

    def __init__(self, students: list[Student]) -> None:
        self.spelled = defaultdict(list)
        for student in students:
            words = _words(student.name)
            for spelling in {tuple(words), ("".join(words),)}:
                self.spelled[spelling].append(student)
        self.lengths = set(map(len, self.spelled))

    def within(self, path: str) -> list[Student]:
        """A name inside a longer one does not count, and nor do our own names for files."""
        words = tuple(_words(OUR_NAME.sub(" ", path)))
        spans = [(at, at + n) for at in range(len(words)) for n in self.lengths]
        spans = [(a, b) for a, b in spans if b <= len(words) and words[a:b] in self.spelled]
        whole = [(a, b) for a, b in spans if sum(c <= a and b <= d for c, d in spans) == 1]
        return list(dict.fromkeys(each for a, b in whole for each in self.spelled[words[a:b]]))


def is_for(problem: Problem, row: Cells) -> bool:
    """Whether a row answers this problem. A row can only choose among ours, never name a file."""
    names = problem.path.stem, problem.path.name, inputs.number(problem.path.stem)
    return row["notebook"].removesuffix(".0").lstrip("0") in (name.lstrip("0") for name in names)


def by_roster(found: list[Return], students: list[Student]) -> tuple[Class, list[str]]:
    """Give each return to the one student whom its path names, or else make a note of it."""
    names, owned, notes = Names(students), Class({each: [] for each in students}), []
    for each in found:
        fitting = names.within(str(each.path)) or names.within(each.name if each.loose else "")
        if len(fitting) == 1:
            owned[fitting[0]].append(each)
        else:
            whom = " and ".join(student.name for student in fitting) or "nobody on the roster"
            what = f"{each.name} in {each.path}" if each.loose else each.path
            notes.append(f"Not marked, as it fits {whom}: {each.refusal or what}")
    return owned, notes


def by_name(
    found: list[Return], variants: dict[str, list[Problem]], whole: bool
) -> tuple[Class, list[str]]:
    """A student for each name, who is set the first variant that their rows give."""
    named, owned = defaultdict(list), Class()
    for each in (each for each in found if not each.attachment):
        named[roster.folded(each.name)].append(each)
    rows = [row for each in found for row in each.rows]
    paths = {p.path for p in variants[""] if whole or any(is_for(p, row) for row in rows)}
    for own in named.values():
        given = (row["variant"].casefold() for each in own for row in each.rows)
        variant = next((name for name in given if name and name in variants), "")
        problems = variants[variant] if variant or len(variants) == 1 else []
        problems = [problem for problem in problems if problem.path in paths]
        owned[Student(own[0].name, {"student": own[0].name}, variant, problems)] = own
    return owned, [f"Not marked: {each.refusal}" for each in found if each.attachment]
