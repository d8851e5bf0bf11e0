"""Daily prices: bundled, from the course's undated files, or from a dated file."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from helpers.autoregression import exports
from helpers.autoregression.audit import Years, by_year
from helpers.autoregression.model import is_determined, transformed
from helpers.bundled import DATA
from helpers.errors import InputError
from helpers.readers import files, parameters

MAX_ORDER = 50
MAX_DAYS_A_YEAR = 10_000
RECORD, COURSE = DATA / "nasdaq.csv", DATA / "nasdaq_undated.csv"


@dataclass(frozen=True)
class Prices:
    """The two years under study, train first, with all that is known about their source."""

    years: Years
    history: Years  # every year that the source has
    record: pd.DataFrame  # the NASDAQ Composite's opens and closes from 1999 to 2018
    source: str
    files: list[Path]
    notes: list[str]  # on what was skipped


class _Source(NamedTuple):
    history: Years
    description: str
    files: list[Path]
    notes: list[str]


def _course() -> _Source:
    years = pd.read_csv(COURSE).groupby("year")["value"]
    history = {year: _numbered(values) for year, values in years}
    return _Source(history, f"the course's NASDAQ series, in {COURSE.name}", [COURSE], [])


def _folder(folder: Path, years: list[int]) -> _Source:
    """An undated file for each year, named as the course names them."""
    paths = [files.find(folder, f"nasdaq{year % 100:02}.txt") for year in years]
    history, notes = {}, []
    for year, path in zip(years, paths, strict=True):
        values, skipped = exports.undated(path, year)
        _require_positive(path, values)
        history[year] = _numbered(values)
        notes += skipped
    return _Source(history, " and ".join(path.name for path in paths), paths, notes)


def _dated(path: Path, column: str, years: list[int]) -> _Source:
    """A dated file. Its prices must be positive in these years; any other such year is left out."""
    values, days, notes = exports.dated(path, column)
    _require_positive(path, values[days.dt.year.isin(years)])
    history = {}
    for year, prices in by_year(values.set_axis(pd.DatetimeIndex(days)).sort_index()).items():
        if prices.min() > 0:
            history[year] = prices
        else:
            notes.append(f"We leave out {year}, in which the price falls to zero or below.")
    return _Source(history, f"column '{values.name}' of {path.name}", [path], notes)


def _source(prices: object, column: str, years: list[int]) -> _Source:
    name = str(prices).strip().lower()
    bundled = {"course": COURSE, "nasdaq": RECORD}
    path = bundled.get(name) or files.locate("prices", prices, "course or nasdaq")
    if name != "course" and not path.is_dir():
        return _dated(path, column, years)
    if column:
        raise InputError(f"column must be empty, since prices={prices} has no columns")
    return _course() if name == "course" else _folder(path, years)


def read(prices: object, column: object, train_year: object, test_year: object) -> Prices:
    """The series that the parameters name."""
    train = parameters.whole_number("train_year", train_year, 1700, 2200)
    test = parameters.whole_number("test_year", test_year, 1700, 2200)
    if train == test:
        raise InputError(f"train_year and test_year are both {train}; choose two different years")
    column = "" if column is None else str(column).strip()
    history, source, paths, notes = _source(prices, column, [train, test])
    for year in train, test:
        if year not in history:
            raise InputError(
                f"{source}: no prices in {year}; set train_year and test_year between "
                f"{min(history, default=train)} and {max(history, default=test)}"
            )
    years = {train: history[train], test: history[test]}
    record = pd.read_csv(RECORD, index_col="Date", parse_dates=True)
    return Prices(years, history, record, source, paths, notes)


def require_fit(prices: Prices, max_order: int, transform: str) -> None:
    """Refuse two years on which models up to `max_order` cannot be fitted and compared."""
    for year, values in prices.years.items():
        if not (needed := 2 * max_order + 3) <= len(values) <= MAX_DAYS_A_YEAR:
            raise InputError(
                f"{prices.source}: {len(values):,} prices in {year}, "
                f"but max_order={max_order} needs from {needed} to {MAX_DAYS_A_YEAR:,}"
            )
        if values.iloc[max_order:].nunique() == 1:
            raise InputError(f"{prices.source}: the price stands still in {year}")
    if not is_determined(transformed(next(iter(prices.years.values())), transform), max_order):
        raise InputError(
            f"{prices.source}: the series is too regular to fix max_order={max_order} coefficients"
        )


def _numbered(values: pd.Series) -> pd.Series:
    return values.set_axis(pd.RangeIndex(1, len(values) + 1))


def _require_positive(path: Path, values: pd.Series) -> None:
    if (bad := values <= 0).any():
        at = bad.idxmax()
        raise InputError(f"{path}, line {at}: the price {values[at]:g} is at or below zero")
