"""Which notebooks to run, and with what parameters.

The cell tags are papermill's, but it types a value by its look, and we by its default.
"""

import contextlib
from fractions import Fraction
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from helpers.bundled import NOTEBOOKS
from helpers.errors import InputError


def find(names: list[str]) -> list[Path]:
    """The notebooks given by number, name or path; all the bundled ones if there are no names."""
    bundled = sorted(NOTEBOOKS.glob("*.ipynb"))

    def one(name: str) -> Path:
        if name.endswith(".ipynb") and Path(name).is_file():
            return Path(name).resolve()
        for path in bundled:
            if name in (path.stem, path.name) or name.lstrip("0") == path.stem.split("_")[0].lstrip(
                "0"
            ):
                return path
        raise InputError(
            f"there is no notebook '{name}'; give a path, or one of "
            f"{', '.join(p.stem for p in bundled)}"
        )

    paths = list(dict.fromkeys(map(one, names))) or bundled
    if len({path.stem for path in paths}) < len(paths):
        raise InputError("two of these notebooks have the same file name; rename one")
    return paths


def load(path: Path) -> NotebookNode:
    """Read a notebook."""
    try:
        return nbformat.read(path, as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise InputError(f"{path}: not a Jupyter notebook") from None


def dump(notebook: NotebookNode) -> bytes:
    """A notebook as the bytes of its file."""
    return nbformat.writes(notebook).encode() + b"\n"


def _tagged(notebook: NotebookNode, tag: str) -> list[int]:
    return [i for i, cell in enumerate(notebook.cells) if tag in cell.metadata.get("tags", [])]


def defaults(notebook: NotebookNode) -> dict[str, Any]:
    """The plain values that the cell tagged `parameters` assigns."""
    assigned: dict[str, Any] = {}
    for i in _tagged(notebook, "parameters"):
        # The kernel runs this cell too, and reports any failure properly.
        with contextlib.suppress(Exception):
            exec(notebook.cells[i].source, {}, assigned)
    return {
        name: value
        for name, value in assigned.items()
        if isinstance(value, str | int | float | None)
    }


def _typed(name: str, text: str, default: Any) -> Any:
    """`text` as a value of the type of `default`."""
    try:
        if isinstance(default, bool):
            return {"true": True, "false": False}[text.lower()]
        if isinstance(default, int):
            return int(text)
        if isinstance(default, float):
            return float(Fraction(text)) if "/" in text else float(Fraction(str(float(text))))
    except (KeyError, ValueError, ArithmeticError):
        kind = {bool: "true or false", int: "a whole number", float: "a number such as 0.25 or 1/4"}
        raise InputError(f"{name} must be {kind[type(default)]}, not '{text}'") from None
    return text


def parameterise(notebooks: dict[Path, NotebookNode], settings: list[str]) -> None:
    """Give each NAME=VALUE to every notebook that has that parameter, as papermill would."""
    known = {path: defaults(notebook) for path, notebook in notebooks.items()}
    valid = list(dict.fromkeys(name for names in known.values() for name in names))
    texts = {}
    for name, equals, text in (setting.partition("=") for setting in settings):
        if not equals:
            raise InputError(f"-p takes NAME=VALUE, not '{name}'")
        if name.strip() not in valid:
            raise InputError(
                f"there is no parameter '{name}'; the valid ones are: {', '.join(valid) or 'none'}"
            )
        texts[name.strip()] = text
    for path, notebook in notebooks.items():
        for i in reversed(_tagged(notebook, "injected-parameters")):  # those of an earlier run
            del notebook.cells[i]
        given = {
            name: _typed(name, texts[name], value)
            for name, value in known[path].items()
            if name in texts
        }
        if known[path]:
            notebook.metadata["ml_report"] = {"parameters": known[path] | given}
        if given:
            lines = [
                "# Parameters of this run",
                *(f"{name} = {value!r}" for name, value in given.items()),
            ]
            cell = nbformat.v4.new_code_cell(
                "\n".join(lines), metadata={"tags": ["injected-parameters"]}, id="injected"
            )
            notebook.cells.insert(_tagged(notebook, "parameters")[-1] + 1, cell)
