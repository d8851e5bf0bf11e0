"""Conclusions about a series of prices, before any model is fitted to it."""

from typing import Any

import pandas as pd

from helpers.autoregression.audit import Audit, Peak
from helpers.autoregression.read import COURSE, RECORD, Prices
from helpers.show.markup import figures, listing, number, plural


def day(label: Any) -> str:
    """A date, or the number of a day in an undated year."""
    if label is pd.NaT:
        return "an unknown day"
    return f"{label.day} {label:%B %Y}" if isinstance(label, pd.Timestamp) else f"day {label}"


def describe(prices: Prices) -> str:
    (train, a), (test, b) = prices.years.items()
    text = (
        f"We use {prices.source}: {len(a)} values from {train} to train on, and {len(b)} from "
        f"{test} to test on."
    )
    bundled = f"They are in {COURSE.name}." * (prices.files == [COURSE])
    return " ".join([text, bundled, *prices.notes])


def origin(prices: Prices) -> str:
    if prices.files == [COURSE]:
        return (
            "The bundled copy was rebuilt from the public record of opening values, and it "
            "matches the course's two files by checksum. The comparison does not use that fact."
        )
    return "Our prices come from this very record." if prices.files == [RECORD] else ""


def peak(year: int, ours: Peak, closes: Peak | None) -> str:
    """The year's story. `closes` is the peak in the NASDAQ record, if this series is the NASDAQ."""
    end = f"{figures(100 * ours.fall, 1, 1)}% below that" if ours.fall else "at that peak"
    text = (
        f"The series for {year} peaks at {figures(ours.value)} on {day(ours.day)}, "
        f"and ends the year {end}."
    )
    if not (closes and year == 2000):
        return text
    return (
        "In March 2000 the dot-com bubble burst: internet shares, long bid up far beyond their "
        f"earnings, began to fall. {text} In the record of closes the top is "
        f"{figures(closes.value)}, on {day(closes.day)}, and the fall by the year's end is "
        f"{closes.fall:.1%}."
    )


def _against_record(audit: Audit) -> str:
    if audit.column is None:
        return (
            "The NASDAQ record does not hold these values, so we can check them only against "
            "themselves."
        )
    values, opens, closes = audit.table.sum()
    text = "The values are opening prices, not closing ones. " if audit.column == "Open" else ""
    text += (
        f"Of {values} values, that day's open matches {opens} to the cent, and its close "
        f"{closes or 'none'}."
    )
    wrong = [
        f"{day(date)} ({ours:,.2f} against {'no entry' if pd.isna(theirs) else f'{theirs:,.2f}'})"
        for date, ours, theirs in audit.differences.itertuples()
    ]
    if wrong:
        text += f" The data and the record disagree on {listing(wrong)}."
    if len(missing := audit.missing):
        text += (
            f" The data lack {plural(len(missing), 'trading day')}: {listing(map(day, missing))}."
        )
    if not wrong and not len(missing):
        text += " No value is wrong and no day is missing."
    if beyond := [year for year in audit.years if year not in audit.aligned]:
        text += f" The record does not cover {listing(beyond)}."
    return text


def validity(audit: Audit) -> str:
    moves, gaps = audit.moves, audit.gaps
    biggest = int(moves.abs().argmax())
    text = (
        f"{_against_record(audit)} The largest move is {number(moves.iloc[biggest], '+.1%')}, on "
        f"{day(moves.index[biggest])}, and we find {plural(audit.repeats, 'repeated value')}."
    )
    if gaps is not None:
        end = gaps.idxmax()
        text += f" The longest gap, of {plural(gaps.max().days, 'day')}, ends on {day(end)}"
        closed = audit.column and end == pd.Timestamp("2001-09-17")
        text += ": the market was shut after the attacks of 11 September." if closed else "."
    jumps = [f"{number(move, '+.1%')} on {day(date)}" for date, move in audit.splits.items()]
    if jumps:
        text += (
            f" A move of {listing(jumps, last='or')} looks like a stock split. If it is one, the "
            "results below are wrong: use prices that are adjusted for splits."
        )
    return text
