"""Marking answers to notebook 4."""

import pytest

from helpers.check import marking
from helpers.show.recorded import solved
from tests.support import committed


@pytest.fixture(scope="module")
def asks():
    return marking.asked(solved(committed(4)))


@pytest.mark.parametrize(
    ("part", "name", "text", "verdict", "hint"),
    [
        ("4a", "", "The bubble burst.", "manual", ""),
        ("4d", "", r"\sum_t x_{t-j} x_{t-i}", "right", ""),
        ("4d", "A", r"\sum_{t=k+2}^T x_{t-i} x_{t-j}", "wrong", ""),
        ("4d", "b", "sum_t x_t*x_{t-i}", "right", ""),
        ("4d", "first", "k + 2", "right", ""),
        ("4d", "first", "k + 1", "wrong", "Count the year's prices"),
        ("4d", "k2 w1", "-0.0421", "right", ""),
        ("4d", "k2 w1", "-0.0410", "wrong", "order of the lags"),
        ("4e", "", "1.081e-3", "right", ""),
        ("4e", "k5 test", "0.0006926", "right", ""),
        ("4e", "k1 test", "0.02794", "wrong", "square root"),
    ],
)
def test_answers_are_marked(asks, part, name, text, verdict, hint):
    mark = marking.mark(asks[part], name, text)
    assert mark.verdict == verdict
    assert hint in mark.hint
