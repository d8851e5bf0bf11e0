from fractions import Fraction

import numpy as np
import pytest
from pytest import approx

from helpers.descent import model as descent


def test_reference_values():
    n = np.arange(11)
    assert descent.iterate(1, 4 / 9, 1 / 9, 10) == approx((1 + 2 * n / 3) / 3.0**n)
    assert descent.iterate(3, 0.1, 0, 10) == approx(0.7**n)
    assert [descent.rate(4 / 9, 1 / 9), descent.rate(4 / 9, 0)] == approx([1 / 3, 5 / 9])


@pytest.mark.parametrize("seed", range(30))
def test_the_closed_form_the_rate_and_the_stable_triangle(seed):
    alpha, step, beta = np.random.RandomState(seed).uniform([0.1, -0.5, -1.2], [5, 4.5, 1.2])
    assert descent.closed_form(step, beta, 15) == approx(
        descent.iterate(alpha, step / alpha, beta, 15)
    )
    radius = np.abs(np.linalg.eigvals([[1 - step + beta, -beta], [1, 0]])).max()
    assert descent.rate(step, beta) == approx(radius)
    assert (radius < 1) == (beta < 1 and 0 < step < 2 * (1 + beta))


@pytest.mark.parametrize(("step", "beta"), [(1, 0), (0, 1), (0, 0), (4, 1), (0.25, 0.25)])
def test_double_roots_and_edges(step, beta):
    assert descent.closed_form(step, beta, 9) == approx(descent.iterate(1, step, beta, 9))


def test_steps_grow_like_kappa_and_its_root():
    few, many = descent.race([25, 2500]).to_dict("records")
    assert many["plain"] == approx(2500 / 2 * np.log(1e6), rel=0.001)
    assert many["momentum, theory"] == approx(50 / 2 * np.log(1e6), rel=0.01)
    assert many["momentum"] / few["momentum"] == approx(10, rel=0.2)


@pytest.mark.parametrize("seed", range(10))
def test_the_exact_solution_agrees_with_numpy(seed):
    numerators = np.random.RandomState(seed).randint(-30, 30, 3).tolist()
    alpha, eta, beta = (Fraction(n, 17) for n in numerators)
    solution = descent.solve(alpha, eta, beta)
    roots = np.sort_complex(np.roots([1, float(alpha * eta - 1 - beta), float(beta)]))
    assert np.sort_complex([complex(*root) for root in solution.roots]) == approx(roots)
    assert solution.rate == approx(np.abs(roots).max())
