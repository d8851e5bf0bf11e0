"""Columns of dates and of prices, however they are spelled. One spelling must fit a whole column.

Each function takes the cells as text, indexed by line number.
"""

from pathlib import Path

import pandas as pd

from helpers.errors import InputError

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


def numbers(path: Path, cells: pd.Series, delimiter: str) -> pd.Series:
    """The number in each cell, without any currency sign or thousands separator."""
    bare = cells.str.replace("[$€£¥'’\\s\u00a0\u202f]|USD", "", regex=True).str.replace("−", "-")

    def read(point: str, group: str) -> pd.Series:
        grouped = rf"[1-9]\d{{0,2}}(?:[{group}]\d{{3}})+"
        pattern = rf"[-+]?(?:{grouped}|\d*)(?:[{point}]\d*)?(?:[eE][-+]?\d{{1,2}})?"
        plain = (
            bare.where(bare.str.fullmatch(pattern), "")
            .str.replace(group, "")
            .str.replace(point, ".")
        )
        return pd.to_numeric(plain, errors="coerce").astype(float)

    readings = [read(".", ",")]
    if delimiter != "," or bare.str.contains(",").any():
        readings.append(read(",", "."))
    mend = "could have a decimal or a thousands separator; write prices as 1234.50"
    return _one_reading(path, cells, readings, "number", mend)
