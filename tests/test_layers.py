"""Imports flow one way: reader, model, figure or sentence, notebook, report."""

import ast
from pathlib import Path

import pytest

import helpers

ROOT = Path(helpers.__file__).parent
PROBLEMS = {path.parent.name for path in ROOT.glob("*/wording.py")}
AROUND_THE_MODEL = ("draw", "read", "download", "exports", "figures", "wording", "notation")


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
    if package == "readers" or (package in PROBLEMS and not module.endswith(AROUND_THE_MODEL)):
        banned += ["matplotlib", "IPython", "helpers.figures", "helpers.check"]
    if package in PROBLEMS and not module.endswith(AROUND_THE_MODEL):
        banned += ["pathlib", "helpers.readers", "helpers.show", "helpers.bundled"]
        banned += [f"helpers.{friend}.{name}" for friend in friends for name in AROUND_THE_MODEL]
    return tuple(banned)


@pytest.mark.parametrize("path", sorted(ROOT.rglob("*.py")), ids=lambda p: str(p.relative_to(ROOT)))
def test_a_module_imports_only_from_upstream(path):
    banned = forbidden(path.parent.name, path.stem)
    assert [name for name in imported(path) if name.startswith(banned)] == []
