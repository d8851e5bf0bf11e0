"""Each student's own values are well posed, by the notebooks' own models."""

import math
from fractions import Fraction
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest

from helpers.classroom import edition, roster
from helpers.errors import InputError
from helpers.ngram import model, read, tokens
from tests.report import tiny
from tests.support import answers_of

CLASS = [f"s{n:02}" for n in range(60)]


@pytest.fixture
def drawn(write):
    def values(notebook, fixed="", names=CLASS, seed=4):
        text = f"[[problem]]\nnotebook = {notebook}\ndraw = true\nparameters = {{ {fixed} }}"
        problems = edition.read(write(text, "hw.toml"), []).problems
        students = roster.read(write("\n".join(["student", *names])), {"": problems}, seed)
        return [{n: v for n, (v, _) in each.problems[0].given.items()} for each in students]

    return values


@pytest.mark.parametrize("notebook", range(1, 7))
def test_most_of_a_class_differ(drawn, notebook):
    assert len(set(map(str, drawn(notebook)))) >= 50


def test_values_depend_only_on_the_seed_and_the_name(drawn):
    assert drawn(3, names=["late", *CLASS[::-1]])[1:] == drawn(3)[::-1]
    assert drawn(3, seed=5) != drawn(3)


@pytest.mark.parametrize("fixed", ["", "momentum = 0.3", "curvature = 7", "learning_rate = 0.1"])
def test_momentum_has_real_roots_and_converges(drawn, fixed):
    for values in drawn(3, fixed):
        alpha, eta, beta = values["curvature"], values["learning_rate"], values["momentum"]
        roots = np.roots([1, alpha * eta - 1 - beta, beta])
        assert abs(roots.imag).max() < 1e-7 and abs(roots).max() < 1
        assert all(float(Fraction(x).limit_denominator(100)) == x for x in values.values())
        assert not fixed or values[fixed.split()[0]] == float(fixed.split()[2])


def test_the_best_weight_is_inside(drawn):
    corpus, grid = read.read("reuters")[0], np.linspace(0, 1, 101)[1:, None]
    for values in drawn(1, names=CLASS[:15]):
        seen = model.score(corpus, tokens.words(values["sentence"]))
        mixed = model.score(corpus, tokens.words(values["mixture_sentence"]))
        likelihood = np.log(grid * [mixed["unigram"]] + (1 - grid) * [mixed["bigram"]]).sum(axis=1)
        assert 0.05 < grid[likelihood.argmax(), 0] < 0.95
        assert seen["bigram"].all() and not mixed["bigram"].all()
        assert "<UNK>" not in {*seen["token"], *mixed["token"]}


def test_the_notebooks_solve_what_is_drawn(drawn):
    one = {n: answers_of(n, False, **drawn(n, names=["s01"])[0]) for n in (1, 3, 4, 6)}
    assert 0 < one[1]["1e"]["values"]["weight"] < 1 and math.isfinite(one[1]["1c"]["values"]["B"])
    assert [imaginary for _, imaginary in one[3]["3d"]["values"]["roots"]] == [0, 0]
    assert all(0 < row["test"] < 0.01 for row in one[4]["4e"]["values"]["own_days"])
    assert len(one[6]["3a"]["values"]["largest"]) == 1


def test_keeping_and_dropping_can_be_told_apart(drawn):
    chances = {values["keep_probability"] for values in drawn(5, names=map(str, range(400)))}
    assert len(chances) > 80 and 0.5 not in chances and 0 < min(chances) < max(chances) < 1


def test_years_come_from_the_instructors_own_prices(drawn, tmp_path):
    days = pd.bdate_range("2020-01-01", "2023-02-01", name="Date")
    pd.Series(range(1, len(days) + 1), days, name="Close").to_csv(tmp_path / "mine.csv")
    pairs = {(v["train_year"], v["test_year"]) for v in drawn(4, "prices = 'mine.csv'")}
    assert pairs == {(a, b) for a in range(2020, 2023) for b in range(2020, 2023) if a != b}
    assert not Path("mine.csv").exists()


def test_a_notation_beside_its_notebook_may_draw(drawn, write, tmp_path):
    write("def draw(random, fixed):\n    return {'n': fixed['rate'] * 4, 'rate': 0}", "shares.py")
    notebook = tiny.notebook()
    notebook.metadata.ml_report.notation = "shares"
    nbformat.write(notebook, tmp_path / "mine.ipynb")
    assert drawn("'mine.ipynb'", "rate = 0.5", ["s01"]) == [{"n": 2, "rate": 0.5}]


@pytest.mark.parametrize(("notebook", "fixed"), [(3, "momentum = 2"), (4, "prices = 'course'")])
def test_values_that_allow_no_good_question_are_refused(drawn, notebook, fixed):
    with pytest.raises(InputError, match=f"no well-posed question .* {fixed.split()[0]}"):
        drawn(notebook, fixed)
