"""Daily prices: bundled, from the course's undated files, or from a dated file."""

from dataclasses import dataclass
from pathlib import Path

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


def read(prices: object, column: object, train_year: object, test_year: object) -> Prices:
    """The series that the parameters name."""
    train = parameters.whole_number("train_year", train_year, 1700, 2200)
    test = parameters.whole_number("test_year", test_year, 1700, 2200)
    if train == test:
        raise InputError(f"train_year and test_year are both {train}; choose two different years")
    record = pd.read_csv(RECORD, index_col="Date", parse_dates=True)
    name, column = str(prices).strip().lower(), "" if column is None else str(column).strip()
    path = {"course": COURSE, "nasdaq": RECORD}.get(name)
    path = path or files.locate("prices", prices, "course or nasdaq")
    paths, history = [path], {}
    notes: list[str] = []
    if column and (name == "course" or path.is_dir()):
        raise InputError(f"column must be empty, since prices={prices} has no columns")
    if name == "course":
        source = f"the course's NASDAQ series, in {COURSE.name}"
        history = {year: _numbered(v) for year, v in pd.read_csv(path).groupby("year")["value"]}
    elif path.is_dir():
        paths = [files.find(path, f"nasdaq{year % 100:02}.txt") for year in (train, test)]
        source = " and ".join(file.name for file in paths)
        for year, file in zip((train, test), paths, strict=True):
            values, skipped = exports.undated(file, year)
            _require_positive(file, values)
            history[year], notes = _numbered(values), notes + skipped
    else:
        values, days, notes = exports.dated(path, column)
        source = f"column '{values.name}' of {path.name}"
        _require_positive(path, values[days.dt.year.isin([train, test])])
        history = by_year(values.set_axis(pd.DatetimeIndex(days)).sort_index())
        for year in [year for year in history if history[year].min() <= 0]:
            notes.append(f"We leave out {year}, in which the price falls to zero or below.")
            del history[year]
    if absent := [year for year in (train, test) if year not in history]:
        raise InputError(
            f"{source}: no prices in {absent[0]}; set train_year and test_year between "
            f"{min(history, default=train)} and {max(history, default=test)}"
        )
    return Prices(
        {train: history[train], test: history[test]}, history, record, source, paths, notes
    )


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
