"""Each recorded mistake, against a program with that bug, written in plain loops."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from helpers.bundled import DATA
from helpers.check import marking
from helpers.show.recorded import answers, solved
from tests.support import committed, hinted

PRICES = pd.read_csv(DATA / "nasdaq_undated.csv").groupby("year")["value"]
FIRST, SECOND = (list(prices) for _, prices in PRICES)
VALUES = {part: answer["values"] for part, answer in answers(committed(4)).items()}


def returns(v, simple=False):
    return [v[t] / v[t - 1] - 1 if simple else np.log(v[t] / v[t - 1]) for t in range(1, len(v))]


def fit(x, k):
    return np.linalg.lstsq([x[t - k : t][::-1] for t in range(k, len(x))], x[k:])[0]


def squares(x, w):
    return [(x[t] - w @ x[t - len(w) : t][::-1]) ** 2 for t in range(len(w), len(x))]


@pytest.mark.parametrize("k", range(1, 6))
def test_the_errors_and_coefficients_of_each_bug(k):
    train, test = returns(FIRST), returns(SECOND)
    w, simple = fit(train, k), fit(returns(FIRST, True), k)
    expected = {
        ("train", "simple"): np.mean(squares(returns(FIRST, True), simple)),
        ("test", "simple"): np.mean(squares(returns(SECOND, True), simple)),
        ("test", "fitted again"): np.mean(squares(test, fit(test, k))),
        ("train", "by T"): sum(squares(train, w)) / len(train),
        ("test", "by T"): sum(squares(test, w)) / len(test),
        ("test", "training year, which is a fair convention"): np.mean(
            squares(train[-k:] + test, w)
        ),
        ("test", "spans the new year"): np.mean(squares(returns(FIRST[-k - 1 :] + SECOND), w)),
    }
    for (year, hint), mse in expected.items():
        assert hinted(VALUES["4e"]["mistakes"][f"k{k} {year}"], hint) == approx(mse)
    for j, coefficient in enumerate(simple, 1):
        assert hinted(VALUES["4d"]["mistakes"][f"k{k} w{j}"], "simple") == approx(coefficient)


def test_the_marker_calls_the_first_lags_a_convention():
    train, test = returns(FIRST), returns(SECOND)
    mse = np.mean(squares(train[-2:] + test, fit(train, 2)))
    found = marking.mark(marking.asked(solved(committed(4)))["4e"], "k2 test", f"{mse:.4g}")
    assert found.verdict == "wrong" and "convention" in found.hint
