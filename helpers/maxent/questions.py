"""What notebook 2 asks, and the usual mistakes."""

from typing import Any

from helpers.check.asks import Formula, Kind, Number, Words, Working

_ALSO_IN_1 = "w, f(y, x), f_j(y, x), f_j, y_i, x_i, P(y | x), Z_x, Y, K, m, n, δ(a, b), I"
_ALSO_IN_3 = "w, f(y), f_j(y), f_j, P(y), Z, Y, Y_i, K, m, n"
_DJ, _DL = r"\frac{\partial J}{\partial w_j}", r"\frac{\partial L}{\partial w_j}"
_GRADIENT = r"\frac{\partial \mathcal{L}}{\partial \mathbf{w}_i}"

_FORMULAS = {
    "2": Formula(
        "gradient",
        _GRADIENT,
        r"y_{it}, p_{it}, \mathbf{x}_t",
        "w_i, y_t, Z_t, m, T, δ(a, b), I",
        {
            "The model's own prediction is missing.": "Σ_t y_{it} x_t",
            "That likelihood is for two classes, and not for a softmax.": (
                "Σ_t Σ_j (y_{jt} log p_{jt} + (1 - y_{jt}) log(1 - p_{jt}))"
            ),
        },
        about=f"${_GRADIENT}$",
    ),
    "1.1": Formula(
        "J",
        "J",
        r"\mathbf{w}, \mathbf{f}(y, x_i), y_i, \alpha",
        _ALSO_IN_1,
        {
            "This prior has no ½.": "J - α w·w / 2",
            "The prior is missing.": "J - α w·w",
            "Check the sign of the penalty.": "J - 2 α w·w",
            "The normaliser depends on w, so it stays.": "J - Σ_i log Z_{x_i}",
        },
        about="$J$",
    ),
    "1.2": Formula(
        "derivative",
        f"{_DJ}, ∇_w J",
        r"w_j, f_j(y, x_i), y_i, P(y \mid x_i), \alpha",
        _ALSO_IN_1,
        {
            "Differentiate the penalty again.": f"{_DJ} - α w_j",
            "The prior is missing.": f"{_DJ} - 2 α w_j",
            "Check the signs of the data's terms.": f"4 α w_j - {_DJ}",
        },
        about=f"${_DJ}$",
    ),
    "3.1": Formula(
        "L",
        "L",
        r"P_{\mathbf{w}}(y), \mathcal{Y}_i",
        _ALSO_IN_3,
        {"Only one member of each set happened.": "Σ_i Σ_{y ∈ Y_i} log P(y)"},
        about="$L$",
    ),
    "3.2": Formula(
        "derivative",
        f"{_DL}, ∇_w L",
        r"f_j(y), P_{\mathbf{w}}(y), \mathcal{Y}_i",
        _ALSO_IN_3,
        {
            "Condition on the set.": "Σ_i (Σ_{y ∈ Y_i} P(y) f_j(y) - E[f_j])",
            "Every observation has a normaliser.": "Σ_i E[f_j | Y_i] - E[f_j]",
        },
        about=f"${_DL}$",
    ),
}
_SCORES = {"NLL", "accuracy", "error", "perplexity", "mean", "J"}
_SPARE = {"2": "Z", "1.1": "K D", "1.2": "K D Z", "3.1": "K", "3.2": "K Z"}


def _score(values: dict[str, Any], column: str, alpha: float, name: str, where: str) -> Number:
    """The NLL or the accuracy at one α, from a part's table."""
    value = next(row[column] for row in values["table"] if row["α"] == alpha)
    averaged = {"Sum over the rows; do not average.": lambda nll: nll / values["rows"]}
    errors = {"That is the error rate.": lambda accuracy: 1 - accuracy}
    is_nll = column == "NLL"
    return Number(
        name,
        value,
        mistakes=averaged if is_nll else errors,
        rivals=_SCORES - {column, *name.split()},
        is_logarithm=is_nll,
        about=f"The {column} {where}",
    )


def _best_alpha(values: dict[str, Any], least: float) -> Number:
    right = {"": values["alpha"]} | {f"{a:.3g} ties for best.": a for a in values["ties"]}
    mistakes = {
        "That is scikit-learn's C.": lambda alpha: 0.5 / alpha,
        "That α has the least NLL on train; choose on dev.": lambda _: least,
    }
    return Number("α", right, mistakes=mistakes, rivals=["C"], about="The best α")


def asked(values: dict[str, Any]) -> dict[str, list[Kind]]:
    asks: dict[str, list[Kind]] = {"2.5": []}
    for part, formula in _FORMULAS.items():
        asks[part] = [formula, Working(results=[formula], spare=_SPARE[part], optional=part != "2")]
    alphas = [row["α"] for row in values["2.1"]["table"]]
    plot, grid = Words("plot", about="The plot"), {"least": min(alphas), "greatest": max(alphas)}
    for rule, train, dev in ("NLL", "2.1", "2.3"), ("accuracy", "2.2", "2.4"):
        ends = [_score(values[train], rule, grid[end], end, f"at the {end} α") for end in grid]
        asks[train] = [*ends, plot]
        best = values[dev]["alpha"]
        at_best = _score(values[dev], rule, best, rule, "at that α")
        asks[dev] = [_best_alpha(values[dev], min(alphas)), at_best, plot]
        for column in "NLL", "accuracy":
            name, where = f"{column} by {rule}", f"of the model best in dev {rule}"
            asks["2.5"].append(_score(values["2.5"], column, best, name, where))
    return asks
