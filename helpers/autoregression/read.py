"""Daily prices: bundled, from the course's undated files, or from a dated CSV."""

import re
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from helpers.autoregression.audit import Years, has_dates
from helpers.bundled import DATA
from helpers.errors import InputError
from helpers.readers import columns, files, parameters

MAX_ORDER = 50
MAX_DAYS_A_YEAR = 10_000
RECORD, COURSE = DATA / "nasdaq.csv", DATA / "nasdaq_undated.csv"
_NO_PRICE = {"", ".", "-", "--", "null", "na", "n/a", "#n/a", "nan", "none"}
_DATE_NAMES = "date", "observation date", "datetime", "timestamp", "day", "time", "datum", "data"
_PRICE_NAMES = (
    "close",
    "close last",
    "closing",
    "closing price",
    "close price",
    "last",
    "zamkniecie",
    "adj close",
    "price",
)


@dataclass(frozen=True)
class Prices:
    """The two years under study, train first, and every year that the source has."""

    years: Years
    history: Years
    source: str
    files: list[Path]
    name: str  # "course" or "nasdaq" for a bundled series


def record() -> pd.DataFrame:
    """The NASDAQ Composite's opens and closes from 1999 to 2018."""
    return pd.read_csv(RECORD, index_col="Date", parse_dates=True)


def by_year(values: pd.Series) -> Years:
    """Cut a dated series into calendar years."""
    return {int(year): part for year, part in values.groupby(values.index.year.to_numpy())}


def read(prices: object, train_year: object, test_year: object, max_order: int) -> Prices:
    """The series that `prices` names, checked to be fit for models up to `max_order`."""
    wanted = [
        parameters.whole_number(*item, 1700, 2200)
        for item in (("train_year", train_year), ("test_year", test_year))
    ]
    if wanted[0] == wanted[1]:
        raise InputError(
            f"train_year and test_year are both {wanted[0]}; a model cannot be tested on its "
            "training data"
        )
    name = str(prices).strip().lower()
    if name == "course":
        paths, source = [COURSE], "the course's NASDAQ series"
        history = {
            year: _numbered(values)
            for year, values in pd.read_csv(paths[0]).groupby("year")["value"]
        }
    elif name == "nasdaq":
        paths, source, history = (
            [RECORD],
            "the NASDAQ Composite's closes",
            by_year(record()["Close"]),
        )
    elif (path := files.locate("prices", prices, "course or nasdaq")).is_dir():
        paths = [files.find(path, f"nasdaq{year % 100:02}.txt") for year in wanted]
        source, history = (
            " and ".join(p.name for p in paths),
            {year: _undated(p, year) for year, p in zip(wanted, paths, strict=True)},
        )
    else:
        values = _dated(path)
        paths, source, history = [path], f"column '{values.name}' of {path.name}", by_year(values)
    for year, where in zip(wanted, (paths[0], paths[-1]), strict=True):
        _check_year(
            f"prices={name}" if name in ("course", "nasdaq") else str(where),
            history,
            year,
            max_order,
        )
    return Prices({year: history[year] for year in wanted}, history, source, paths, name)


def long_run(prices: Prices, is_nasdaq: bool) -> Years:
    """As many dated years of the same series as are at hand."""
    dated = {year: values for year, values in prices.history.items() if has_dates(values)}
    return dict(sorted((dated | by_year(record()["Close"])).items())) if is_nasdaq else dated


def _check_year(where: str, history: Years, year: int, max_order: int) -> None:
    if year not in history:
        raise InputError(
            f"{where}: no prices in {year}; set train_year and test_year between {min(history)} "
            f"and {max(history)}"
        )
    if not (needed := 2 * max_order + 3) <= len(history[year]) <= MAX_DAYS_A_YEAR:
        raise InputError(
            f"{where}: {len(history[year]):,} prices in {year}, "
            f"but max_order={max_order} needs from {needed} to {MAX_DAYS_A_YEAR:,}"
        )
    if history[year].nunique() == 1:
        raise InputError(
            f"{where}: the price is constant in {year}, so there is nothing to predict"
        )


def _numbered(values: pd.Series) -> pd.Series:
    return values.set_axis(pd.RangeIndex(1, len(values) + 1))


def _positive(path: Path, cells: pd.Series, delimiter: str) -> pd.Series:
    """The prices in `cells`, less the days that have none."""
    cells = cells[~cells.str.lower().isin(_NO_PRICE)]
    if cells.empty:
        raise InputError(f"{path}: there are no prices in it")
    values = columns.numbers(path, cells, delimiter)
    if (bad := values <= 0).any():
        raise InputError(
            f"{path}, line {bad.idxmax()}: the price {cells[bad.idxmax()]} is at or below zero"
        )
    return values


def _undated(path: Path, year: int) -> pd.Series:
    """One price a line, oldest first, below any title."""
    below = files.below_title(path).items()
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
    return _numbered(_positive(path, cells, ","))


def _dated(path: Path) -> pd.Series:
    """The closing prices of a file with a column of dates, oldest first."""
    rows, delimiter = files.rows(path, spaces=True)
    names, rows = _header(path, rows)
    dated = [names.index(name) for name in _DATE_NAMES if name in names]
    date = [*dated, *(j for j, name in enumerate(names) if "date" in name.split()), 0][0]
    others = {j: name for j, name in enumerate(names) if name not in ("", "volume") and j != date}
    found = next(
        (js for name in _PRICE_NAMES if (js := [j for j in others if others[j] == name])),
        list(others),
    )
    if len(found) != 1:
        raise InputError(
            f"{path}: expected one column of closing prices, named Close, among: {', '.join(names)}"
        )
    while not names[-1]:  # a value under a trailing separator has spilled from its column
        names.pop()
    for at, row in rows.items():
        if any(row[len(names) :]) or (len(row) < len(names) and any(row[date + 1 :])):
            raise InputError(f"{path}, line {at}: expected {len(names)} values, found {len(row)}")
    cells = (
        pd.DataFrame(rows.values(), list(rows), dtype=object)
        .reindex(columns=[date, found[0]])
        .fillna("")
    )
    values = _positive(path, cells[found[0]].astype(str), delimiter)
    days = columns.dates(path, cells[date][values.index].astype(str))
    if (twice := days.duplicated()).any():
        raise InputError(
            f"{path}, line {twice.idxmax()}: the date {days[twice.idxmax()]:%Y-%m-%d} is listed "
            "twice"
        )
    return pd.Series(values.to_numpy(), pd.DatetimeIndex(days), name=names[found[0]]).sort_index()


def _header(path: Path, rows: files.Rows) -> tuple[list[str], files.Rows]:
    """The column names in plain lower case, and the rows of data."""
    day = re.compile(r"(?:\w+,? )?(?:\d{8}|\w{1,9}[-/., ]+\w{1,9}[-/., ]+\d{1,4})(?:[T\s]+\d+:.*)?")

    def is_data(row: list[str]) -> bool:
        dated = any(day.fullmatch(cell) and len(re.findall(r"\d", cell)) >= 3 for cell in row)
        return dated and sum(bool(re.search(r"\d", cell)) for cell in row) > 1

    plain = {
        at: [" ".join(re.findall(r"[^\W_]+", cell.lower())) for cell in rows[at]]
        for at in list(rows)[:50]
    }
    first = next((at for at in plain if is_data(rows[at])), None)
    if first is None:
        raise InputError(
            f"{path}: found no row with a date (such as 2000-01-31) and a price; for undated "
            "files, set prices to their folder"
        )
    above = [at for at in plain if at < first and sum(map(bool, plain[at])) > 1]
    named = [at for at in above if {*plain[at]} & {*_DATE_NAMES, *_PRICE_NAMES}]
    if not above and len(rows[first]) != 2:
        raise InputError(
            f"{path}, line {first}: no header says which column holds the closing price"
        )
    # Of yfinance's three header rows, the one that counts is the one with Close in it.
    names = (
        plain[max(reversed(named or above), key=lambda at: "close" in plain[at])]
        if above
        else ["date", "price"]
    )
    header = rows[above[-1]] if above else None
    return names, {at: row for at, row in rows.items() if at >= first and row != header}
