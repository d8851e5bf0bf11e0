"""Conclusions about gradient descent. The arguments are exact SymPy numbers."""

from typing import Any

import pandas as pd

from helpers.markup import number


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
        f"With α = {_shown(alpha)} the range is 0 < η < {_shown(2 / alpha)}, and the best rate is "
        f"{_shown(1 / alpha)}. At η = {_shown(eta)} the factor is {_shown(1 - alpha * eta)}, so "
        f"descent {plain(1 - alpha * eta)}."
    )


def size(roots: list[Any]) -> Any:
    """The largest modulus among the roots."""
    return max(abs(root) for root in roots)


def momentum(roots: list[Any], factor: Any) -> str:
    first, second = roots
    if first == second:
        text = f"The two roots coincide, at c = {_shown(first)}."
    elif first.is_real:
        text = f"There are two solutions, c = {_shown(first)} and c = {_shown(second)}."
    else:
        real, imaginary = first.as_real_imag()
        text = (
            f"The roots are complex, c = {_shown(real)} ± {_shown(abs(imaginary))} i, so the "
            "error oscillates."
        )
    ours, theirs = size(roots), abs(factor)
    text += (
        f" In the long run each step multiplies the error's size by {_shown(ours)}, against "
        f"{_shown(theirs)} without momentum"
    )
    if ours >= 1:
        without = f"Without momentum, descent {plain(factor)}."
        return (
            text
            + f". With momentum it {'diverges' if ours > 1 else 'does not converge'}. {without}"
        )
    if theirs >= 1:
        return text + ", so only with momentum does it converge."
    effect = "changes nothing" if ours == theirs else "is faster" if ours < theirs else "is slower"
    return text + f", so momentum {effect} here."


def race(steps: pd.DataFrame) -> str:
    last = steps.iloc[-1]
    return (
        f"At κ = {steps.index[-1]:,}, plain descent takes {last['plain']:,} steps (theory: "
        f"{last['plain, theory']:,}) and momentum takes {last['momentum']:,} (theory: "
        f"{last['momentum, theory']:,}), which is {last['plain'] / last['momentum']:.0f} times "
        "fewer."
    )
