"""Formulas and sentences about dropout."""

from fractions import Fraction

from helpers.show.markup import tex


def in_p(factor: str, value: Fraction, rest: str) -> list[str]:
    """Two lines of TeX: a product with a `factor` in p, then the same with the factor's `value`."""
    product = "0" if value == 0 else rest if value == 1 else rf"{tex(value)} \cdot {rest}"
    return [rf"{factor} \cdot {rest}", f"= {product}"]


def all_or_nothing(p: float) -> str:
    if p == 0:
        return " With p = 0 every input is dropped, so the weights do not matter."
    return " With p = 1 nothing is dropped, so there is no noise and no penalty." if p == 1 else ""
