"""The coefficients of every order, from a year of returns."""

from functools import partial

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from helpers.autoregression.model import fit
from helpers.autoregression.read import MAX_DAYS_A_YEAR, MAX_ORDER
from tests.benchmarks.harness import Case


def least_squares(x, k):
    rows = sliding_window_view(x, k + 1)[:, ::-1]
    return np.linalg.lstsq(rows[:, 1:], rows[:, 0])[0]


def case(points, max_order):
    x = np.random.RandomState(0).standard_t(4, points) / 100

    def every_order(solve):
        return np.concatenate([solve(x, k) for k in range(1, max_order + 1)])

    ours, peer = partial(every_order, fit), partial(every_order, least_squares)
    exact = peer()
    return Case({"fit": [ours]}, {"lstsq": [peer]}, lambda w: np.abs(w - exact).max() < 1e-10)


ROWS = [
    ("Autoregression to order 5, 250 points", partial(case, 250, 5)),
    ("Autoregression to order 50, 10,000 points", partial(case, MAX_DAYS_A_YEAR, MAX_ORDER)),
]
