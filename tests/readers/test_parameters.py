from fractions import Fraction

from helpers.readers import parameters


def test_a_float_stands_for_its_simple_fraction():
    assert parameters.number("x", 4 / 9, 0, 1) == Fraction(4, 9)
    assert parameters.number("x", 0.4444, 0, 1) == Fraction(4444, 10000)
