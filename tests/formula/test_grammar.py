"""Reading and evaluating formulas, against Python's own arithmetic."""

import math
import random
from contextlib import suppress
from itertools import product

import numpy as np
import pytest
from pytest import approx

from helpers.formula import grammar
from helpers.formula.errors import Undefined, Unreadable
from helpers.formula.evaluation import Scope
from helpers.formula.printing import tex
from helpers.formula.tokens import tokenize

VALUES = {"a": 1.3, "b": -0.7, "λ": 0.4}
X = np.array([0.6, -1.1, 1.7])


def scope():
    counting = {"f_i": lambda _, i: sum(range(i))}
    return Scope.of(VALUES | {"i": range(1, 4), "x_i, x": X, "N": 3} | counting)


def value(text):
    (node,) = scope().read(text)
    (found,) = scope().values(node)
    return found


# What each piece means in Python, and the ways to type it: in TeX, plain text, Unicode and NumPy.
LEAVES = {
    "a": ["a", r"\mathit{a}", "𝑎", "{a}"],
    "b": ["b", r"\mathbf b"],
    "λ": ["λ", r"\lambda", "lambda", "lam"],
    "2": ["2", "2.0"],
    "0.25": ["0.25", ".25", r"\frac14", "¼", "2.5e-1"],
    "x[2]": ["x_2", "x[2]", "x(2)", "x₂", "x2", "x_{2}"],
}
INDEXED = {"x[i]": ["x_i", "x[i]", "x(i)", "xᵢ", "x_{i}", "xi"]}
SHAPES = {
    "(A) + (B)": ["A + B", "(A)+(B)"],
    "(A) - (B)": ["A - (B)", "A − [B]"],
    "(A) * (B)": [
        "(A)*(B)",
        "(A)(B)",
        r"\left(A\right) \cdot \Big(B\Big)",
        "(A) × (B)",
        "(A).*(B)",
    ],
    "(A) / (B)": ["(A)/(B)", r"\frac{A}{B}", r"\dfrac{A}{B}", "(A) ÷ (B)", "(A)*(B)^-1"],
    "-(A)": ["(-(A))", r"\{−(A)\}"],
    "(A)**2": ["(A)^2", "(A)**2", "(A)²", "(A)^{2}", "np.square(A)", "pow(A, 2)", "(A).^2"],
    "abs(A)": ["abs(A)", "(|(A)|)", r"\lvert A \rvert", "np.abs(A)"],
    "log(1 + (A)**2)": ["log(1 + (A)^2)", r"\ln\left(1 + (A)^2\right)", "math.log(1+(A)**2)"],
    "exp(-abs(A))": ["exp(-abs(A))", "e^{-abs(A)}", r"\exp\{-abs(A)\}"],
    "sqrt(abs(A))": ["sqrt(abs(A))", r"\sqrt{abs(A)}", "√(abs(A))"],
    "max(A, B)": ["max(A, B)", r"\max\{A, B\}", "np.maximum(A, B)"],
    "(A) if b < 0 else (B)": [
        "(A if b < 0 else B)",
        "(A if b < 0, B otherwise)",
        r"\begin{cases} B & b \ge 0 \\ A & \text{otherwise} \end{cases}",
    ],
    "total(lambda i: I)": [
        "(sum_i (I))",
        r"(\sum_{i=1}^{N} (I))",
        "(Σᵢ (I))",
        "(sum_{i=1..N} (I))",
        "sum((I) for i in range(1, N + 1))",
    ],
}


def expression(chance, depth, leaves=LEAVES):
    """A random formula in Python, and in a random mix of the other spellings."""
    if not depth:
        meaning = chance.choice(list(leaves))
        return meaning, chance.choice(leaves[meaning])
    meaning = chance.choice(list(SHAPES))
    parts = {name: expression(chance, chance.randrange(depth), leaves) for name in "AB"}
    parts["I"] = expression(chance, depth - 1, leaves | INDEXED)
    templates = meaning, chance.choice(SHAPES[meaning]).replace(r"\Big", r"\big")
    return tuple(
        "".join(parts[c][side] if c in parts else c for c in template)
        for side, template in enumerate(templates)
    )


@pytest.mark.parametrize("seed", range(4))
def test_random_formulas_have_their_value_in_any_spelling_and_when_printed(seed):
    chance = random.Random(seed)
    names = VALUES | {"x": [None, *X.tolist()]} | vars(math)
    names["total"] = lambda term: sum(map(term, (1, 2, 3)))
    for _ in range(120):
        meaning, typed = expression(chance, 3)
        with suppress(ZeroDivisionError):
            expected = eval(meaning, names)
            assert value(typed) == approx(expected), typed
            assert value(tex(*scope().read(typed))) == approx(expected), typed


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2^3^2", 512),
        ("-2**2", -4),
        ("-{a + 1}", -0.3),  # braces are not seen
        ("{a^2}^3", 1.3**6),
        (r"\log_2 8 + log10(100) + \ln e", 6),
        ("log(a)^2", math.log(1.3) ** 2),
        ("sum(x)^2", X.sum() ** 2),  # a call ends at its bracket
        (r"\sum_i (x_i)^2", X @ X),  # and a sum sign does not
        ("x·x + x^T x + dot(x, x) + ||x||_2^2", 4 * X @ X),
        (r"\sum_{k=2}^N x_k x_{k-1}", X[1:] @ X[:-1]),
        (r"\sum_{i \ne k} x_i x_k", X.sum() ** 2 - X @ X),
        (r"\prod_k x_k", X.prod()),
        (r"\sum x_i / \sum x_i^2", X.sum() / (X @ X)),
        (r"\frac{d}{da} a^3 + d(a b)/db + ∇_a a", 3 * 1.3**2 + 1.3 + 1),
        (r"\frac{\partial^2 a^3}{\partial a^2}", 6 * 1.3),
        ("a ∈ (1, 1.3]", True),
        ("a ∈ (1, 1.3)", False),
    ],
)
def test_spellings(text, expected):
    assert value(text) == approx(expected)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1/2N", [1 / 6, 1.5]),
        ("1/a b", [-0.7 / 1.3, 1 / (1.3 * -0.7)]),
        ("2{a + 1}", [3.6, 4.6]),
        ("ln 2a", [math.log(2) * 1.3, math.log(2.6)]),
        ("sum_{i=2}^N x_i-1", [X[1:].sum() - 1, X[:-1].sum()]),
        ("a b + 1", [1.3 * -0.7 + 1]),
    ],
)
def test_the_usual_reading_comes_first_and_then_any_other(text, values):
    readings = grammar.readings(tokenize(text), text, scope().vocabulary)
    assert [scope().values(reading)[0] for reading in readings] == approx(values)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("1+" * 600 + "1", "longer than"),
        ("(" * 100 + "1" + ")" * 100, "inside one another"),
        ("(" * 499 + "1" + ")" * 499, "inside one another"),
        ("a " * 400, "in a row"),
        ("9^9^9", "exponent"),
        (r"\sum_{k=1}^{10^{30}} k", "terms"),
        (r"\sum_{k=1}^{999} \sum_{m=1}^{999} \sum_{n=1}^{999} k", "steps"),
        (r"\frac{d}{da}" * 12 + "a", "steps"),
        ("f_inf", "index over"),  # inside a notation's own function
        ("f_{10^12}", "index over"),
        (r"\sum_{k=1}^{999} f_{999}", "steps"),
    ],
)
def test_limits(text, limit):
    with pytest.raises(Unreadable, match=limit):
        value(text)


def test_a_huge_product_overflows_instead_of_growing():
    with pytest.raises(Undefined):
        value("(9^999)^999 * 2")


@pytest.mark.parametrize("shape", ["{} or {} and {}", "({} or {}) and {}", "{} and ({} or {})"])
def test_conditions_group_as_in_python_and_are_shown_so(shape):
    for truths in product(["0 < 1", "1 < 0"], repeat=3):
        text = shape.format(*truths)
        assert value(text) == value(tex(*scope().read(text))) == eval(text), text


def test_a_number_may_be_in_either_of_two_intervals():
    assert value("a ∈ (1, 2) or a ∈ (-1, 0)") and not value("a ∈ (2, 3) or a ∈ (-1, 0)")
