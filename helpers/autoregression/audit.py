"""Checking prices against a dated record, without being told which day is which."""

from dataclasses import dataclass
from difflib import SequenceMatcher

import numpy as np
import pandas as pd

Years = dict[int, pd.Series]  # indexed by date, or by the day's number from 1 if there are no dates


def has_dates(values: pd.Series) -> bool:
    """Whether a series is indexed by date, and not by the number of the day."""
    return isinstance(values.index, pd.DatetimeIndex)


def by_year(values: pd.Series) -> Years:
    """Cut a dated series into calendar years."""
    return {int(year): part for year, part in values.groupby(values.index.year.to_numpy())}


def _cents(values: pd.Series) -> np.ndarray:
    return np.round(100 * values.to_numpy())


def _agree(values: pd.Series, column: pd.Series) -> np.ndarray:
    """Whether each dated value is, to the cent, the one that `column` has for its day."""
    return _cents(values) == _cents(column.reindex(values.index))


def align(values: pd.Series, column: pd.Series) -> pd.Series:
    """The values by date, found by lining them up with `column` as a diff tool lines up two files.

    A value that differs from the record takes the date of the one in its place, or else NaT.
    """
    if has_dates(values):
        return values
    days = pd.Series(pd.NaT, values.index, column.index.dtype)
    matcher = SequenceMatcher(None, _cents(values).tolist(), _cents(column).tolist(), False)
    for _, start, stop, first, last in matcher.get_opcodes():
        if stop - start == last - first:
            days.iloc[start:stop] = column.index[first:last]
    return values.set_axis(pd.DatetimeIndex(days))


@dataclass(frozen=True)
class Audit:
    """How some years of prices compare with the record."""

    years: Years
    record: pd.DataFrame
    column: str | None  # the one that most values equal, or None if this is some other series
    aligned: Years  # against that column, for the years that the record covers

    @classmethod
    def of(cls, years: Years, record: pd.DataFrame) -> "Audit":
        covered = [year for year in years if year in record.index.year]
        for name in record.columns if covered else []:
            aligned = {year: align(years[year], record[name].loc[str(year)]) for year in covered}
            if _agree(pd.concat(aligned.values()), record[name]).mean() > 0.5:
                return cls(years, record, name, aligned)
        return cls(years, record, None, {})

    @property
    def wrong(self) -> pd.Index:
        """The days whose value is not the record's."""
        values = pd.concat(self.aligned.values())
        return values.index[~_agree(values, self.record[self.column])]

    @property
    def table(self) -> pd.DataFrame:
        """By year, how many values there are, and how many equal each column on their own day."""
        rows = {}
        for year, values in self.aligned.items():
            rows[year] = {"values": len(values)}
            for name in self.record:
                rows[year][f"equal to the {name.lower()}"] = sum(_agree(values, self.record[name]))
        return pd.DataFrame(rows).T.rename_axis("year")

    @property
    def missing(self) -> pd.DatetimeIndex:
        """The record's days in these years that have no value."""
        days = self.record.index[self.record.index.year.isin(list(self.aligned))]
        return days[~days.isin([day for values in self.aligned.values() for day in values.index])]

    @property
    def dated(self) -> Years:
        """The years with dates if every value has one, and else as they were given."""
        dated = self.years | self.aligned
        whole = all(has_dates(values) and not values.index.hasnans for values in dated.values())
        return dated if whole else self.years

    def long_run(self, history: Years) -> Years:
        """The dated years of the series' `history`, and the record's closes if it is the NASDAQ."""
        dated = {year: values for year, values in history.items() if has_dates(values)}
        closes = by_year(self.record["Close"]) if self.column else {}
        return dict(sorted((dated | closes).items()))

    @property
    def moves(self) -> pd.Series:
        """The fractional change into each day."""
        return pd.concat([values.pct_change().dropna() for values in self.dated.values()])

    @property
    def splits(self) -> pd.Series:
        """The moves that divide or multiply the price by about 1.5, 2, 3, …, as stock splits do."""
        factor = np.maximum(1 + self.moves, 1 / (1 + self.moves))
        nearest = factor.round().where(factor > 1.75, 1.5)
        return self.moves[(factor / nearest - 1).abs() < 0.08]
