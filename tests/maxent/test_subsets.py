from itertools import product

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import approx_fprime

from helpers.maxent import subsets


@pytest.mark.parametrize("seed", range(3))
def test_the_likelihood_and_its_gradient(seed):
    random = np.random.RandomState(seed)
    F, w = random.randn(5, 3), random.randn(3)
    sets = (random.rand(4, 5) < 0.4) | np.eye(4, 5, dtype=bool)
    P = np.exp(F @ w) / np.exp(F @ w).sum()
    L, gradient = subsets.log_likelihood(w, F, sets)
    assert np.exp(L) == approx(
        sum(P[list(ys)].prod() for ys in product(*map(np.flatnonzero, sets)))
    )
    numerical = approx_fprime(w, lambda w: subsets.log_likelihood(w, F, sets)[0])
    assert gradient == approx(numerical, abs=1e-5)


def test_subsets_recover_the_weights_and_guessing_does_not():
    proper, naive = subsets.experiment(np.array([0.7, 0.4]), 2000, 10).to_numpy()[:, :2]
    assert proper == approx([0.7, 0.4], abs=0.08)
    assert naive[0] < 0.55
