"""Checks on the numbers and words typed into a notebook's first cell."""

from fractions import Fraction

from helpers.errors import InputError
from helpers.readers import numbers


def number(name: str, value: object, low: float, high: float) -> Fraction:
    """A number between `low` and `high`, as the simple fraction it stands for: 0.4444… is 4/9."""
    try:
        typed = numbers.typed(str(value))
    except ValueError:
        raise InputError(f"{name} must be a number, not '{value}'") from None
    if not Fraction(str(low)) <= typed <= Fraction(str(high)):
        raise InputError(f"{name} must be between {low:,} and {high:,}, not {value}")
    simple = typed.limit_denominator(10**4)
    return simple if float(simple) == float(typed) else typed


def whole_number(name: str, value: object, low: int, high: int) -> int:
    """A whole number between `low` and `high`."""
    exact = number(name, value, low, high)
    if exact.denominator != 1:
        raise InputError(f"{name} must be a whole number, not {value}")
    return int(exact)


def seed(value: object) -> int:
    """A seed that NumPy accepts."""
    return whole_number("seed", value, 0, 2**32 - 1)


def choice(name: str, value: object, options: tuple[str, ...]) -> str:
    """One of `options`, typed in any letter case."""
    if (typed := str(value).strip().lower()) not in options:
        raise InputError(f"{name} must be {' or '.join(options)}, not '{value}'")
    return typed
