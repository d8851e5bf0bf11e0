"""Imports flow one way: reader, model, figure or sentence, notebook, report."""

import ast
import json
import subprocess
import sys
from pathlib import Path

import pytest

import helpers
from helpers.show.recorded import solved
from tests.support import PATHS, committed

ROOT = Path(helpers.__file__).parent
PROBLEMS = {path.parent.name for path in ROOT.glob("*/wording.py")}
AROUND_THE_MODEL = ("draw", "read", "download", "exports", "figures", "wording", "notation")
AROUND_THE_MODEL += ("questions",)


def imported(path):
    """Each imported name in full, such as helpers.ngram.model.unigram."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from (prefix + alias.name for alias in node.names)


def forbidden(package, module):
    friends = {package, "ngram"} if package == "neural_lm" else {package}
    banned = [f"helpers.{problem}." for problem in PROBLEMS - friends]
    banned += ["sklearn", "statsmodels", "nltk", "torch"]
    banned += ["helpers.report"] * (package not in ("report", "classroom"))
    if package == "formula":
        banned += [f"helpers.{other.name}" for other in ROOT.iterdir() if other.name != package]
    if package == "readers" or (package in PROBLEMS and not module.endswith(AROUND_THE_MODEL)):
        banned += ["matplotlib", "IPython", "helpers.figures", "helpers.check"]
    if package in PROBLEMS and not module.endswith(AROUND_THE_MODEL):
        banned += ["pathlib", "helpers.readers", "helpers.show", "helpers.bundled"]
        banned += [f"helpers.{friend}.{name}" for friend in friends for name in AROUND_THE_MODEL]
    return tuple(banned)


@pytest.mark.parametrize("path", sorted(ROOT.rglob("*.py")), ids=lambda p: str(p.relative_to(ROOT)))
def test_a_module_imports_only_from_upstream(path):
    banned = forbidden(path.relative_to(ROOT).parts[0], path.stem)
    assert [name for name in imported(path) if name.startswith(banned)] == []


MARKING = """
import json, sys
sys.modules["regex"] = None  # which Lark takes if it is there
before = set(sys.modules)
from helpers.check import marking
for solved in json.load(sys.stdin):
    for asks in marking.asked(solved).values():
        for ask in asks:
            marking.mark(asks, ask.name, "q = 1 + 2")
loaded = [sys.modules[name] for name in sys.modules.keys() - before]
print(*{module.__name__.partition(".")[0] for module in loaded if hasattr(module, "__file__")})
"""


def test_the_marker_needs_only_numpy_and_lark_and_plain_data():
    problems = json.dumps([solved(committed(number)) for number in PATHS])
    run = subprocess.run(
        [sys.executable, "-c", MARKING], input=problems, text=True, capture_output=True
    )
    assert set(run.stdout.split()) - sys.stdlib_module_names == {"helpers", "numpy", "lark"}
