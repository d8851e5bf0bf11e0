"""Parameters, kernels and failures."""

import json
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import nbformat
import pytest

from helpers.errors import InputError
from helpers.report import inputs, pdf
from helpers.show.recorded import answers
from tests.report import tiny
from tests.support import PATHS, ml_report

MINE = "07_mine.ipynb"


@pytest.mark.parametrize("word", ["no", "1984", "a'; import os #\"\\\n=", "", "long " * 999])
def test_values_are_read_by_the_type_of_their_default(seventh, tmp_path, word):
    texts, values = {"word": word, "n": "3", "rate": "1/4"}, {}
    (problem,) = inputs.parameterise([inputs.Problem.at(tmp_path / MINE)], texts, tmp_path)
    exec(problem.notebook("full").cells[2].source, {}, values)
    assert values == {"word": word, "n": 3, "rate": 0.25}


def given(tmp_path, tags, **places):
    """A problem whose parameters were each given in a folder, where a file has that name."""
    notebook = tiny.notebook()
    notebook.cells[1].metadata.tags = ["parameters", *tags]
    nbformat.write(notebook, tmp_path / MINE)
    problems = [inputs.Problem.at(tmp_path / MINE)]
    for name, place in places.items():
        (folder := tmp_path / place).mkdir(exist_ok=True)
        (folder / name).touch()
        problems = inputs.parameterise(problems, {name: name}, folder)
    return problems[0]


def test_a_path_starts_from_where_it_was_given(tmp_path):
    def values(problem):
        found = problem.notebook("key").metadata.ml_report["parameters"]
        return problem.home, found["numbers"], found["word"]

    home = tmp_path / "a"
    assert values(given(tmp_path, [], numbers="a", word="a")) == (home, "numbers", "word")
    one = given(tmp_path, ["path:numbers"], numbers="a", word="b")
    assert values(one) == (home, "numbers", "word")
    two = given(tmp_path, ["path:numbers", "path:word"], numbers="a", word="b")
    assert values(two) == (home, "numbers", str(tmp_path / "b/word"))
    with pytest.raises(InputError, match="numbers and word were given in different folders"):
        given(tmp_path, [], numbers="a", word="b").home  # noqa: B018


def test_notebooks_by_number_name_and_path(seventh, tmp_path):
    problems = inputs.named(["4", "04", "01_language_model", str(tmp_path / MINE)])
    assert [problem.path for problem in problems] == [PATHS[4], PATHS[1], tmp_path / MINE]


def test_version():
    assert ml_report("--version").stdout == f"ml-report {version('ml-report')}\n"


def test_early_refusals(refusal, write, monkeypatch):
    assert refusal(3, "-p", "eta=1").endswith("valid ones are: curvature, learning_rate, momentum")
    assert "max_order must be a whole number" in refusal(4, "-p", "max_order=five")
    assert "momentum must be a number" in refusal(3, "-p", "momentum=nan")
    assert "NAME=VALUE" in refusal("-p", "letter")
    assert "no notebook '99'" in refusal(99)
    assert "not a Jupyter notebook" in refusal(write("[]", "list.ipynb"))
    assert "holds the source notebook" in refusal(MINE, "--out", ".")
    assert "not written by ml-report" in refusal(3, "--out", write("mine", "report.html").parent)
    assert "cannot write in report.html" in refusal(3, "--out", "report.html/below")
    monkeypatch.setattr(pdf, "find_spec", lambda _: None)
    assert "pip install" in refusal("--pdf")


def test_a_failure_is_one_line_and_leaves_the_last_report_whole(run, seventh, contents):
    source = Path(MINE).read_bytes()
    run(MINE, "-p", "n=4")
    before = contents()
    found = json.loads(before["answers.json"])["07_mine"]
    assert found["7b"] == {"text": "It is 21600.0.", "values": {"total": 21600}}
    noted = json.loads(before[MINE])["metadata"]["ml_report"]
    assert (noted["notation"], noted["parameters"]["n"]) == (tiny.__name__, 4)
    assert noted["verified"]["steps"] == 1

    assert "07_mine, code cell 3: ZeroDivisionError: " in run(MINE, "-p", "n=0", status=1)
    assert Path(MINE).read_bytes() == source
    assert "07_mine, part 7a" in run(seventh(tiny.notebook(slope="3x")), status=1)
    dying = tiny.notebook("import os; os._exit(1)")
    assert run(seventh(dying), status=1).endswith("code cell 3: the kernel died")
    assert contents() == before


def test_a_bad_file_stops_every_notebook_with_one_line(write):
    path = write("Date,Close\n2000-01-03,-5\n")
    failed = ml_report(3, 4, 5, "-p", "prices=input.csv", cwd=path.parent)
    (line,) = failed.stderr.splitlines()
    assert "04_nasdaq_autoregression" in line and "input.csv" in line
    assert not (path.parent / "build").exists()


@pytest.mark.parametrize("word", ["no further", "no display", "no check"])
def test_a_key_runs_only_the_cells_that_it_needs(run, contents, word):
    assert "AssertionError" in run(MINE, "-p", f"word={word}", status=1)
    run(MINE, "-p", f"word={word}", "--view", "key")
    assert list(json.loads(contents()["answers.json"])["07_mine"]) == ["7a", "7b"]


def test_plain_papermill(tmp_path):
    arguments = [PATHS[5], tmp_path / "out.ipynb", "-p", "keep_probability", "0.8"]
    subprocess.run([sys.executable, "-m", "papermill", *arguments], check=True, capture_output=True)
    (formula,) = answers(inputs.load(tmp_path / "out.ipynb"))["2b"]["values"]["formulas"]
    assert r"\frac{4}{5}" in formula
