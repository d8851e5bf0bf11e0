"""What the symbols of notebook 4 mean, and what each part asks for."""

from statistics import NormalDist
from typing import Any

import numpy as np

from helpers.autoregression.model import errors, lagged
from helpers.check.asks import Formula, Mistakes, Number, Words
from helpers.check.notation import Draw, Meanings


def returns(draw: Draw) -> Meanings:
    n, x = draw.among(3, 4, 5), draw.array(6)
    v = draw.number("v", 2, 9) * np.exp(np.cumsum([0, *x]))  # each day grows at the rate x
    symbols = {"n": n, "t": range(1, n + 1), "x_t": x, "v_t": lambda _, t: v[t]}
    return symbols | {"r": draw.number("r", 0.1, 0.4), "a": draw.number("a", 3, 9)}


def regression(draw: Draw) -> Meanings:
    k, T = draw.among((2, 7), (3, 8), (4, 11))
    x, w, units = draw.array(T), draw.array(k), np.eye(k)
    rows = lagged(x, k)

    def L(w: np.ndarray) -> float:
        return sum(np.log(NormalDist(row[1:] @ w).pdf(row[0])) for row in rows)

    # L is quadratic, so differences give its slope at zero and its curvature exactly.
    b = np.array([(L(e) - L(-e)) / 2 for e in units])
    A = np.array([[L(e) + L(f) - L(e + f) - L(0 * e) for f in units] for e in units])
    return {
        "k": k,
        "T": T,
        "t": range(k + 1, T + 1),
        "i": range(1, k + 1),
        "j": range(1, k + 1),
        "x_t": x,
        "u_i": draw.array(k),
        "w_j": w,
        "w^*": np.linalg.lstsq(rows[:, 1:], rows[:, 0])[0],
        "L": lambda scope: L(scope["w_j"]),
        "A, A_{ij}": A,
        "b, b_i": b,
        r"\text{MSE}": np.mean(errors(x, w) ** 2),
    }


NOTATION = {"4c": returns, "4d 4e": regression}


def asked(values: dict[str, Any]) -> dict[str, list[Words]]:
    first = values["4d"]["first_day"][0]["first price predicted"] - 1
    fit: list[Words] = [
        Formula("A", "A_{ij}", "x_t, k, T", about="$A_{ij}$"),
        Formula("b", "b_i", "x_t, k, T", about="$b_i$"),
        Formula(
            "first",
            f"k + {first}",
            "k",
            mistakes={"Count the year's prices from 1. Does each have a term?": f"k + {first - 1}"},
            about="Which of the year's prices, counted from 1, is the first to be predicted",
        ),
    ]
    for k, row in enumerate(values["4d"]["coefficients"][:5], 1):
        for j in range(1, k + 1):
            mirror = row[f"w{k + 1 - j}"]
            reverse = {"Check the order of the lags.": lambda _, mirror=mirror: mirror}
            about = f"$w_{j}$ for $k = {k}$"
            name, cell = f"k{k} w{j}", (f"$k = {k}$", f"$w_{j}$")
            fit.append(Number(name, row[f"w{j}"], mistakes=reverse, about=about, cell=cell))
    scores: list[Words] = []
    slips: Mistakes = {"Take no square root.": np.sqrt, "Do not scale it.": lambda mse: mse * 1e4}
    for own in values["4e"]["own_days"]:
        for year in "train", "test":
            about = f"The {year} MSE for $k = {own['k']}$"
            name, cell = f"k{own['k']} {year}", (f"$k = {own['k']}$", f"{year} MSE")
            scores.append(Number(name, own[year], 4, slips, about=about, cell=cell))
    return {"4d": fit, "4e": scores}
