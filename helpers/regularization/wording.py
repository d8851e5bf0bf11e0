"""Formulas and sentences about dropout."""

from fractions import Fraction

from helpers.show.markup import tex


def times(coefficient: Fraction, formula: str) -> str:
    """TeX for a product, which leaves out a factor of one and vanishes with a factor of zero."""
    if coefficient in (0, 1):
        return formula if coefficient else "0"
    return rf"{tex(coefficient)} \cdot {formula}"


def all_or_nothing(p: float) -> str:
    if p == 0:
        return " With p = 0 every input is dropped, so the weights do not matter."
    return " With p = 1 nothing is dropped, so there is no noise and no penalty." if p == 1 else ""
