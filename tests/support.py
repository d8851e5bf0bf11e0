"""Running notebooks and the command from tests."""

import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import nbformat

from helpers.bundled import NOTEBOOKS

PATHS = {int(path.name[:2]): path for path in sorted(NOTEBOOKS.glob("*.ipynb"))}
ML_REPORT = Path(sys.executable).parent / "ml-report"


def committed(number):
    return nbformat.read(PATHS[number], as_version=4)


def code(number):
    return [cell.source for cell in committed(number).cells if cell.cell_type == "code"]


def answers_of(number, **parameters):
    """Run a notebook's code in this process, without a kernel, and return its answers."""
    found, names = {}, {}

    def display(data, metadata=None, raw=True):
        facts = (metadata or {}).get("ml_report", {})
        if facts.get("kind") == "answer":
            found[facts["part"]] = facts

    first, *rest = code(number)
    with patch("helpers.show.display", display), patch("helpers.show.png", lambda _: b""):
        exec(first, names)
        names |= parameters
        for source in rest:
            exec(source, names)
    return found


def ml_report(*arguments, program=ML_REPORT, **options):
    command = [program, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", **options)
