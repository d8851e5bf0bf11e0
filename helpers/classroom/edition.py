"""An edition: an instructor's choice of problems, parts, parameters and points."""

import json
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from helpers import cells
from helpers.errors import InputError, within
from helpers.readers import files, parameters
from helpers.report import inputs
from helpers.report.inputs import Problem

AS_SET = "questions.json"  # in a hand-out, the edition as it was set

_EDITION = {"title": str, "instructions": str, "seed": int, "problem": list | dict}
_PROBLEM = {"notebook": int | str, "label": int | str, "parts": list, "parameters": dict}
_GRADED = {"draw": bool, "points": dict}
_KINDS: dict[Any, str] = {list: "a list", dict: "a table", list | dict: "written [[problem]]"}
_KINDS |= {bool: "true or false", int: "a whole number"}


class Edition(NamedTuple):
    problems: list[Problem]
    title: str | None = None
    instructions: str = ""
    seed: int = 0


def _require(table: dict[str, Any], kinds: dict[str, Any]) -> None:
    for key, value in table.items():
        if key not in kinds:
            raise InputError(f"there is no key '{key}'; the valid ones are: {', '.join(kinds)}")
        if not isinstance(value, kinds[key]):
            raise InputError(f"{key} must be {_KINDS.get(kinds[key], 'text in quotation marks')}")


def _points(table: dict[str, Any], start: str = "") -> Iterator[tuple[str, float]]:
    """Each part and its points. To TOML, the part 2.3 is a key 3 in a table 2."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _points(value, f"{start}{key}.")
        else:
            yield start + key, float(parameters.number(f"points of {start}{key}", value, 0, 10**6))


def _require_parts(parts: Iterable[str], valid: list[str]) -> None:
    for part in parts:
        if part not in valid:
            raise InputError(f"there is no part '{part}'; the valid ones are: {', '.join(valid)}")


def _choices(table: dict[str, Any], notebook: Path) -> dict[str, Any]:
    """The label, parts, points and draw of a problem, as far as its table gives them."""
    parts = (part for part, _ in cells.with_parts(inputs.load(notebook)))
    valid = list(dict.fromkeys(filter(None, parts)))
    choices: dict[str, Any] = {}
    if "label" in table:
        choices["label"] = str(table["label"])
    if "parts" in table:
        choices["parts"] = [str(part) for part in table["parts"]]
        _require_parts(choices["parts"] or [""], valid)
    if "points" in table:
        choices["points"] = dict(_points(table["points"]))
        _require_parts(choices["points"], valid)
    if table.get("draw"):
        choices["draw"] = True
    return choices


def _problem(table: Any, folder: Path) -> Problem:
    if not isinstance(table, dict) or "notebook" not in table:
        raise InputError("it needs the line [[problem]], and under it a notebook")
    _require(table, _PROBLEM | _GRADED)
    path = inputs.find(str(table["notebook"]), folder)
    problem = Problem.at(path, **_choices(table, path))
    values = table.get("parameters", {})
    _require(values, dict.fromkeys(values, str | int | float))
    return inputs.parameterise([problem], values, folder)[0]


def read(path: Path, names: list[str]) -> Edition:
    """An edition, with only the problems that have these names, if there are any."""
    with files.opened(path) as file, within(path):
        try:
            edition = tomllib.loads(file.read())
        except tomllib.TOMLDecodeError as error:
            advice = "text, paths and fractions go in straight single quotes, as in '1/4'"
            raise InputError(f"{error}; {advice}") from None
        _require(edition, _EDITION)
    problems = []
    for position, table in enumerate(edition.pop("problem", None) or [None], 1):
        with within(f"{path}, problem {position}"):
            problems.append(_problem(table, path.parent))
    chosen = set(map(inputs.find, names))
    for missing in chosen - {problem.path for problem in problems}:
        raise InputError(f"{path}: {missing.stem} is not in this edition")
    return Edition([p for p in problems if p.path in chosen or not chosen], **edition)


def handed_out(returned: Path, problems: list[Problem]) -> list[Problem]:
    """These problems as they were set, if the return is, or is in, its folder of questions."""
    if not (path := (returned if returned.is_dir() else returned.parent) / AS_SET).is_file():
        return problems
    print(f"Marking the questions as they are set in {path}")
    found, known = [], {problem.path.stem: problem for problem in problems}
    try:
        for entry in json.loads(path.read_bytes()):
            if problem := known.get(entry["notebook"]):
                choices, variant = {"parts": list(entry["parts"])}, str(entry["variant"])
                problem = replace(problem, choices=choices, variant=variant)
                found += inputs.parameterise([problem], entry["parameters"], path.parent)
    except (ValueError, LookupError, TypeError) as error:
        raise InputError(f"{path}: not as ml-report wrote it ({error})") from None
    if not found:
        raise InputError(f"{path}: these questions are from another notebook; give its path")
    return found
