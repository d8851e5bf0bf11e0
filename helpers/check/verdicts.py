"""What a judge is given, what it replies, and the rule that doubt never makes a verdict."""

from collections.abc import Iterator
from typing import NamedTuple

from helpers.check.notation import Notation
from helpers.formula.errors import Undefined
from helpers.formula.printing import thinned


class Mark(NamedTuple):
    verdict: str  # right, wrong, blank, unreadable or manual
    hint: str = ""
    reading: str = ""  # TeX
    lines: tuple[tuple[int, str], ...] = ()  # of working: its number, and holds, false or unread
    mistake: str = ""  # the sentence of the hint that names a usual mistake, if one does


class Setting(NamedTuple):
    """What the letters of a part mean, and the values that its question gives some of them."""

    notation: Notation
    given: dict[str, float]


def sure(marks: Iterator[Mark]) -> Mark:
    """The mark of the usual reading, which comes first, unless it is wrong and another is right."""
    usual = next(marks)
    others = marks if usual.verdict == "wrong" else ()
    if not (other := next((mark for mark in others if mark.verdict == "right"), None)):
        return usual
    hint = f"This has two readings: {thinned(usual.reading)}, or {thinned(other.reading)}."
    both = rf"{usual.reading} \quad \text{{or}} \quad {other.reading}"
    return Mark("unreadable", f"{hint} Write it so that only one fits.", both)


def unreadable(error: Exception) -> Mark:
    if isinstance(error, Undefined):
        return Mark("unreadable", f"As it was read, this has no value on a small example: {error}.")
    return Mark("unreadable", f"This could not be read: {error}.")


def spoilt(text: str) -> Mark:
    return Mark(
        "unreadable",
        f"“{text.strip()}” looks like a date or an error that a spreadsheet made of your answer. "
        "Type an apostrophe first, as in '1/3, or format the column as text.",
    )
