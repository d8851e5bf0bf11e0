"""What notebook 4 asks, and the usual mistakes."""

from collections.abc import Iterator
from math import sqrt
from typing import Any

from helpers.autoregression.notation import BEST, WEIGHTS, regression
from helpers.check.asks import Formula, Kind, Mistakes, Number, Words, Working
from helpers.check.notation import solved_for

_FITTED = solved_for(regression, WEIGHTS, BEST)


def _coefficients(table: list[dict[str, float]]) -> Iterator[Number]:
    for k, row in enumerate(table[:5], 1):
        for j in range(1, k + 1):
            mirror = row[f"w{k + 1 - j}"]
            yield Number(
                f"k{k} w{j}",
                row[f"w{j}"],
                mistakes={"Check the order of the lags.": lambda _, mirror=mirror: mirror},
                rivals=[f"w{other}" for other in range(6) if other != j],
                about=f"$w_{j}$ for $k = {k}$",
                cell=(f"$k = {k}$", f"$w_{j}$"),
            )


def _errors(table: list[dict[str, float]]) -> Iterator[Number]:
    slips: Mistakes = {"Take no square root.": sqrt, "Do not scale it.": lambda mse: mse * 1e4}
    for row in table:
        for year in "train", "test":
            k = row["k"]
            about, cell = f"The {year} MSE for $k = {k}$", (f"$k = {k}$", f"{year} MSE")
            rivals = {"train", "test", "RMSE", "SSE", "MAE"} - {year}
            yield Number(f"k{k} {year}", row[year], 4, slips, rivals, about=about, cell=cell)


def asked(values: dict[str, Any]) -> dict[str, list[Kind]]:
    sums = [
        Formula("A", "A_{ij}", "x_t, k, T", about="$A_{ij}$"),
        Formula("b", "b_i", "x_t, k, T", about="$b_i$"),
    ]
    offset = values["4d"]["first_day"][0]["first price predicted"] - 1
    first = Formula(
        "first",
        f"k + {offset}",
        "k",
        mistakes={"Count the year's prices from 1. Does each have a term?": f"k + {offset - 1}"},
        about="Which of the year's prices, counted from 1, is the first to be predicted",
    )
    working = Working(results=[*sums, first], solutions=[_FITTED], spare="u", optional=True)
    return {
        "4c": [Words("answer", about="Your answer"), Working(spare="n r a", optional=True)],
        "4d": [*sums, first, *_coefficients(values["4d"]["coefficients"]), working],
        "4e": list(_errors(values["4e"]["own_days"])),
    }
