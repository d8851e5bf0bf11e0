"""What `show` notes on an output for the report, and reading it back from an executed notebook.

The facts ride at full precision in each output's metadata, under "ml_report".
"""

import math
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from helpers.show.markup import tex


def _float_as_json(value: float) -> float | str | None:
    if math.isnan(value):
        return None
    return str(value) if math.isinf(value) else value


def _sympy_as_json(value: Any) -> int | float | str:
    if not value.is_comparable:  # to a real number
        return tex(value)
    return int(value) if value.is_Integer else float(value)


def as_json(value: Any) -> Any:
    """A value as strict JSON: a table is a list of rows, a formula TeX, and infinity a string."""
    if isinstance(value, pd.Series | pd.DataFrame):
        frame = pd.DataFrame(value).reset_index(drop=value.index.name is None)
        return as_json(frame.to_dict("records"))
    if isinstance(value, dict):
        return {str(key): as_json(item) for key, item in value.items()}
    if isinstance(value, np.ndarray | np.generic):
        return as_json(value.tolist())
    if isinstance(value, list | tuple):
        return [as_json(item) for item in value]
    if hasattr(value, "free_symbols"):
        return _sympy_as_json(value)
    if isinstance(value, float | Fraction):
        return _float_as_json(float(value))
    return value


def facts(output: Any) -> dict[str, Any]:
    """What was noted on one output."""
    return dict(output.get("metadata", {}).get("ml_report", {}))


def recorded(notebook: Any) -> Iterator[dict[str, Any]]:
    """The facts of each output that has some."""
    for cell in notebook.cells:
        yield from filter(None, map(facts, cell.get("outputs", [])))


def paths_read(notebook: Any) -> list[Path]:
    """The user's data files that a notebook has read."""
    return [Path(path) for noted in recorded(notebook) for path in noted.get("paths", [])]


def checksums(notebook: Any) -> dict[str, str]:
    """The SHA-256 of each data file that a notebook has read, by the file's name."""
    found: dict[str, str] = {}
    for noted in recorded(notebook):
        found |= noted.get("files", {})
    return found


def answers(notebook: Any) -> dict[str, dict[str, Any]]:
    """A notebook's answers by part. A part that is answered in several pieces has them joined."""
    found: dict[str, dict[str, Any]] = {}
    for noted in recorded(notebook):
        if noted["kind"] == "answer":
            answer = found.setdefault(noted["part"], {"text": "", "values": {}})
            answer["text"] = f"{answer['text']} {noted['text']}".strip()
            answer["values"] |= noted["values"]
    return found


def solved(notebook: Any) -> dict[str, Any]:
    """All that the marker needs of an executed notebook, as strict JSON."""
    questions = (noted for noted in recorded(notebook) if noted["kind"] == "question")
    return {
        "notation": notebook.metadata.get("ml_report", {}).get("notation"),
        "given": {noted["part"]: noted["given"] for noted in questions},
        "values": {part: answer["values"] for part, answer in answers(notebook).items()},
    }
