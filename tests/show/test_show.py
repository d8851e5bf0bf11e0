import numpy as np
import pandas as pd
import pytest
import sympy as sp
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from helpers import check
from helpers.figures.fingerprint import fingerprint
from helpers.formulas import evaluate, latex, terms
from helpers.show import markup


def test_a_table_is_whole_aligned_and_marks_its_chosen_row():
    frame = pd.DataFrame(
        {"x": [-0.001, -np.inf, np.nan], "y": list("a|c")}, pd.Index([1, 2, 3], name="k")
    )
    assert markup.table(frame, ".2f", chosen=[2]).splitlines() == [
        "| k | x | y |",
        "| --: | --: | :-- |",
        "| 1 | 0.00 | a |",
        "| **2** | **−∞** | **&#124;** |",
        "| 3 |  | c |",
    ]
    folded = markup.table(pd.DataFrame({"n": range(5)}), "d", folds=3)
    assert folded.splitlines()[2:] == ["| 0 | 2 | 4 |", "| 1 | 3 |  |"]


def test_a_formula_prints_as_it_computes():
    (x,), (i, j, N, p) = terms("x_#1^{(#2)}"), sp.symbols("i j N p")
    formula = (1 - p) * sp.Sum(x(i, j) ** 2 - 1, (i, 1, N))
    assert latex(formula) == (
        r"\left(1 - p\right) \, \sum_{i=1}^{N} \left(\left(x_{i}^{({j})}\right)^{2} - 1\right)"
    )
    assert list(evaluate(formula, {p: 0.5, N: 2, x: [[1, 2], [3, 4]]}, over={j: 2})) == [4, 9]


@pytest.mark.parametrize("found", [[1, 2.001], [1, np.nan], [1, np.inf], [[1, 2]], 1])
def test_a_numerical_check_is_not_fooled(found):
    with pytest.raises(check.CheckFailed):
        check.close("they agree", found, [1, 2])


DRAWINGS = {
    "line": lambda axes, y: axes.plot(y),
    "bars": lambda axes, y: axes.bar(range(len(y)), y),
    "intervals": lambda axes, y: axes.vlines(range(len(y)), 0, y),
    "points": lambda axes, y: axes.scatter(y, y),
    "image": lambda axes, y: axes.imshow([y]),
    "percent scale": lambda axes, y: axes.yaxis.set_major_formatter(PercentFormatter(y[7])),
    "label": lambda axes, y: axes.set_xlabel(f"{y[7]:.4f}"),
}


@pytest.mark.parametrize("kind", DRAWINGS)
def test_a_fingerprint_sees_one_changed_value_but_not_noise(kind):
    def printed(y):
        DRAWINGS[kind]((figure := Figure()).subplots(), y)
        return fingerprint(figure)

    y = np.linspace(0, 5, 50)
    assert printed(y) == printed(y * (1 + 1e-13) + 1e-16)
    assert printed(y) != printed(y + 0.001 * (np.arange(50) == 7))
    assert printed(y) != printed(2 * y)
