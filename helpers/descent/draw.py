"""A student's own numbers for 3(d)."""

from fractions import Fraction
from random import Random
from typing import Any

from helpers.descent.model import solve

ROOTS = sorted({Fraction(p, q) for q in range(2, 13) for p in range(1, q)})
CURVATURES = [Fraction(1, 4), Fraction(1, 2), *map(Fraction, range(1, 7))]


def draw(random: Random, fixed: dict[str, Any]) -> dict[str, Any] | None:
    """Start from two tidy roots, whose product is β and for which (1 - c₁)(1 - c₂) is αη."""
    c1, c2 = random.choices(ROOTS, k=2)
    exact = {name: Fraction(value).limit_denominator(10**6) for name, value in fixed.items()}
    alpha = exact.get("curvature") or random.choice(CURVATURES)
    eta = exact.get("learning_rate", (1 - c1) * (1 - c2) / alpha)
    beta = exact.get("momentum", c1 * c2)
    values = {"curvature": alpha, "learning_rate": eta, "momentum": beta}
    tidy = all(values[name].denominator <= 100 for name in values.keys() - fixed)
    solution = solve(alpha, eta, beta)
    return values if tidy and solution.discriminant >= 0 and solution.rate < 1 else None
