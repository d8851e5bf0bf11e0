"""Conclusions about the stock-market autoregression."""

from typing import Any

import numpy as np
import pandas as pd

from helpers import autoregression as ar
from helpers.audit import Audit, Years, has_dates
from helpers.markup import listing, number, plural


def day(label: Any) -> str:
    """A date, or the number of a day in an undated year."""
    return f"{label.day} {label:%B %Y}" if isinstance(label, pd.Timestamp) else f"day {label}"


def describe(source: str, years: Years) -> str:
    (train, a), (test, b) = years.items()
    text = (
        f"We use {source}: {len(a)} values from {train} to train on, and {len(b)} from {test} to "
        "test on."
    )
    if source == "the course's NASDAQ series":
        text += (
            " The bundled copy was rebuilt from the public record of opening values, and it "
            "matches the course's two files by checksum. The audit in (b) is not told that."
        )
    return text


def peak(years: Years, closes: Years, is_nasdaq: bool) -> str:
    year, values = next(iter(years.items()))
    text = (
        f"The series for {year} peaks at {values.max():,.2f} on {day(values.idxmax())}, "
        f"and ends the year {1 - values.iloc[-1] / values.max():.1%} below that."
    )
    if not (is_nasdaq and year == 2000):
        return text
    top = closes[year].max()
    return (
        "In March 2000 the dot-com bubble burst: internet shares, long bid up far beyond their "
        f"earnings, began to fall. {text} In the record of closes the top is {top:,.2f}, on "
        f"{day(closes[year].idxmax())}, and the fall by the year's end is "
        f"{1 - closes[year].iloc[-1] / top:.1%}."
    )


def _against_record(audit: Audit) -> str:
    if audit.column is None:
        return (
            "These values are not those of the NASDAQ record, so we can check them only against "
            "themselves."
        )
    values, opens, closes = audit.table.sum()
    text = "The values are opening prices, not closing ones. " if audit.column == "Open" else ""
    text += (
        f"Of {values} values, {opens} equal that day's open to the cent, and {closes} its close."
    )
    for year, days in audit.days.items():
        if days.isna().any():
            text += (
                f" In {year} the record disagrees on {listing(map(day, days.index[days.isna()]))}."
            )
    if len(missing := audit.missing):
        text += (
            f" No value matches {plural(len(missing), 'trading day')}: "
            f"{listing(map(day, missing))}."
        )
    return text


def validity(audit: Audit) -> str:
    years = audit.dated
    moves = pd.concat([values.pct_change().dropna() for values in years.values()])
    biggest = int(moves.abs().argmax())
    text = (
        f"{_against_record(audit)} The largest move is {number(moves.iloc[biggest], '+.1%')}, on "
        f"{day(moves.index[biggest])}, and there {'is' if (moves == 0).sum() == 1 else 'are'} "
        f"{plural(int((moves == 0).sum()), 'repeated value')}."
    )
    if all(map(has_dates, years.values())):
        gaps = pd.concat([values.index.to_series().diff().dropna() for values in years.values()])
        text += (
            f" The longest gap, of {plural(gaps.max().days, 'day')}, ends on {day(gaps.idxmax())}"
        )
        closed = audit.column and gaps.idxmax() == pd.Timestamp("2001-09-17")
        text += ": the market was shut after the attacks of 11 September." if closed else "."
    return text


def series(transform: str) -> str:
    if transform == "level":
        return " This run models the level itself, so from here on x is the price v."
    return ""


def first_day(values: pd.Series, x: np.ndarray, max_order: int) -> pd.DataFrame:
    """Where each model's sum starts. Taking returns uses up one value."""
    numbers = {k: k + 1 + len(values) - len(x) for k in range(1, max_order + 1)}
    table = pd.DataFrame({"first value predicted": numbers}).rename_axis("k")
    return (
        table.assign(date=[day(values.index[n - 1]) for n in numbers.values()])
        if has_dates(values)
        else table
    )


def readable(table: pd.DataFrame) -> pd.DataFrame:
    """The train and test errors, in a unit that shows their digits."""
    largest = table["train"].max()
    power = -4 * int(np.floor(np.log10(largest) / 4)) if 0 < largest < 0.01 else 0
    unit = (
        " × 10" + str(power).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")) if power else ""
    )
    return (table[["train", "test"]] * 10.0**power).rename(columns=lambda part: f"{part} MSE{unit}")


def own_days(table: pd.DataFrame) -> str:
    def span(part: str) -> str:
        return (
            f"from {table[part].iloc[0]:.4g} at k = 1 to {table[part].iloc[-1]:.4g} at k = "
            f"{table.index[-1]}"
        )

    if len(table) == 1:
        return (
            f"For k = 1 the MSE is {table['train'].iloc[0]:.4g} on train and "
            f"{table['test'].iloc[0]:.4g} on test."
        )
    return (
        f"On each model's own days, the MSE goes {span('train')} on train, and {span('test')} on "
        "test."
    )


def _lessons(own: pd.DataFrame, common: pd.DataFrame, years: Years) -> str:
    text = "On common days, training error falls as k grows, as it must. " if len(own) > 1 else ""
    seems, truly = (table["test"].iloc[-1] / table["test"][1] - 1 for table in (own, common))
    if seems < min(2 * truly, -0.01):
        text += (
            f"On each model's own days the test error seems to fall by {-seems:.1%}, but that is "
            f"mostly from dropping days: on common days it changes by {number(truly, '+.1%')}. "
        )
    train, test = years
    if (common["test"] < common["train"]).all():
        text += (
            "Test error is below training error, against the usual rule, but so it is with no "
            f"model at all: {test} was calmer than {train}. "
        )
    elif (common["test"] > common["train"]).all():
        text += (
            "Test error is above training error, as usual, but so it is with no model at all: "
            f"{test} moved more than {train}. "
        )
    return text


def recommendation(own: pd.DataFrame, common: pd.DataFrame, years: Years) -> str:
    gain = common["gain"]
    if (k := ar.winner(common)) is not None:
        advice = (
            f"k = {k}: it removes {gain[k]:.1%} of the test error of predicting no change, which "
            "is more than noise explains."
        )
    elif gain.max() > 0:
        advice = (
            f"none of the models: the best, k = {gain.idxmax()}, beats predicting no change by "
            f"{100 * gain.max():.2g}%, which is within the noise."
        )
    else:
        advice = "none of the models: all do worse on test than predicting no change."
    return f"{_lessons(own, common, years)}We recommend {advice}"


def significance(table: pd.DataFrame) -> str:
    clear = table.index[table["coefficient"].abs() > 1.96 * table["robust s.e."]]
    ratio = (table["robust s.e."] / table["classical s.e."]).mean()
    which = f"at lag {listing(clear)}" if len(clear) else "at no lag"
    return (
        f"The robust standard errors average {ratio:.2f} times the classical ones. By them, the "
        f"coefficient differs from zero at the 5% level {which}."
    )


def on_closes(results: pd.DataFrame) -> str:
    best = ar.winner(results)
    return (
        f"On the true closes, {'no k' if best is None else f'k = {best}'} beats predicting no "
        "change by more than noise."
    )


def across_years(results: pd.DataFrame, k: int) -> str:
    if results.empty:
        return "There is no pair of consecutive dated years on which to repeat the study."
    better, worse = (results["95% low"] > 0).sum(), (results["95% high"] < 0).sum()
    return (
        f"In {plural(len(results), 'pair')} of consecutive years, k = {k} beats predicting no "
        f"change in {(results['gain'] > 0).sum()}. It is significantly better in {better} and "
        f"significantly worse in {worse}."
    )


def volatility(correlations: pd.DataFrame) -> str:
    returns, sizes = correlations.mean()
    return (
        f"Over lags 1 to {len(correlations)}, the autocorrelation averages {number(returns)} for "
        f"returns and {number(sizes)} for their sizes."
    )
