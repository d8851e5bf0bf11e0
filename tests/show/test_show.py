import sys
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy as sp
from bs4 import BeautifulSoup
from matplotlib.figure import Figure
from nbconvert.filters.markdown_mistune import markdown2html_mistune

from helpers import show
from helpers.show import markup
from helpers.show.literal import literal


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
    assert folded.splitlines()[2:] == ["| 0 | │ | 2 | │ | 4 |", "| 1 | │ | 3 | │ |  |"]


@pytest.mark.parametrize(
    ("value", "tex"),
    [(250, "250"), (0.8, r"\frac{4}{5}"), (Fraction(-4, 9), r"-\frac{4}{9}"), (0.123, "0.123")]
    + [(1e-9, r"1 \times 10^{-9}"), (markup.TeX(r"\alpha"), r"\alpha"), ("*", "&#42;")],
)
def test_a_template_sets_numbers_as_tex_and_text_as_typed(value, tex):
    assert markup.fill("<<x>> <<y>>", {"x": value, "y": "<<x>>"}).split(" &#60;")[0] == tex


@pytest.mark.parametrize("text", ["+ 5", "- 3", "1. a", "12) b", "---", "# c", "> d", "*e* $f$"])
def test_a_sentence_stays_text_whatever_it_starts_with(text):
    page = BeautifulSoup(markdown2html_mistune(literal(text)), "html.parser")
    assert (page.find().name, page.text.strip()) == ("p", text)


def test_an_answer_takes_sympy_expressions_too(monkeypatch):
    shown, x = [], sp.Symbol("x")
    monkeypatch.setattr(show, "display", lambda _, metadata, raw: shown.append(metadata))
    show.answer("7a", "Twice x.", {"f'(x)": 2 * x}, at_three=(2 * x).subs(x, 3))
    assert shown[0]["ml_report"]["values"] == {"at_three": 6, "formulas": ["f'(x) = 2 x"]}


def test_a_long_formula_is_broken_where_its_author_says():
    assert markup.equation("y", ["a", "+ b"]) == r"\begin{aligned} y &= a \\ &+ b \end{aligned}"


def test_saved_sliders_give_way_to_a_note(monkeypatch):
    shown = []
    monkeypatch.setattr(
        sys.modules["helpers.show.sliders"], "display", lambda data, **_: shown.append(data)
    )
    show.sliders(lambda a: Figure(), lambda a: ({"y": [a]}, ""), ("x", "y"), a=(0, 1, 2))
    widget, note = shown
    assert list(widget) == ["application/vnd.jupyter.widget-view+json"]
    # This is what JupyterLab 4 makes of those two outputs once their kernel is gone.
    lost = '<div class="jp-OutputArea-output jupyter-widgets">model not found</div>'
    html = f'<div class="jp-OutputArea">{lost}<div class="jp-OutputArea-output">{note["text/html"]}'
    page = BeautifulSoup(html, "html.parser")
    selector, rule = page.style.extract().string.split("{")
    assert rule == "display: none}"
    page.select_one(selector).extract()
    assert page.text.startswith("If you see no sliders, run this cell")
