"""Conclusions about a series of prices, and about the models fitted to it."""

from typing import Any

import pandas as pd

from helpers.autoregression.audit import Audit, Years, has_dates
from helpers.show.markup import listing, number, plural

SERIES = {"log_return": "daily log returns", "level": "daily prices"}


def day(label: Any) -> str:
    """A date, or the number of a day in an undated year."""
    if label is pd.NaT:
        return "an unknown day"
    return f"{label.day} {label:%B %Y}" if isinstance(label, pd.Timestamp) else f"day {label}"


def peak(year: int, values: pd.Series, is_nasdaq: bool) -> str:
    top, fall = values.max(), 1 - values.iloc[-1] / values.max()
    text = (
        f"The series for {year} peaks at {top:{',.2f' if top >= 1 else '#.3g'}} on "
        f"{day(values.idxmax())}, and ends the year {fall:.1%} below that."
    )
    bubble = "In March 2000 the dot-com bubble burst, and internet shares began to fall."
    return f"{bubble} {text}" if is_nasdaq and year == 2000 else text


def validity(audit: Audit) -> str:
    """What the record says of the values, and whether any move looks like a stock split."""
    text = "The NASDAQ record does not hold these values, so we check them only for damage."
    if audit.column:
        text = f"The values for {listing(audit.aligned)} are the NASDAQ's {audit.column.lower()}s"
        text += ", and not its closes." if audit.column == "Open" else "."
        wrong, missing = (listing(map(day, days)) for days in (audit.wrong, audit.missing))
        text += f" They differ from the record on {wrong}" if wrong else " Each matches the record"
        text += f"; the data lack {missing}." if missing else "; no day is missing."
    if jumps := [f"{number(move, '+.1%')} on {day(date)}" for date, move in audit.splits.items()]:
        text += (
            f" A move of {listing(jumps, last='or')} looks like a stock split, which would make "
            "the results below wrong: use prices that are adjusted for splits."
        )
    return text


def damage(audit: Audit) -> pd.DataFrame:
    """A table of the usual signs of damage."""
    moves, days = audit.moves, audit.moves.index
    biggest = moves.abs().argmax()
    signs = {
        "largest move": f"{number(moves.iloc[biggest], '+.1%')}, on {day(days[biggest])}",
        "repeated values": str(sum(moves == 0)),
    }
    if has_dates(moves):
        gaps = pd.concat([values.index.to_series().diff() for values in audit.dated.values()])
        signs["longest gap"] = f"{plural(gaps.max().days, 'day')}, up to {day(gaps.idxmax())}"
    return pd.DataFrame({"found": signs}).rename_axis("sign")


def first_days(max_order: int, transform: str, values: pd.Series) -> pd.DataFrame:
    """For each k, the number and any date of the first price predicted. Returns use one up."""
    numbers = {k: k + 1 + (transform != "level") for k in range(1, max_order + 1)}
    table = pd.DataFrame({"first price predicted": numbers}).rename_axis("k")
    if has_dates(values):
        table["date"] = [day(values.index[n - 1]) for n in numbers.values()]
    return table


def recommendation(k: int | None, common: pd.DataFrame, years: Years) -> str:
    """The two usual lessons, and the k to use, from the models' errors on common days."""
    (train, test), worse = years, common["test"] > common["train"]
    side = "always above" if worse.all() else "at times above" if worse.any() else "always below"
    text = (
        "As usual, a greater k never fits the same training days worse. Test error is "
        f"{side} training error, and the row k = 0 shows that the series moved "
        f"{'more' if worse[0] else 'less'} per day in {test} than in {train}. We recommend "
    )
    if k is None:
        return text + "none of the models, as none beats predicting no change by more than noise."
    return text + f"k = {k}, which removes {common['gain'][k]:.1%} of the test error of k = 0."


def across_years(results: pd.DataFrame, k: int) -> str:
    if results.empty:
        return "There is no pair of consecutive dated years on which to repeat the study."
    better, worse = sum(results["95% low"] > 0), sum(results["95% high"] < 0)
    return (
        f"Over {plural(len(results), 'test year')}, k = {k} is significantly better than "
        f"predicting no change in {better or 'none'}, and significantly worse in {worse or 'none'}."
    )
