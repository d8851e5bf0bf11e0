"""Running notebooks and the command from tests."""

import subprocess
import sys
from html import unescape
from pathlib import Path
from unittest.mock import patch

import nbformat
from nbformat.v4 import new_output

from helpers import cells
from helpers.bundled import NOTEBOOKS
from helpers.check.equations import verify
from helpers.show.recorded import answers

PATHS = {int(path.name[:2]): path for path in sorted(NOTEBOOKS.glob("*.ipynb"))}
ML_REPORT = Path(sys.executable).parent / "ml-report"


def committed(number):
    return nbformat.read(PATHS[number], as_version=4)


def executed(notebook, further=True, **parameters):
    """Run and verify a notebook in this process, without a kernel or its figures' pixels."""
    names, outputs = {}, []

    def display(data, metadata=None, raw=True):
        outputs.append(new_output("display_data", data, metadata=metadata or {}))

    notebook.cells = [c for part, c in cells.with_parts(notebook) if further or part != "further"]
    with patch("helpers.show.display", display), patch("helpers.show.png", lambda _: b""):
        for cell in notebook.cells:
            if cell.cell_type == "code":
                outputs = cell.outputs = []
                exec(cell.source, names)
                names |= parameters if "parameters" in cells.tags(cell) else {}
    verify(notebook, "notebook")
    return notebook


def answers_of(number, further=True, **parameters):
    return answers(executed(committed(number), further, **parameters))


def shown(notebook):
    """All that a reader sees of a notebook's Markdown cells and outputs."""
    texts = [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]
    outputs = (output for cell in notebook.cells for output in cell.get("outputs", []))
    return unescape("\n".join(texts + [o.data.get("text/markdown", "") for o in outputs]))


def ml_report(*arguments, program=ML_REPORT, **options):
    command = [program, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", **options)


def hinted(hints, words):
    """The number that is recorded under the one hint with these words."""
    (number,) = [number for hint, number in hints.items() if words in hint]
    return number
