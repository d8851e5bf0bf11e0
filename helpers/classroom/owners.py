"""Whose each return is."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator

from helpers.classroom import roster
from helpers.classroom.grades import printable
from helpers.classroom.returns import OUR_NAME, Return, rows_of
from helpers.classroom.roster import Student
from helpers.classroom.variants import Variants
from helpers.errors import InputError
from helpers.readers.named_columns import Cells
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

    def _spans(self, words: tuple[str, ...]) -> Iterator[tuple[int, int]]:
        """Where each name among these words starts and ends."""
        for length in self.lengths:
            for start in range(len(words) - length + 1):
                if words[start : start + length] in self.spelled:
                    yield start, start + length

    def within(self, path: str) -> list[Student]:
        """A name inside a longer one does not count, and nor do our own names for files."""
        words = tuple(_words(OUR_NAME.sub(" ", path)))
        spans = sorted(self._spans(words))
        found = []
        for start, end in spans:
            around = [(left, right) for left, right in spans if left <= start and end <= right]
            if len(around) == 1:  # only itself
                found += self.spelled[words[start:end]]
        return list(dict.fromkeys(found))


def is_for(problem: Problem, row: Cells) -> bool:
    """Whether a row answers this problem. A row can only choose among ours, never name a file."""
    names = problem.path.stem, problem.path.name, inputs.number(problem.path.stem)
    return row["notebook"].removesuffix(".0").lstrip("0") in (name.lstrip("0") for name in names)


def _unowned(each: Return, fitting: list[Student]) -> str:
    """A note on a return that fits nobody, or several."""
    if each.loose and each.refusal and not fitting:  # it may have held the whole class
        raise InputError(printable(each.refusal))
    whom = " and ".join(student.name for student in fitting) or "nobody on the roster"
    what = f"{each.name} in {each.path}" if each.loose else each.path
    return f"Not marked, as it fits {whom}: {each.refusal or what}"


def by_roster(found: list[Return], students: list[Student]) -> tuple[Class, list[str]]:
    """Give each return to the one student whom its path names, or else make a note of it."""
    names = Names(students)
    owned: Class = {student: [] for student in students}
    notes = []
    for each in found:
        fitting = names.within(str(each.path))
        if each.loose and not fitting:  # only the instructor's own file may say whose it is
            fitting = names.within(each.name)
        if len(fitting) == 1:
            owned[fitting[0]].append(each)
        else:
            notes.append(_unowned(each, fitting))
    return owned, notes


def only_mentioned(variants: Variants, found: list[Return]) -> Variants:
    """The variants without the problems that no return has a row for."""
    rows = rows_of(found)
    paths = {each.path for each in variants[""] if any(is_for(each, row) for row in rows)}
    return {name: [each for each in variants[name] if each.path in paths] for name in variants}


def _student(own: list[Return], variants: Variants) -> Student:
    """Who returned these. If there are variants, they were set the first that their rows name."""
    name = own[0].name
    for row in rows_of(own):
        variant = row["variant"].casefold()
        if variant and variant in variants:
            return Student(name, {"student": name}, variant, variants[variant])
    return Student(name, {"student": name}, "", variants[""] if len(variants) == 1 else [])


def by_name(found: list[Return], variants: Variants) -> tuple[Class, list[str]]:
    """With no roster, each name that the returns bear is a student."""
    named = defaultdict(list)
    notes = []
    for each in found:
        if each.attachment:
            notes.append(f"Not marked: {each.refusal}")
        else:
            named[roster.folded(each.name)].append(each)
    return {_student(own, variants): own for own in named.values()}, notes
