"""Conclusions about the autoregressive models."""

import pandas as pd

from helpers.autoregression.audit import Years, has_dates
from helpers.autoregression.audit_wording import day
from helpers.autoregression.model import Models
from helpers.show.markup import listing, number, plural
from helpers.stats import Z95

SERIES = {"log_return": "daily log returns", "level": "daily prices"}


def logarithms(transform: str) -> str:
    level = " This run models the level itself, so from here on x is the price v."
    return (
        "Logarithms make relative changes add up over days, and make a gain and the loss that "
        "undoes it equal in size. Only in base e is a small log return about equal to the "
        f"fractional change.{level if transform == 'level' else ''}"
    )


def first_days(numbers: dict[int, int], values: pd.Series) -> pd.DataFrame:
    """A table of the first price that each model predicts, with its date if it has one."""
    table = pd.DataFrame({"first price predicted": numbers}).rename_axis("k")
    if has_dates(values):
        table["date"] = [day(values.index[n - 1]) for n in numbers.values()]
    return table


def solution(first: pd.DataFrame, models: Models) -> str:
    text = (
        "Solve Aw = b. The sums start at t = k + 1, which is the day of the year's price number "
        f"k + {first['first price predicted'][1] - 1}"
    )
    if "date" in first:
        text += ": " + listing(f"{first['date'][k]} for k = {k}" for k in sorted({1, len(first)}))
    orders = [k for k in models if k <= 5 or k == len(models)]  # the table has them all
    fits = [f"({', '.join(number(w, '.6f') for w in models[k])}) for k = {k}" for k in orders]
    return f"{text}. The coefficients, from lag 1 on, are {listing(fits)}."


def _unit(own: pd.DataFrame) -> tuple[float, str]:
    """A factor that brings the digits of small errors into view, and how to write it."""
    if own[["train", "test"]].min(axis=None) >= 0.01:
        return 1, ""
    return 1e4, " × 10⁴"


def readable(table: pd.DataFrame, own: pd.DataFrame) -> pd.DataFrame:
    """The train and test errors of `table`, in the unit that suits `own`."""
    factor, unit = _unit(own)
    return (factor * table[["train", "test"]]).rename(columns=lambda part: f"{part} MSE{unit}")


def own_days(own: pd.DataFrame) -> str:
    factor, unit = _unit(own)
    results = [
        f"{factor * own['train'][k]:#.6g} on train and {factor * own['test'][k]:#.6g} on test for "
        f"k = {k}"
        for k in sorted({1, len(own)})
    ]
    return f"On each model's own days, the MSE{unit} is {', and '.join(results)}."


def _effect_of_order(own: pd.DataFrame, common: pd.DataFrame) -> str:
    if len(own) == 1:
        return ""
    text = "On common days, training error falls as k grows, as it must. "
    if len(rises := own.index[own["train"].diff() > 0]):
        text += (
            f"On the models' own days it rises at k = {listing(rises)}, but only since the days "
            "differ. "
        )
    seems, truly = (table["test"].iloc[-1] / table["test"][1] - 1 for table in (own, common))
    text += (
        f"From k = 1 to k = {len(own)}, test error on common days changes by "
        f"{number(truly, '+.1%')}"
    )
    text += ", which points to overfitting. " if truly > 0.01 else ". "
    if seems < min(2 * truly, -0.01):
        text += (
            f"Its fall of {-seems:.1%} on their own days comes mostly from dropping early days. "
        )
    return text


def _effect_of_year(common: pd.DataFrame, years: Years) -> str:
    (train, test), higher = years, common["test"] > common["train"]
    moves = f"the series moved {'more' if higher[0] else 'less'} per day in {test} than in {train}"
    if higher.all():
        return f"Test error is above training error, as usual, but so it is for k = 0: {moves}. "
    if not higher.any():
        return (
            "Against the usual rule, test error is below training error, but so it is for k = 0: "
            f"{moves}. "
        )
    orders = listing(common.index[higher])
    return f"Test error is above training error only for k = {orders}; note that {moves}. "


def recommendation(k: int | None, own: pd.DataFrame, common: pd.DataFrame, years: Years) -> str:
    gain = common["gain"]
    if k is not None:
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
    return f"{_effect_of_order(own, common)}{_effect_of_year(common, years)}We recommend {advice}"


def significance(table: pd.DataFrame) -> str:
    clear = [f"w{i}" for i in table.index[table["coefficient"].abs() > Z95 * table["robust s.e."]]]
    ratio = (table["robust s.e."] / table["classical s.e."]).mean()
    return (
        f"The robust standard errors average {ratio:.2f} times the classical ones. By them, "
        f"{listing(clear) or 'no coefficient'} can be told from zero at the 5% level."
    )


def on_closes(best: int | None) -> str:
    return (
        "Since our values were opens, here is the same test on the true closes. On those, "
        f"{'no k' if best is None else f'k = {best}'} beats predicting no change by more than "
        "noise."
    )


def across_years(results: pd.DataFrame, k: int) -> str:
    if results.empty:
        return "There is no pair of consecutive dated years on which to repeat the study."
    ahead, better, worse = (
        plural(int(which.sum()), "year")
        for which in (results["gain"] > 0, results["95% low"] > 0, results["95% high"] < 0)
    )
    return (
        f"Over {plural(len(results), 'test year')}, k = {k} beats predicting no change in {ahead}. "
        f"It is significantly better in {better}, and significantly worse in {worse}."
    )


def volatility(correlations: pd.DataFrame) -> str:
    returns, sizes = correlations.abs().mean()
    text = (
        f"Over lags 1 to {len(correlations)}, the autocorrelation's magnitude averages "
        f"{returns:.2f} for returns and {sizes:.2f} for their sizes"
    )
    easier = ", so the size of a move is far easier to predict than its direction."
    return text + (easier if sizes > 3 * returns else ".")
