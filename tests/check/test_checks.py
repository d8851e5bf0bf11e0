"""The checks that a notebook runs in plain sight must be able to fail."""

import numpy as np
import pytest
import sympy as sp

from helpers import check

X = sp.Symbol("x")


@pytest.mark.parametrize("found", [[1, 2.001], [1, np.nan], [1, np.inf], [[1, 2]], 1])
def test_a_numerical_check_is_not_fooled(found):
    with pytest.raises(check.CheckFailed):
        check.close("they agree", found, [1, 2])


def test_a_failure_shows_both_values():
    with pytest.raises(check.CheckFailed, match=r"it is so:\n\[3\.\]\nagainst\n\[6\."):
        check.gradient("it is so", [3], lambda x: x @ x, np.array([3.0]))


def test_an_identity():
    check.identity("it is so", 2 * X, sp.diff(X**2))
    with pytest.raises(check.CheckFailed):
        check.identity("it is so", [2 * X, X], [sp.diff(X**2), 0])
