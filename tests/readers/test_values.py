import random
from fractions import Fraction
from pathlib import Path

import pandas as pd
import pytest

from helpers.errors import InputError
from helpers.readers import columns, numbers, parameters


@pytest.mark.parametrize(("group", "point"), [",.", ".,", " ,", "'.", "\u202f,"])
@pytest.mark.parametrize("currency", ["{}", "₹{}", "R$ {}", "{} €", "CHF {}", "Rs.{}"])
def test_numbers_written_in_any_style_keep_their_value(group, point, currency):
    draw = random.Random(0)
    values = [round(10 ** draw.uniform(-2, 8), 2) for _ in range(50)]
    marks = str.maketrans(",.", group + point)
    cells = pd.Series([currency.format(f"{v:,.2f}".translate(marks)) for v in values])
    assert list(columns.numbers(Path("a"), cells, ";")) == values


def test_indian_grouping_and_what_is_no_number():
    assert columns.numbers(Path("a"), pd.Series(["1,23,456.5"]), ",")[0] == 123456.5
    assert not any(map(columns.is_number, ["", ".", "$", "12x", "1.2.3", "inf", "1e999"]))


def test_a_float_stands_for_its_simple_fraction():
    assert parameters.number("x", 4 / 9, 0, 1) == Fraction(4, 9)
    assert parameters.number("x", 0.4444, 0, 1) == Fraction(4444, 10000)


@pytest.mark.parametrize("value", ["many", "1/0", float("nan"), 2.5, 11])
def test_a_bad_whole_number_is_refused_by_name(value):
    with pytest.raises(InputError, match="^size must be"):
        parameters.whole_number("size", value, 1, 10)


@pytest.mark.parametrize("text", ["0.25", " 0,25", "1/4", "1 / 4", "25e-2", "−1/−4", "+0,250"])
def test_a_typed_number_in_any_spelling(text):
    assert numbers.typed(text) == Fraction(1, 4)


@pytest.mark.parametrize("text", ["1,250", "1 1/2", "1/2/3", "1/0", "", "1e999999999", "inf"])
def test_what_is_no_number_or_could_be_two(text):
    with pytest.raises(ValueError):
        numbers.typed(text)


def test_a_whole_number_may_have_its_thousands_after_a_full_stop():
    assert numbers.typed("100.000") == numbers.typed("100.0", whole=True) == 100
    with pytest.raises(ValueError):
        numbers.typed("100.000", whole=True)
