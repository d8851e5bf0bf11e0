"""What operators, relations and functions do to numbers, vectors and sets."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from helpers.formula.errors import Unreadable

MAX_EXPONENT = 1000


def _arrays_agree(a: np.ndarray, b: np.ndarray, share: float, amount: float) -> bool:
    """They must have one shape, except that the number 0 is also any array of zeros."""
    has_lone_zero = any(side.shape == () and side == 0 for side in (a, b))
    if a.shape != b.shape and not has_lone_zero:
        return False
    return bool(np.all(abs(a - b) <= share * abs(a) + amount))


def agree(a: Any, b: Any, share: float = 1e-6, amount: float = 1e-7) -> bool:
    """Equality to within a `share` of the size plus an `amount`, as finite differences need."""
    if isinstance(a, set) or isinstance(b, set):
        return bool(a == b)
    if isinstance(a, np.ndarray) or isinstance(b, np.ndarray):
        return _arrays_agree(np.squeeze(a), np.squeeze(b), share, amount)  # a row is as a column
    return bool(a == b or abs(a - b) <= share * min(abs(a), abs(b)) + amount)  # ∞ is only == ∞


RELATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "=": agree,
    "≈": agree,
    "≠": lambda a, b: not agree(a, b),
    "<": lambda a, b: a < b and not agree(a, b),
    ">": lambda a, b: a > b and not agree(a, b),
    "≤": lambda a, b: a < b or agree(a, b),
    "≥": lambda a, b: a > b or agree(a, b),
    "∈": lambda a, b: a in b,
    "∉": lambda a, b: a not in b,
}
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "exp": lambda x: np.exp(x * 1.0),
    "log": lambda x: np.log(x * 1.0),
    "sqrt": lambda x: np.emath.sqrt(x * 1.0),
    "abs": lambda x: len(x) if isinstance(x, set) else abs(x),
    "norm": lambda x: np.linalg.norm(x * 1.0),
    "sign": lambda x: np.sign(x * 1.0),
    "dot": lambda a, b: np.dot(a * 1.0, b),
    "len": len,
    "max": max,
    "min": min,
}
BIG: dict[str, Callable[[list[Any]], Any]] = {
    "Σ": sum,
    "Π": partial(math.prod, start=1.0),
    "mean": lambda terms: sum(terms) / len(terms),
}


def float_if_huge(value: Any) -> Any:
    """Whole numbers are exact while they are short enough to multiply quickly."""
    return float(value) if isinstance(value, int) and value.bit_length() > 500 else value


def power(base: Any, exponent: Any) -> Any:
    if abs(exponent) > MAX_EXPONENT:
        raise Unreadable(f"an exponent is over {MAX_EXPONENT:,}")
    if isinstance(base, np.ndarray):
        if base.ndim > 1 and exponent == -1:
            return np.linalg.inv(base)
        return (base * 1.0) ** exponent
    return float_if_huge((base.item() if isinstance(base, np.generic) else base) ** exponent)


def matrix_product(a: np.ndarray, b: np.ndarray) -> Any:
    """The product of two arrays. That of a row and a vector is a number."""
    return np.squeeze(a @ b)[()]


def slope(f: Callable[[float], Any], size: float = 0) -> Any:
    """The derivative at zero, from four nearby values. A variable of some `size` moves further."""
    h = 3e-4 * (1 + 3 * size)
    return (8 * (f(h) - f(-h)) - (f(2 * h) - f(-2 * h))) / (12 * h)
