"""A notebook gives what nbconvert gives, in a process that shares nothing."""

import importlib
import os
import stat
import subprocess
import sys
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from helpers.check import marking
from helpers.errors import InputError
from helpers.report import execution, inputs
from helpers.show.recorded import solved
from tests.report import tiny

EVERYTHING = [
    "import asyncio, sys, helpers\nprint('λ', helpers.colour)\n6 * 7",
    "_ + 1;",
    "print('careful', file=sys.stderr)",
    "await asyncio.sleep(0, 'awaited')",
    "import matplotlib.pyplot as plt\nplt.plot([1, 2]);",
    "%matplotlib inline\nplt.plot([2, 1])\nplt.show()\nprint('after')",
    "shown = display('old', display_id=True)\nprint('between')\ndisplay(1)",
    "shown.update('new')",
    "from IPython.display import clear_output\nprint('gone')\nclear_output(wait=True)\nprint(2)",
    "import pandas as pd\npd.DataFrame([range(30)])",
    "!echo from a shell",
    " ",
    "task = asyncio.create_task(asyncio.sleep(0, 'later'))",
    "await task",
    "import multiprocessing\nmultiprocessing.get_start_method()",
    "from IPython.display import Image\nImage(b'\\x89PNG')",
    "import logging\nlogging.warning('logged')",
    "%%capture\nprint('hidden')",
]


def saved(path, *sources):
    cells = [new_code_cell(source) if isinstance(source, str) else source for source in sources]
    nbformat.write(new_notebook(cells=cells), path)
    return inputs.Problem.at(path)


def executed(*problems, view="full"):
    done = []
    execution.execute(list(problems), view, lambda _, notebook: done.append(notebook))
    return done


def outputs(notebook):
    """Each cell's number and outputs. A kernel cuts printed text wherever it happens to."""
    for cell in notebook.cells:
        found = []
        for output in cell.outputs:
            output.pop("traceback", None)
            if found and "name" in output and found[-1].get("name") == output.name:
                found[-1].text += output.text
            else:
                found.append(output)
        yield cell.execution_count, found


def test_a_notebook_of_ones_own_gives_what_nbconvert_gives(tmp_path, write):
    write("colour = 'red'", "helpers.py")
    allowed = new_code_cell("1 / 0", metadata={"tags": ["raises-exception"]})
    skipped = new_code_cell("1 / 0", metadata={"tags": ["skip-execution"]})
    cells = [*EVERYTHING, allowed, skipped, "'end'"]
    plain = saved(tmp_path / "plain.ipynb", *cells)
    command = [sys.executable, "-m", "nbconvert", "--execute", "--to=notebook", "--stdout"]
    peer = subprocess.run([*command, plain.path], capture_output=True, check=True, timeout=120)
    expected = list(outputs(nbformat.reads(peer.stdout.decode(), 4)))
    assert "image/png" in expected[4][1][0].data
    (notebook,) = executed(plain)
    assert list(outputs(notebook)) == expected
    assert "verified" not in notebook.metadata.ml_report


@pytest.mark.skipif(sys.platform != "linux", reason="only there is a fork server")
def test_the_only_socket_with_an_address_is_in_a_private_folder(tmp_path):
    look = """import psutil
for process in psutil.Process(), psutil.Process().parent():
    print(*(each.laddr for each in process.net_connections("all")))"""
    (notebook,) = executed(saved(tmp_path / "a.ipynb", look))
    (address,) = set(notebook.cells[0].outputs[0].text.split())
    assert Path(address).is_socket()
    assert stat.S_IMODE(Path(address).parent.stat().st_mode) == 0o700


def test_forks_draw_their_own_random_numbers(tmp_path):
    code = "import numpy, random\nprint(numpy.random.rand(), random.random())"
    problems = [saved(tmp_path / f"{name}.ipynb", code) for name in "ab"]
    printed = [notebook.cells[0].outputs[0].text for notebook in executed(*problems)]
    assert len(set(" ".join(printed).split())) == 4


def test_variants_that_differ_only_in_name_run_once(tmp_path):
    problem = saved(tmp_path / "a.ipynb", "import os; os.getpid()")
    first, second = executed(replace(problem, variant="a"), replace(problem, variant="b"))
    assert first == second and first.cells[0] is not second.cells[0]


def test_a_failure_stops_a_notebook_that_would_never_end(tmp_path):
    note = tmp_path / "pid"
    endless = f"import os, time\nos.symlink(str(os.getpid()), {str(note)!r})\ntime.sleep(999)"
    failing = f"import os\nwhile not os.path.islink({str(note)!r}): pass\n1 / 0"
    first = saved(tmp_path / "a.ipynb", endless)
    second = saved(tmp_path / "b.ipynb", "1", failing)
    with pytest.raises(InputError, match="^b, code cell 2: ZeroDivisionError"):
        executed(first, second)
    with pytest.raises(ProcessLookupError):
        os.kill(int(note.readlink().name), 0)


def test_it_works_inside_a_jupyter_kernel(tmp_path):
    inner = saved(tmp_path / "inner.ipynb", "6 * 7")
    code = f"""from helpers.report import execution, inputs
show = lambda _, notebook: print(notebook.cells[0].outputs[0].data["text/plain"])
execution.execute(inputs.named([{str(inner.path)!r}]), "key", show)"""
    outer = NotebookClient(new_notebook(cells=[new_code_cell(code)]), coalesce_streams=True)
    assert outer.execute().cells[0].outputs[-1].text == "42\n"


def test_the_calling_script_is_not_run_again(tmp_path, write):
    saved(tmp_path / "a.ipynb", "1")
    write("raise SystemExit", "random.py")
    code = """from helpers.report import execution, inputs
execution.execute(inputs.named(["a.ipynb"]), "key", lambda *_: print("taken"))"""
    run = subprocess.run(
        [sys.executable, "-P", write(code, "script.py")], cwd=tmp_path, capture_output=True
    )
    assert (run.stdout.strip(), run.stderr) == (b"taken", b"")


@pytest.mark.parametrize(("view", "order"), [("full", "#abc#de"), ("key", "#bac#ed")])
def test_an_aside_ends_its_section_in_the_short_views(tmp_path, view, order):
    cells = [
        new_markdown_cell("## " if name == "#" else name, metadata={"tags": ["aside"] * aside})
        for name, aside in zip("#abc#de", [0, 1, 0, 1, 0, 1, 0], strict=True)
    ]
    notebook = saved(tmp_path / "a.ipynb", *cells).notebook(view)
    assert "".join(cell.source[0] for cell in notebook.cells) == order


NOTATION = """from its_model import factor
from helpers.check.asks import Formula
NOTATION = {"7a": lambda draw: {"x": (x := draw.number("x", 2, 5)), "s": factor * x}}
def asked(values): return {"7a": [Formula("s", "s", "x")]}"""


@pytest.mark.parametrize("name", ["squares", "colorsys"])
def test_each_notebook_finds_the_notation_beside_it_and_hides_no_module(tmp_path, name):
    problems = []
    for factor in 2, 3:
        (folder := tmp_path / str(factor)).mkdir()
        (folder / f"{name}.py").write_text(NOTATION)
        (folder / "its_model.py").write_text(f"factor = {factor}")
        notebook = tiny.notebook(slope=f"{factor}x")
        notebook.metadata.ml_report.notation = name
        nbformat.write(notebook, folder / f"n{factor}.ipynb")
        problems.append(inputs.Problem.at(folder / f"n{factor}.ipynb"))
    done = {}
    execution.execute(problems, "full", done.__setitem__)
    keys = [marking.asked(solved(done[problem]))["7a"] for problem in problems]
    assert [marking.mark(key, "s", "2x").verdict for key in keys] == ["right", "wrong"]
    assert importlib.import_module("colorsys").ONE_THIRD and not find_spec("its_model")
