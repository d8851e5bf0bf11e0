"""Which notebooks to run, which of their cells, and with what parameters.

The cell tags are papermill's, but it types a value by its look, and we by its default.
"""

import contextlib
import os
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from helpers import cells
from helpers.bundled import NOTEBOOKS
from helpers.errors import InputError
from helpers.readers import numbers

_INJECTED = "injected-parameters"


def number(name: str) -> str:
    """The number that a notebook's name starts with: 4 for 04_nasdaq_autoregression."""
    return name.partition("_")[0].lstrip("0")


def find(name: str, folder: Path = Path()) -> Path:
    """The notebook given by number, by name, or by a path that starts from `folder`."""
    if name.endswith(".ipynb") and (folder / name).is_file():
        return (folder / name).resolve()
    bundled = sorted(NOTEBOOKS.glob("*.ipynb"))
    for path in bundled:
        if name in (path.stem, path.name) or name.lstrip("0") == number(path.stem):
            return path
    names = ", ".join(path.stem for path in bundled)
    raise InputError(f"there is no notebook '{name}'; give a path, or one of {names}")


def load(path: Path) -> NotebookNode:
    """Read a notebook."""
    try:
        return nbformat.read(path, as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise InputError(f"{path}: not a Jupyter notebook") from None


def dump(notebook: NotebookNode) -> bytes:
    """A notebook as the bytes of its file."""
    return nbformat.writes(notebook).encode() + b"\n"


def _defaults(parameter_cells: list[NotebookNode]) -> dict[str, Any]:
    """The plain values that these cells assign."""
    names: dict[str, Any] = {}
    for cell in parameter_cells:
        with contextlib.suppress(Exception):  # the notebook runs it too, and reports a failure
            exec(cell.source, {}, names)
    return {
        name: value for name, value in names.items() if isinstance(value, str | int | float | None)
    }


def _typed(name: str, text: str, default: Any) -> Any:
    """`text` as a value of the type of `default`."""
    try:
        if isinstance(default, bool):
            return {"true": True, "false": False}[text.lower()]
        if isinstance(default, float):
            return float(numbers.typed(text))
        if isinstance(default, int):
            return int(str(numbers.typed(text, whole=True)))  # which takes 3.0, and not 7/2
    except (KeyError, ValueError, ArithmeticError):
        kind = {bool: "true or false", int: "a whole number", float: "a number such as 0.25 or 1/4"}
        raise InputError(f"{name} must be {kind[type(default)]}, not '{text}'") from None
    return text


def _is_relative(value: object) -> bool:
    """Whether a value, if it is a path, depends on the folder from which it starts."""
    return isinstance(value, str) and value[:1] not in ("", "~") and not Path(value).is_absolute()


def _asides_last(given: list[NotebookNode]) -> list[NotebookNode]:
    """The cells, with each one that is tagged `aside` at the end of its section."""
    ordered, asides = [], list[NotebookNode]()
    for cell in given:
        if cells.opens_section(cell):
            ordered += asides
            asides = []
        (asides if cells.ASIDE in cells.tags(cell) else ordered).append(cell)
    return ordered + asides


def _inject(notebook: NotebookNode, values: dict[str, Any]) -> None:
    """Assign the values in a new cell, under the defaults."""
    lines = ["# Parameters of this run", *(f"{name} = {value!r}" for name, value in values.items())]
    new = new_code_cell("\n".join(lines), id="injected", metadata={"tags": [_INJECTED]})
    last = max(n for n, cell in enumerate(notebook.cells) if "parameters" in cells.tags(cell))
    notebook.cells.insert(last + 1, new)


@dataclass(frozen=True, eq=False)
class Problem:
    """One run of a notebook."""

    path: Path
    defaults: dict[str, Any]
    choices: dict[str, Any]  # an edition's label and parts
    given: dict[str, tuple[Any, Path]] = field(default_factory=dict)  # value, and where it was set
    variant: str = ""
    tagged_paths: tuple[str, ...] = ()  # the parameters that a tag such as path:table names

    @classmethod
    def at(cls, path: Path, **choices: Any) -> "Problem":
        first = [cell for cell in load(path).cells if "parameters" in cells.tags(cell)]
        paths = tuple(name for cell in first for name in cells.tagged(cell, "path"))
        return cls(path, _defaults(first), choices, tagged_paths=paths)

    @property
    def name(self) -> str:
        return f"variant {self.variant}, {self.path.stem}" if self.variant else self.path.stem

    @property
    def home(self) -> Path:
        """The notebook's working directory: the folder in which its path was given."""
        for name in self.tagged_paths:
            if name in self.given:
                return self.given[name][1]
        return Path.cwd() if self.tagged_paths else self._only_home()

    def _only_home(self) -> Path:
        """Without tags, any text may be a path. Refuse if it matters which."""
        texts = {name: pair for name, pair in self.given.items() if _is_relative(pair[0])}
        folders = {folder for _, folder in texts.values()}
        if len(folders) == 1:
            return folders.pop()
        homes = {}
        for name, (text, folder) in texts.items():
            if any(os.path.exists(each / text) for each in folders):  # noqa: PTH110
                homes[folder.resolve()] = name
        if len(homes) > 1:
            raise InputError(
                f"{self.name}: {' and '.join(homes.values())} were given in different folders; "
                "tag the parameters cell with path:NAME for each that is a path"
            )
        return next(iter(homes), Path.cwd())

    def _values(self) -> dict[str, Any]:
        """The given values. A second path, from another folder than `home`, is made absolute."""
        values = {}
        for name, (value, folder) in self.given.items():
            elsewhere = name in self.tagged_paths and folder != self.home and _is_relative(value)
            values[name] = str(folder / value) if elsewhere else value
        return values

    def chosen(self, by_part: dict[str, Any]) -> dict[str, Any]:
        """The entries of the edition's parts."""
        parts = self.choices.get("parts", by_part)
        return {part: entry for part, entry in by_part.items() if part in parts}

    def _needs(self, view: str, part: str, cell: NotebookNode) -> bool:
        """Whether this cell of this part must run for a view."""
        if _INJECTED in cells.tags(cell):  # by an earlier run
            return False
        if view == "full":
            return part != "further" or part in self.choices.get("parts", [part])
        return part != "further" and not cells.tags(cell) & {cells.DISPLAY, cells.CHECK}

    def notebook(self, view: str) -> NotebookNode:
        """The cells that a view needs, with the parameters injected as papermill would."""
        notebook, values = load(self.path), self._values()
        noted = self.choices | {"parameters": self.defaults | values}
        if notation := notebook.metadata.get("ml_report", {}).get("notation"):
            noted["notation"] = notation  # the rest of what was there tells of an earlier run
        notebook.metadata["ml_report"] = noted

        needed = [
            cell for part, cell in cells.with_parts(notebook) if self._needs(view, part, cell)
        ]
        notebook.cells = needed if view == "full" else _asides_last(needed)
        for cell in notebook.cells:
            cell.metadata.pop("ml_report", None)
        if values:
            _inject(notebook, values)
        return notebook


def named(names: list[str]) -> list[Problem]:
    """The notebooks with these names; all the bundled ones if there are no names."""
    paths = dict.fromkeys(map(find, names)) or sorted(NOTEBOOKS.glob("*.ipynb"))
    return [Problem.at(path) for path in paths]


def require_known(problems: list[Problem], names: Iterable[str]) -> None:
    """Refuse a name that is a parameter of none of the problems."""
    valid = dict.fromkeys(name for problem in problems for name in problem.defaults)
    for name in names:
        if name not in valid:
            listed = ", ".join(valid) or "none"
            raise InputError(f"there is no parameter '{name}'; the valid ones are: {listed}")


def parameterise(problems: list[Problem], texts: dict[str, Any], folder: Path) -> list[Problem]:
    """Give each value to every problem that has that parameter. A path starts from `folder`."""
    require_known(problems, texts)

    def one(problem: Problem) -> Problem:
        given = {
            name: (_typed(name, str(texts[name]), default), folder.absolute())
            for name, default in problem.defaults.items()
            if name in texts
        }
        return replace(problem, given=problem.given | given)

    return list(map(one, problems))
