"""Sentences about gradient descent."""

from decimal import Context
from fractions import Fraction
from itertools import count

import pandas as pd

from helpers.descent.model import Solution


def _shown(value: Fraction | float, unlike: Fraction | int = 1, digits: int = 6) -> str:
    """A short fraction, or else a decimal long enough to be told from ±1 and from ±`unlike`."""
    value = Fraction(value)
    if value.denominator <= 100 and abs(value.numerator) < 10**6:
        return str(value).replace("-", "−")
    others = {Fraction(1), abs(Fraction(unlike))} - {abs(value)}
    for precision in count(digits):
        rounded = Context(precision).divide
        decimal = rounded(value.numerator, value.denominator)
        if all(decimal.copy_abs() != rounded(*other.as_integer_ratio()) for other in others):
            break
    return format(decimal.normalize(Context(precision)), "g").replace("-", "−")


def _fate(factor: Fraction) -> str:
    """What happens to an error that is multiplied by `factor` at each step."""
    if factor == 0:
        return "reaches the minimum in one step"
    if abs(factor) == 1:
        return "never moves" if factor == 1 else "jumps between two points for ever"
    overshoot = ", overshooting at every step" if factor < 0 else ""
    return ("converges" if abs(factor) < 1 else "diverges") + overshoot


def learning_rates(
    alpha: Fraction, eta: Fraction, factor: Fraction, limit: Fraction, fastest: Fraction
) -> str:
    return (
        "Descent converges for 0 < η < 2/α, and fastest at the inverse of the second derivative. "
        f"With α = {_shown(alpha)} the range is 0 < η < {_shown(limit, eta)}, and the best η is "
        f"{_shown(fastest, eta)}. At η = {_shown(eta, limit)} the factor is {_shown(factor)}, so "
        f"descent {_fate(factor)}."
    )


def _roots(solution: Solution) -> str:
    (first, imaginary), (second, _) = solution.roots
    if solution.discriminant == 0:
        return f"The two roots coincide, so εₙ = cⁿε₀ is a solution for c = {_shown(first)}."
    if solution.discriminant > 0:
        both = f"c = {_shown(first, second)} and for c = {_shown(second, first)}"
        return f"εₙ = cⁿε₀ is a solution for {both}."
    return (
        f"The roots are complex, c = {_shown(first)} ± {_shown(imaginary)} i, so a real error "
        "swings to and fro inside an envelope that goes as |c|ⁿ."
    )


def momentum(solution: Solution) -> str:
    ours, theirs = solution.rate, abs(solution.factor)
    text = (
        f"{_roots(solution)} The convergence rate is {_shown(ours, theirs)}, against "
        f"{_shown(theirs, ours)} without momentum"
    )
    if solution.factor == 1:
        return text + ". With η = 0, though, a run from rest never moves at all."
    if ours >= 1:
        fate = "diverges" if ours > 1 else "does not converge"
        return (
            text + f". With momentum, descent {fate}. Without it, descent {_fate(solution.factor)}."
        )
    if theirs >= 1:
        return text + ", so only with momentum does descent converge."
    effect = "changes nothing" if ours == theirs else "is faster" if ours < theirs else "is slower"
    return text + f", so momentum {effect} here."


def verdict(rate: float) -> str:
    """For the sliders, whose floats miss the edge of the stable region by a rounding error."""
    rate = round(float(rate), 7)
    fate = "converges" if rate < 1 else "diverges" if rate > 1 else "does not converge"
    return f"The rate is {_shown(rate, digits=3)}, so descent {fate}."


def race(steps: pd.DataFrame) -> str:
    slow, slow_theory, fast, fast_theory = steps.iloc[-1]
    return (
        f"At κ = {steps.index[-1]:,}, momentum needs {slow / fast:.0f} times fewer steps than "
        f"plain descent: {fast:,} against {slow:,}. The two rates alone predict {fast_theory:,} "
        f"and {slow_theory:,}."
    )
