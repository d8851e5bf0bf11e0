"""Sentences about gradient descent."""

from decimal import Context
from fractions import Fraction
from itertools import count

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


def learning_rates(eta: Fraction, factor: Fraction, limit: Fraction, fastest: Fraction) -> str:
    return (
        f"Descent converges for 0 < η < 2/α, which here is {_shown(limit, eta)}. It is fastest at "
        f"the inverse of the second derivative, here {_shown(fastest, eta)}. At η = "
        f"{_shown(eta, limit)} the factor is {_shown(factor)}, so descent {_fate(factor)}."
    )


def _roots(solution: Solution) -> str:
    (first, imaginary), (second, _) = solution.roots
    if solution.discriminant == 0:
        return f"The two roots coincide, so εₙ = cⁿε₀ is a solution for c = {_shown(first)}."
    if solution.discriminant > 0:
        both = f"c = {_shown(first, second)} and for c = {_shown(second, first)}"
        return f"εₙ = cⁿε₀ is a solution for {both}."
    return f"εₙ = cⁿε₀ is a solution for the complex c = {_shown(first)} ± {_shown(imaginary)} i."


def _outcome(rate: Fraction | float) -> str:
    return "converges" if rate < 1 else "diverges" if rate > 1 else "does not converge"


def momentum(solution: Solution) -> str:
    ours, theirs = solution.rate, abs(solution.factor)
    if solution.factor == 1:
        effect = "but with η = 0 a run from rest never moves at all"
    elif max(ours, theirs) >= 1:
        effect = f"so descent {_outcome(ours)} with it and {_outcome(theirs)} without"
    elif ours == theirs:
        effect = "so momentum changes nothing here"
    else:
        effect = f"so momentum is {'faster' if ours < theirs else 'slower'} here"
    return (
        f"{_roots(solution)} The convergence rate is {_shown(ours, theirs)}, against "
        f"{_shown(theirs, ours)} without momentum, {effect}."
    )


def verdict(rate: float) -> str:
    """For the sliders, whose floats miss the edge of the stable region by a rounding error."""
    rate = round(float(rate), 7)
    return f"The rate is {_shown(rate, digits=3)}, so descent {_outcome(rate)}."
