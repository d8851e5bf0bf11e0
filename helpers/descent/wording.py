"""Conclusions about gradient descent. The arguments are exact SymPy numbers."""

from typing import Any

import pandas as pd

from helpers.show.markup import number


def _shown(value: Any) -> str:
    """A short fraction as it is, and anything else as a decimal."""
    if value.is_Rational and value.q <= 100 and abs(value.p) < 10**6:
        return str(value).replace("-", "−")
    return number(float(value), ".6g")


def plain(factor: Any) -> str:
    """What happens to an error that is multiplied by `factor` at each step."""
    if factor == 0:
        return "reaches the minimum in one step"
    if abs(factor) == 1:
        return "never moves" if factor == 1 else "jumps between two points for ever"
    return ("converges" if abs(factor) < 1 else "diverges") + (
        ", overshooting at every step" if factor < 0 else ""
    )


def setting(alpha: Any, eta: Any) -> str:
    return (
        f"With α = {_shown(alpha)} the range is 0 < η < {_shown(2 / alpha)}, and the best η is "
        f"{_shown(1 / alpha)}. At η = {_shown(eta)} the factor is {_shown(1 - alpha * eta)}, so "
        f"descent {plain(1 - alpha * eta)}."
    )


def size(roots: list[Any]) -> Any:
    """The largest modulus among the roots."""
    return max(abs(root) for root in roots)


def _solutions(first: Any, second: Any) -> str:
    if first == second:
        return f"The two roots coincide, so εₙ = cⁿε₀ is a solution for c = {_shown(first)}."
    if first.is_real:
        return f"εₙ = cⁿε₀ is a solution for c = {_shown(first)} and for c = {_shown(second)}."
    real, imaginary = first.as_real_imag()
    return (
        f"The roots are complex, c = {_shown(real)} ± {_shown(abs(imaginary))} i, so a real error "
        "swings to and fro inside an envelope that goes as |c|ⁿ."
    )


def momentum(roots: list[Any], factor: Any) -> str:
    ours, theirs = size(roots), abs(factor)
    text = (
        f"{_solutions(*roots)} The convergence rate is {_shown(ours)}, against {_shown(theirs)} "
        "without momentum"
    )
    if factor == 1:
        return text + ". With η = 0, though, a run from rest never moves at all."
    if ours >= 1:
        fate = "diverges" if ours > 1 else "does not converge"
        return text + f". With momentum, descent {fate}. Without it, descent {plain(factor)}."
    if theirs >= 1:
        return text + ", so only with momentum does descent converge."
    effect = "changes nothing" if ours == theirs else "is faster" if ours < theirs else "is slower"
    return text + f", so momentum {effect} here."


def race(steps: pd.DataFrame) -> str:
    slow, slow_theory, fast, fast_theory = steps.iloc[-1]
    return (
        f"At κ = {steps.index[-1]:,}, momentum needs {slow / fast:.0f} times fewer steps than "
        f"plain descent: {fast:,} against {slow:,}. The two rates alone predict {fast_theory:,} "
        f"and {slow_theory:,}."
    )
