"""The prices in a user's files: a site's dated export, or a plain list."""

import re
from pathlib import Path

import pandas as pd

from helpers.errors import InputError
from helpers.readers import columns, files
from helpers.readers.header import position

_DAY = re.compile(  # eight digits or three parts, between any weekday and any time
    r"(?=(\D*\d){3})(\w+,? )?(\d{8}|\w{1,9}[-/., ]+\w\d?[^\W\d]*[-/., ]+\d{1,4})([T,\s]+\d+:.*)?"
)
_EVENT = re.compile(r"(?i)\d\s(dividend|(stock\s)?split)")
_VOLUME = re.compile(r"(?i)[vw]ol|open ?int")
_PRICE_NAMES = (  # best first: a close that is not adjusted shows a stock split as a crash
    r"\badj(usted)? ?clos|\bclose adj|\badjusted$",
    r"^clos(e|ing)( last| price)?$",
    r"^(?!.*\bprev).*\bclos(e|ing)\b",
    r"^(last|zamkniecie)$",
    r"^(price|value)$",
    r"^(?!(volume|rownames|unnamed 0|)$)",
)


def undated(path: Path, year: int) -> tuple[pd.Series, list[str]]:
    """The prices of a file that has one to a line, by line, and notes on what was skipped."""
    below = files.below_title(files.lines(path)).items()
    cells = pd.Series({at: line.strip('";, \t') for at, line in below}, dtype=object)
    if (several := cells.str.contains(r"[\t;]|\s(?!\d{3}\b)\d")).any():
        raise InputError(f"{path}, line {several.idxmax()}: expected one price on the line")
    if len(cells) > 1 and all(re.match(rf"{n}[, ]\d{{3}}", c) for n, c in enumerate(cells, 1)):
        raise InputError(f"{path}: the lines seem to be numbered; expected only a price on each")
    if list(cells.iloc[:1]) == [str(year)]:
        raise InputError(
            f"{path}, line {cells.index[0]}: '{year}' could be a title or a price; remove it, or "
            f"write {year}.00"
        )
    values = _prices(path, cells, ",")
    return values, files.skipped(files.lines(path).keys() - {*values.index}, f"no price in {year}")


def dated(path: Path, column: str) -> tuple[pd.Series, pd.Series, list[str]]:
    """The prices and the days in a dated file, both by line, and notes on what was skipped."""
    rows, separator = files.rows(path, spaces=True)
    body = files.untitled(rows, lambda row: any(map(_DAY.fullmatch, row)) and _figures(row) > 1)
    if not body:
        raise InputError(
            f"{path}: found no row with a date (such as 2000-01-31) and a price; for undated "
            "files, set prices to their folder"
        )
    top, first = next(iter(body.items()))
    line, names = _header(path, {at: row for at, row in rows.items() if at < top}, first)
    date = _date_column(names, first)
    price = position(path, names, "column", column) if column else _price_column(path, names, date)
    days, cells = {}, {}
    for at, row in rows.items():
        day, cell = ((row + [""] * len(names))[j] for j in (date, price))
        if at > line and _is_quote(day, cell, row):
            # Stooq leaves out a volume that it lacks. Any other gap may have shifted the cells.
            if any(row[len(names) :]) or not all(map(_VOLUME.search, names[len(row) :])):
                raise InputError(
                    f"{path}, line {at}: expected {len(names)} values, found {len(row)}"
                )
            days[at], cells[at] = day, cell
    values = _prices(path, pd.Series(cells, dtype=object, name=names[price]), separator)
    dates = columns.dates(path, pd.Series(days)[values.index])
    if (twice := dates.duplicated()).any():
        at = twice.idxmax()
        raise InputError(f"{path}, line {at}: the date {dates[at]:%Y-%m-%d} is listed twice")
    return values, dates, files.skipped(rows.keys() - {line, *values.index}, "no day's price")


def _figures(row: list[str]) -> int:
    return sum(bool(re.search(r"\d", cell)) for cell in row)


def _is_quote(day: str, cell: str, row: list[str]) -> bool:
    """Whether a row is meant as a day's price, unlike a dividend, a live quote or a summary."""
    if _DAY.fullmatch(day):
        return sum(map(bool, row)) > 1 and not _EVENT.search(row[1])
    return columns.is_number(cell) and not re.fullmatch(r"\d\d?:\d\d\D*|\D+", day)


def _prices(path: Path, cells: pd.Series, separator: str) -> pd.Series:
    cells = cells[~cells.str.lower().isin({*columns.MISSING, "-", "none"})]  # those can be classes
    if cells.empty:
        raise InputError(f"{path}: there are no prices in it")
    return columns.numbers(path, cells, separator)


def _words(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", name.lower()))


def _header(path: Path, above: files.Rows, first: list[str]) -> tuple[int, list[str]]:
    """The line and cells of the header: the last row above the data that best looks like one."""

    def likeness(at: int) -> tuple[bool, bool, int]:
        named = any(re.search("|".join(_PRICE_NAMES[:-1]), _words(cell)) for cell in above[at])
        return len(above[at]) >= len(first), named, at

    lines = [
        at
        for at, row in above.items()
        if len(row) > 1
        and row[1]
        and not any(_DAY.fullmatch(c) or columns.is_number(c) for c in row)
    ]
    if not lines:
        if len(first) != 2:
            raise InputError(f"{path}: no header says which column holds the closing price")
        return 0, ["date", "price"]
    names = list(above[line := max(lines, key=likeness)])
    while not names[-1]:  # a value under a trailing separator has spilled from its column
        names.pop()
    return line, names


def _date_column(names: list[str], first: list[str]) -> int:
    dated = [j for j, cell in enumerate(first) if _DAY.fullmatch(cell)]
    named = [j for j, name in enumerate(names) if "date" in _words(name).split()]
    return [*named, *dated][0]


def _price_column(path: Path, names: list[str], date: int) -> int:
    for pattern in _PRICE_NAMES:
        found = [
            j for j, name in enumerate(names) if j != date and re.search(pattern, _words(name))
        ]
        if len(found) == 1:
            return found[0]
        if found:
            break
    raise InputError(f"{path}: set column to the one with the prices, among: {', '.join(names)}")
