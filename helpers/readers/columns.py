"""Dates, numbers, categories and missing values, however they are spelled.

A column is a series of text, indexed by line number. One spelling must fit the whole of it.
"""

import re
import unicodedata
from pathlib import Path

import pandas as pd
import regex

from helpers.errors import InputError
from helpers.readers.numbers import plain

MISSING = {"", ".", "?", "--", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", "\\n"}

_ORNAMENT = regex.compile(r"\p{Lu}{0,2}\p{Sc}|^(?:[A-Z]{3}|Rs\.?)|[A-Z]{3}$|['’\s]")
_YEAR_LAST = "%m %d", "%d %m", "%b %d", "%d %b", "%B %d", "%d %B"
_DATE_FORMATS = [
    "%Y %m %d",
    "%Y%m%d",
    "%Y %b %d",
    *(f"{start} %{y}" for y in "Yy" for start in _YEAR_LAST),
]
_TIME = r"[T\s]+\d{1,2}:\d\d.*$"
_WEEKDAY_OR_ORDINAL = r"(?i)^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(?:st|nd|rd|th)\b"


def _one_reading(
    path: Path, cells: pd.Series, readings: list[pd.Series], what: str, mend: str
) -> pd.Series:
    """The reading that covers every cell, provided that no other one covers them and disagrees."""
    whole = [reading for reading in readings if reading.notna().all()]
    if not whole:
        at = max(readings, key=pd.Series.count).isna().idxmax()
        raise InputError(
            f"{path}, line {at}: '{cells[at][:40]}' is not a {what} written like the others"
        )
    for other in whole[1:]:
        if (differ := other != whole[0]).any():
            raise InputError(
                f"{path}, line {differ.idxmax()}: the {what} '{cells[differ.idxmax()]}' {mend}"
            )
    return whole[0]


def dates(path: Path, cells: pd.Series) -> pd.Series:
    """The calendar day of each cell, as written, ignoring any time of day."""
    bare = cells.str.replace(_TIME, "", regex=True).str.replace(_WEEKDAY_OR_ORDINAL, "", regex=True)
    bare = bare.str.replace(r"[-/.,\s]+", " ", regex=True).str.strip().str.replace("Sept ", "Sep ")

    def read(text: pd.Series, spelling: str) -> pd.Series:
        days = pd.to_datetime(text, format=spelling, errors="coerce")
        return days.where(days.dt.year >= 1700)

    likely = [
        spelling for spelling in _DATE_FORMATS if read(bare.iloc[:20], spelling).count()
    ] or _DATE_FORMATS[:1]
    mend = "could have its day and month either way round; write dates as YYYY-MM-DD"
    days = _one_reading(path, cells, [read(bare, spelling) for spelling in likely], "date", mend)
    if not bare.str.contains(r"\d{4}").any() and not (
        days.is_monotonic_increasing or days.is_monotonic_decreasing
    ):
        raise InputError(
            f"{path}: with two-digit years and no order, the dates are ambiguous; write them as "
            "YYYY-MM-DD"
        )
    return days


def _number(cell: str, point: str) -> float:
    """The number in a cell, without any currency or thousands separator, or else NaN."""
    return float(plain(_ORNAMENT.sub("", cell), point) or "nan")


def is_number(cell: str) -> bool:
    """Whether a cell holds a number, with either decimal mark."""
    return any(pd.notna(_number(cell, point)) for point in ".,")


def numbers(path: Path, cells: pd.Series, separator: str) -> pd.Series:
    """The number in each cell of a file whose cells have this `separator`."""
    points = ".," if separator != "," or cells.str.contains(",").any() else "."
    readings = [cells.map({c: _number(c, point) for c in cells.unique()}) for point in points]
    mend = "could have a decimal or a thousands separator; write numbers as 1234.50"
    return _one_reading(path, cells, readings, "number", mend)


def folded(value: str) -> str:
    """A form that is the same for Yes, YES and "yes.", and for 1 and 1.0."""
    return re.sub(
        r"^(-?\d+)\.0$|(?<=\w)\.$", r"\1", unicodedata.normalize("NFKC", value).casefold()
    )


def is_categorical(values: int, rows: int) -> bool:
    """Whether so many different values are few enough not to be IDs or measurements."""
    return values < rows and values <= max(rows / 2, 20)
