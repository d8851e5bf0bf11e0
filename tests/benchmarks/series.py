"""The coefficients of every order, from an array."""

from functools import partial

import numpy as np
from statsmodels.tsa.ar_model import AutoReg

from helpers.autoregression import model as autoregression
from tests.benchmarks.harness import Case


def case(points, max_order):
    x = np.random.RandomState(0).standard_t(4, points) / 100

    def ours():
        return np.concatenate(list(autoregression.fit(x, max_order).values()))

    def peer():
        return np.concatenate(
            [AutoReg(x, k, trend="n").fit().params for k in range(1, max_order + 1)]
        )

    return Case({"fit": [ours]}, {"AutoReg": [peer]}, lambda w: np.abs(w - ours()).max() < 1e-10)


ROWS = [
    ("Autoregression to order 5, 250 points", 10, partial(case, 250, 5)),
    ("Autoregression to order 50, a million points", 10, partial(case, 10**6, 50)),
]
