import json
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from helpers.errors import InputError
from helpers.report import command, execution, inputs, output, pdf
from helpers.show.recorded import answers as collect
from tests.support import PATHS, ml_report


@pytest.fixture
def notebook(tmp_path):
    """A seventh notebook, which fails on request."""
    first = new_code_cell("word = 'a'\nn = 1\nrate = 4 / 9", metadata={"tags": ["parameters"]})
    body = (
        "from helpers import show\nprint('hello')\nshow.answer('7a', word, inverse=1 / n, "
        "rate=rate)"
    )
    cells = [new_markdown_cell("# Seventh"), first, new_code_cell(body)]
    nbformat.write(new_notebook(cells=cells), tmp_path / "07_mine.ipynb")
    return tmp_path / "07_mine.ipynb"


@pytest.fixture
def refusal(monkeypatch, capsys, tmp_path):
    """The one line with which the command refuses, before any kernel starts."""

    def run(*arguments):
        monkeypatch.setattr(execution, "execute", lambda *_: pytest.fail("a kernel was started"))
        assert command.main(["--out", str(tmp_path / "out"), *map(str, arguments)]) == 1
        (line,) = capsys.readouterr().err.splitlines()
        return line

    return run


@pytest.mark.parametrize("word", ["no", "1984", "a'; import os #\"\\\n=", ""])
def test_values_are_read_by_the_type_of_their_default(notebook, word):
    texts, values = {"word": word, "n": "3", "rate": "1/4"}, {}
    (problem,) = inputs.parameterise([inputs.Problem.at(notebook)], texts, notebook.parent)
    exec(problem.notebook("full").cells[2].source, {}, values)
    assert values == {"word": word, "n": 3, "rate": 0.25}


def test_notebooks_by_number_name_and_path(notebook):
    names = ["4", "04", "01_language_model", str(notebook)]
    assert [problem.path for problem in inputs.named(names)] == [PATHS[4], PATHS[1], notebook]


def test_early_refusals(refusal, notebook, write, monkeypatch):
    assert refusal(3, "-p", "eta=1").endswith("valid ones are: curvature, learning_rate, momentum")
    assert "max_order must be a whole number" in refusal(4, "-p", "max_order=five")
    assert "momentum must be a number" in refusal(3, "-p", "momentum=nan")
    assert "NAME=VALUE" in refusal("-p", "letter")
    assert "no notebook '99'" in refusal(99)
    assert "not a Jupyter notebook" in refusal(write("[]", "list.ipynb"))
    assert "holds the source notebook" in refusal(notebook, "--out", notebook.parent)
    assert "not written by ml-report" in refusal(3, "--out", write("mine", "report.html").parent)
    monkeypatch.setattr(pdf, "find_spec", lambda _: None)
    assert "pip install pypandoc-binary typst" in refusal("--pdf")


def test_a_failure_is_one_line_and_leaves_the_last_report_whole(notebook):
    source, build = notebook.read_bytes(), notebook.parent / "build"
    assert ml_report(notebook.name, "-p", "n=4", "--pdf", cwd=notebook.parent).returncode == 0
    answer = {"text": "a", "values": {"inverse": 0.25, "rate": 4 / 9}}
    assert json.loads((build / "answers.json").read_text()) == {"07_mine": {"7a": answer}}
    before = {path: path.read_bytes() for path in build.iterdir()}
    failed = ml_report(notebook.name, "-p", "n=0", cwd=notebook.parent)
    assert failed.returncode == 1
    assert failed.stderr == "ml-report: 07_mine, code cell 3: ZeroDivisionError: division by zero\n"
    assert {path: path.read_bytes() for path in build.iterdir()} == before
    assert notebook.read_bytes() == source


def test_a_bad_file_stops_every_notebook_with_one_line(write):
    path = write("Date,Close\n2000-01-03,-5\n")
    failed = ml_report(3, 4, 5, "-p", "prices=input.csv", cwd=path.parent)
    (line,) = failed.stderr.splitlines()
    assert line.endswith("input.csv, line 2: the price -5 is at or below zero")
    assert not (path.parent / "build").exists()


def put(folder, files):
    with output.writing(folder) as out:
        out.add("", files)


def test_only_its_own_unchanged_files_are_replaced_or_removed(tmp_path, write):
    write("mine", "notes.txt")
    put(tmp_path, {"report.html": b"1", "report.pdf": b"1", "a.ipynb": b"1"})
    write("edited", "a.ipynb")
    with pytest.raises(InputError, match="edited since"):
        put(tmp_path, {"a.ipynb": b"2"})
    put(tmp_path, {"report.html": b"2"})
    left = {path.name: path.read_text() for path in tmp_path.glob("[!.]*")}
    assert left == {"notes.txt": "mine", "a.ipynb": "edited", "report.html": "2"}


def test_plain_papermill(tmp_path):
    arguments = [PATHS[5], tmp_path / "out.ipynb", "-p", "keep_probability", "0.8"]
    subprocess.run([sys.executable, "-m", "papermill", *arguments], check=True, capture_output=True)
    answer = collect(inputs.load(tmp_path / "out.ipynb"))["2b"]
    assert answer["values"]["formulas"] == [r"\tilde{w}_j = \frac{4}{5} \, w_{j}"]
