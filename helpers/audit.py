"""Checking prices against a dated record, without being told which day is which."""

from dataclasses import dataclass
from difflib import SequenceMatcher

import numpy as np
import pandas as pd

Years = dict[int, pd.Series]  # indexed by date, or by the day's number from 1 if there are no dates


def has_dates(values: pd.Series) -> bool:
    """Whether a series is indexed by date, and not by the number of the day."""
    return isinstance(values.index, pd.DatetimeIndex)


def _cents(values: pd.Series) -> np.ndarray:
    return np.round(100 * values.to_numpy())


def align(values: pd.Series, column: pd.Series) -> pd.Series:
    """For each value, the day on which `column` equals it to the cent, or NaT.

    The two sequences are lined up in order, as a diff tool lines up two files.
    """
    days = pd.Series(pd.NaT, values.index, column.index.dtype)
    matcher = SequenceMatcher(
        None, _cents(values).tolist(), _cents(column).tolist(), autojunk=False
    )
    for i, j, length in matcher.get_matching_blocks():
        days.iloc[i : i + length] = column.index[j : j + length]
    return days.where(days == days.index) if has_dates(values) else days


@dataclass(frozen=True)
class Audit:
    """How some years of prices compare with the record."""

    years: Years
    record: pd.DataFrame
    column: str | None  # the one that most values equal, or None if this is some other series
    days: Years  # `align` against that column

    @classmethod
    def of(cls, years: Years, record: pd.DataFrame) -> "Audit":
        for name, column in record.items():
            days = {y: align(values, column[column.index.year == y]) for y, values in years.items()}
            if pd.concat(days.values()).notna().mean() > 0.5:
                return cls(years, record, name, days)
        return cls(years, record, None, {})

    @property
    def table(self) -> pd.DataFrame:
        """By year, how many values there are, and how many equal each column on their own day."""
        rows = {}
        for year, days in self.days.items():
            rows[year] = {"values": len(days)} | {
                f"equal to the {name.lower()}": np.sum(_cents(column) == _cents(self.years[year]))
                for name, column in self.record.reindex(days).items()
            }
        return pd.DataFrame(rows).T.rename_axis("year")

    @property
    def missing(self) -> pd.DatetimeIndex:
        """The record's days in these years that no value matches."""
        covered = self.record.index[self.record.index.year.isin(list(self.days))]
        return covered.difference([day for days in self.days.values() for day in days.dropna()])

    @property
    def dated(self) -> Years:
        """The years with the record's dates if it accounts for every value, else as they are."""
        if self.days and all(days.notna().all() for days in self.days.values()):
            return {y: self.years[y].set_axis(pd.DatetimeIndex(d)) for y, d in self.days.items()}
        return self.years
