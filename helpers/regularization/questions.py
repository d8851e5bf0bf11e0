"""What notebook 5 asks, and the usual mistakes."""

from typing import Any

from helpers.check.asks import Formula, Kind, Working
from helpers.check.notation import solved_for
from helpers.regularization.notation import BEST, NOTATION

_SWAPPED = "The chance of keeping an input and that of dropping it are mixed up."
_MEAN = "A factor of 1/N is lost: the penalty is not summed over the examples."
_DATA, _EXAMPLE = r"x^{(i)}, t^{(i)}, N, \lambda", "p, w_j, x_j"


def _lasso(threshold: str) -> str:
    return f"sign(b) max(|b| - {threshold}, 0) / a"


_SOLVED = {part: [solved_for(NOTATION[part], "w", BEST)] for part in ("1a", "1b")}


def asked(values: dict[str, Any]) -> dict[str, list[Kind]]:
    slips = {_MEAN: "b / (a + λ/N)", "The penalty's ½ is lost.": "b / (a + 2λ)"}
    ridge = Formula("w", "w_*", _DATA, "a, b", slips, about="The best weight")
    shrinking = Working(results=[ridge], solutions=_SOLVED["1a"], spare="a b", optional=True)

    slips = {_MEAN: _lasso("λ/N"), "The cost's ½ is lost.": _lasso("λ/2")}
    lasso = Formula("w", "w_*", _DATA, "a, b", slips, about="The best weight, by cases")
    signs = "w > 0, w < 0, w = 0, w ≠ 0, w ≥ 0, w ≤ 0"
    selecting = Working(
        results=[lasso], solutions=_SOLVED["1b"], regions=signs, spare="a b", optional=True
    )

    mean = Formula("E[y]", "E[y]", _EXAMPLE, "D", {_SWAPPED: "(1 - p) w·x"}, about="The mean")
    slips = {
        _SWAPPED: "p^2 Σ_j w_j^2 x_j^2",
        "A sum of squares is not the square of the sum.": "p (1 - p) (w·x)^2",
        "A sum of products is not the product of the sums.": "p (1 - p) (w·w) (x·x)",
    }
    variance = Formula("Var[y]", "Var[y]", _EXAMPLE, "D", slips, about="The variance")

    slips = {_SWAPPED: "(1 - p) w_j"}
    scaled = Formula("w~", r"\tilde{w}_j, \tilde{w}", "p, w_j", "", slips, about="Each new weight")

    slips = {
        _SWAPPED: "R p^2 / (1 - p)^2",
        "That factor goes with the old weights, and not with the scaled ones.": "R p^2",
        "That factor goes with the scaled weights, and not with the old ones.": "R / p^2",
    }
    penalty = Formula(
        "R", "R", r"p, N, \tilde{w}_j, x_j^{(i)}", "D, w_j", slips, about="The penalty"
    )
    return {
        "1a": [ridge, shrinking],
        "1b": [lasso, selecting],
        "2a": [mean, variance, Working(results=[mean, variance], spare="s h λ", optional=True)],
        "2b": [scaled, Working(results=[scaled], spare="s h λ", optional=True)],
        "2c": [penalty, Working(results=[penalty], spare="s h λ")],
    }
