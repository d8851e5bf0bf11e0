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
    rows, separator = files.rows(path, split_on_spaces=True)
    top = _first_day(path, rows)
    header_line, names = _header(path, rows, top)
    date = _date_column(names, rows[top])
    price = position(path, names, "column", column) if column else _price_column(path, names, date)
    below = {at: row for at, row in rows.items() if at > header_line}
    days, cells = _quotes(path, below, names, date, price)

    values = _prices(path, cells, separator)
    dates = columns.dates(path, days[values.index])
    if (twice := dates.duplicated()).any():
        at = twice.idxmax()
        raise InputError(f"{path}, line {at}: the date {dates[at]:%Y-%m-%d} is listed twice")
    skipped = rows.keys() - {header_line, *values.index}
    return values, dates, files.skipped(skipped, "no day's price")


def _has_day(row: list[str]) -> bool:
    """Whether a row has a date, and figures in another cell too."""
    with_figures = [cell for cell in row if re.search(r"\d", cell)]
    return len(with_figures) > 1 and any(map(_DAY.fullmatch, row))


def _first_day(path: Path, rows: files.Rows) -> int:
    body = files.from_first(rows, _has_day)
    if not body:
        raise InputError(
            f"{path}: found no row with a date (such as 2000-01-31) and a price; for undated "
            "files, set prices to their folder"
        )
    return min(body)


def _quotes(
    path: Path, rows: files.Rows, names: list[str], date: int, price: int
) -> tuple[pd.Series, pd.Series]:
    """The text in the columns `date` and `price`, by line, of each row that is a day's price."""
    days, cells = {}, {}
    for at, row in rows.items():
        padded = row + [""] * len(names)
        if not _is_quote(padded[date], padded[price], row):
            continue
        # Stooq leaves out a volume that it lacks. Any other gap may have shifted the cells.
        extra_cells, missing_columns = row[len(names) :], names[len(row) :]
        if any(extra_cells) or not all(map(_VOLUME.search, missing_columns)):
            raise InputError(f"{path}, line {at}: expected {len(names)} values, found {len(row)}")
        days[at], cells[at] = padded[date], padded[price]
    return pd.Series(days, dtype=object), pd.Series(cells, dtype=object, name=names[price])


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


def _may_be_header(row: list[str]) -> bool:
    has_data = any(_DAY.fullmatch(cell) or columns.is_number(cell) for cell in row)
    return len(row) > 1 and bool(row[1]) and not has_data


def _header(path: Path, rows: files.Rows, top: int) -> tuple[int, list[str]]:
    """The line and cells of the header, which is above the data that starts at line `top`."""

    def likeness(at: int) -> tuple[bool, bool, int]:
        """It is best as wide as the data, then with the name of a price, then low down."""
        named = any(re.search("|".join(_PRICE_NAMES[:-1]), _words(cell)) for cell in rows[at])
        return len(rows[at]) >= len(rows[top]), named, at

    lines = [at for at in rows if at < top and _may_be_header(rows[at])]
    if not lines:
        if len(rows[top]) != 2:
            raise InputError(f"{path}: no header says which column holds the closing price")
        return 0, ["date", "price"]
    line = max(lines, key=likeness)
    names = list(rows[line])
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
