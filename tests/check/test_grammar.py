"""Reading and evaluating formulas, against Python's own arithmetic."""

import math
import random
from contextlib import suppress

import numpy as np
import pytest
from pytest import approx

from helpers.check.printing import tex
from helpers.check.scope import Scope, Undefined
from helpers.check.spelling import Unreadable

VALUES = {"a": 1.3, "b": -0.7, "λ": 0.4}
X = np.array([0.6, -1.1, 1.7])


def scope():
    return Scope.of(VALUES | {"i": range(1, 4), "x_i": X, "N": 3})


def value(text):
    (found,) = scope().values(scope().read(text))
    return found


def expression(chance, depth, i=False):
    """A random formula as Python would spell it, with every bracket."""
    if not depth:
        return chance.choice([*VALUES, "2", "0.25", "1e-2", *["x[i]"] * 3 * i])
    a, b = (expression(chance, chance.randrange(depth), i) for _ in range(2))
    body = expression(chance, depth - 1, True)
    shapes = [f"({a}) {sign} ({b})" for sign in "+-*/"] + [f"-({a})", f"({a})**2", f"abs({a})"]
    return chance.choice([*shapes, f"log(1 + ({a})**2)", f"max({a}, {b})", f"(SUM({body}))"])


@pytest.mark.parametrize("seed", range(4))
def test_random_expressions_keep_their_value_when_printed_and_read_back(seed):
    chance = random.Random(seed)
    names = VALUES | {"x": [None, *X.tolist()], "log": math.log}
    names["total"] = lambda term: sum(map(term, (1, 2, 3)))
    for _ in range(100):
        text = expression(chance, 4)
        with suppress(ZeroDivisionError):
            expected = eval(text.replace("SUM(", "total(lambda i: "), names)
            typed = text.replace("SUM", "sum_i")
            assert value(typed) == approx(expected), typed
            assert value(tex(scope().read(typed))) == approx(expected), typed


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2^3^2", 512),
        ("-2**2", -4),
        ("1/2N", 1 / 6),
        ("1/2 N", 1.5),
        (r"\frac12 a", 0.65),
        (r"\log_2 8 + log10(100) + \ln e", 6),
        ("log(a)^2", math.log(1.3) ** 2),
        ("|b| + 2|a - 2|", 2.1),
        ("sum(x(i).*x[i] for i in range(2, N + 1))", X[1:] @ X[1:]),
        ("x₁ + x2 + x[3]", X.sum()),
        (r"\sum_{k=2}^N x_k x_{k-1}", X[1:] @ X[:-1]),
        (r"\prod_k x_k", X.prod()),
        (r"\sum x_i / \sum x_i^2", X.sum() / (X @ X)),
        (r"\frac{d}{da} a^3", 3 * 1.3**2),
        (r"\begin{cases} 1 & b > 0 \\ 2 & \text{otherwise} \end{cases}", 2),
    ],
)
def test_spellings(text, expected):
    assert value(text) == approx(expected)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("1+" * 600 + "1", "longer than"),
        ("(" * 100 + "1" + ")" * 100, "inside one another"),
        ("9^9^9", "exponent"),
        (r"\sum_{k=1}^{10^{30}} k", "terms"),
        (r"\sum_{k=1}^{999} \sum_{m=1}^{999} \sum_{n=1}^{999} k", "steps"),
        (r"\frac{d}{da}" * 12 + "a", "steps"),
    ],
)
def test_limits(text, limit):
    with pytest.raises(Unreadable, match=limit):
        value(text)


def test_a_huge_product_overflows_instead_of_growing():
    with pytest.raises(Undefined):
        value("(9^999)^999 * 2")
