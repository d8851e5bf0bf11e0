"""Practice notebooks, and the fingerprint that ties them and a sheet to their questions."""

import shutil
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest

from helpers.classroom import practice_notebook, sheet
from helpers.errors import InputError
from helpers.report import execution, inputs, practice
from helpers.show.recorded import answers
from tests.classroom.pages import posed
from tests.report import tiny
from tests.support import committed, executed

MINE = "07_mine.ipynb"
FOUND = answers(committed(4))
WEIGHTS = pd.DataFrame(FOUND["4d"]["values"]["coefficients"]).set_index("k").astype(float)
ERRORS = pd.DataFrame(FOUND["4e"]["values"]["own_days"])


@pytest.fixture
def shown(monkeypatch):
    """Each reply, with what it records. Notebooks run in this process."""
    replies = []

    def display(data, metadata, raw):
        replies.append((data["text/markdown"], metadata["ml_report"]))

    def execute(problems, view, take):
        for problem in problems:
            take(problem, executed(problem.notebook(view)))

    monkeypatch.setattr(practice, "display", display)
    monkeypatch.setattr(execution, "execute", execute)
    return replies


def checker(number):
    check = practice.Practice(str(number))  # as in the notebooks of the first release
    check.asks = posed(number).asks
    return check


def code_of(notebook):
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"]


@pytest.mark.parametrize(
    ("part", "values"),
    [
        ("4d", WEIGHTS),
        ("4d", WEIGHTS.iloc[::-1, ::-1]),
        ("4d", WEIGHTS.fillna(0).to_numpy()),
        ("4d", [row.dropna().to_numpy() for _, row in WEIGHTS.iterrows()]),
        ("4e", ERRORS[["test", "k", "train"]].rename(columns="{} MSE".format)),
        ("4e", ERRORS[["train", "test"]].to_numpy().tolist()),
    ],
)
def test_a_table_is_right_however_it_is_held(shown, part, values):
    checker(4).table(part, values)
    assert shown[0][0].startswith("**Right.**")
    assert len(shown[0][1]["answers"]) == {"4d": 15, "4e": 10}[part]


def test_a_table_points_to_its_first_wrong_entry(shown):
    values = WEIGHTS.to_numpy().copy()
    values[2, 1] = values[4, 0] = 0.5
    checker(4).table("4d", values)
    reply, noted = shown[0]
    assert reply.startswith("**Wrong.** 13 of 15") and "$k = 3$, $w_2$" in reply
    assert (noted["kind"], noted["part"], noted["answers"]["k3 w2"]) == ("attempt", "4d", "0.5")


@pytest.mark.parametrize("values", [WEIGHTS.to_numpy().T, np.ones((5, 5)), np.ones(5), 3, "words"])
def test_a_table_of_another_shape_gets_no_verdict(shown, values):
    checker(4).table("4d", values)
    assert shown[0][0].startswith("**Unreadable.**") and shown[0][1]["answers"] == {}


@pytest.mark.parametrize("value", [1 / 3, np.float32(1 / 3), np.array([[1 / 3]]), "1/3"])
def test_an_answer_can_be_a_python_value(shown, value):
    checker(3)("3d", "", value)
    assert shown[0][0].startswith("**Right.**")
    assert eval(shown[0][1]["answers"]["c"]) == pytest.approx(1 / 3)


def test_a_notebook_runs_blank_takes_working_and_tallies(shown):
    setup, *calls, tally = code_of(practice_notebook.make(posed(3), ""))
    names = {}
    exec("\n".join([setup, *calls]), names)
    assert {reply.strip() for reply, _ in shown} == {"**Blank.**"}
    working = r"\varepsilon_{n+1} = \varepsilon_n - \eta \alpha \varepsilon_n" "\n= \\alpha"
    call = next(call for call in calls if call.startswith("check('3a', 'working'"))
    exec(call.replace("\n\n", f"\n{working}\n"), names)
    assert shown[-1][0].startswith("**Wrong.**") and "✓ 2:" in shown[-1][0]
    assert shown[-1][1]["answers"] == {"working": f"\n{working}\n"}
    names["check"]("3b", "limit", "1/alpha")
    names["check"]("3b", "limit", "2/alpha")
    exec(tally, names)
    assert "**1 right**\n- **1 wrong**: 3a working\n" in shown[-1][0]
    assert "3a error" in shown[-1][0].partition("open")[2]


@pytest.mark.parametrize("numbers", ["course/extra.txt", "course"])
def test_an_own_problem_hides_its_path_and_is_marked_only_beside_its_notebook(
    run, contents, shown, monkeypatch, tmp_path, numbers
):
    Path("course").mkdir()
    Path("course/extra.txt").write_text("13")
    run(tmp_path / MINE, "--view", "questions", "-p", f"numbers={numbers}", "-p", "n=2")
    assert not any(tmp_path.name.encode() in content for content in contents().values())
    shutil.rmtree("course")
    monkeypatch.chdir(Path("build").rename("moved"))
    notebook = nbformat.read("07_mine_practice.ipynb", 4)
    assert notebook.metadata.ml_report.questions in Path(sheet.NAME).read_text("utf-8")
    setup, *_, call, tally = code_of(notebook)
    program = "\n".join([setup, call.replace('r""', "43200 + 13"), tally])

    exec(program, {})
    assert shown[0][0].startswith("**Recorded.**") and shown[0][1]["answers"] == {"total": "43213"}
    shutil.copy(tmp_path / MINE, MINE)
    exec(program, {})
    assert shown[2][0].startswith("**Right.**")
    Path("data/07_mine/input/extra.txt").write_text("14")
    with pytest.raises(InputError, match="not the questions that were handed out"):
        exec(program, {})


def test_a_fingerprint_follows_the_questions_and_their_data_and_nothing_else(seventh, tmp_path):
    def fingerprint(file="a/x.txt", number="1", view="key", notebook=None, n=1, **choices):
        (path := tmp_path / file).parent.mkdir(exist_ok=True)
        path.write_text(number)
        problem = inputs.Problem.at(tmp_path / seventh(notebook), **choices)
        (problem,) = inputs.parameterise([problem], {"numbers": path, "n": n}, tmp_path)
        return sheet.fingerprint(executed(problem.notebook(view)))

    reworded, resolved = tiny.notebook(), tiny.notebook("total = 0")
    reworded.cells[5].source = reworded.cells[5].source.replace("square", "cube")
    same = [{}, {"file": "b/y.txt"}, {"view": "full"}, {"label": "4"}, {"notebook": resolved}]
    other = [{}, {"number": "2"}, {"n": 2}, {"notebook": reworded}]
    assert len({fingerprint(**change) for change in same}) == 1
    assert len({fingerprint(**change) for change in other}) == len(other)
