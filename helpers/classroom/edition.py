"""An instructor's files: the edition, and its variants."""

import json
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from helpers import cells
from helpers.errors import InputError
from helpers.readers import files
from helpers.report import inputs
from helpers.report.inputs import Problem

AS_SET = "questions.json"

_PROBLEM = {"notebook": int | str, "label": int | str, "parts": list, "parameters": dict}
_KINDS = {list: "a list", dict: "a table", list | dict: "written [[problem]]"}

# A name that is the same plain folder on every system. Windows keeps a few for its devices.
_FOLDER = re.compile(r"(?i)(?!(con|prn|aux|nul|com\d|lpt\d)(\.|$))\w[\w .,'()@+-]{0,59}(?<!\.)")


class Edition(NamedTuple):
    problems: list[Problem]
    title: str | None = None
    instructions: str = ""


@contextmanager
def _within(place: object) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
    except tomllib.TOMLDecodeError as error:
        advice = "text, paths and fractions go in straight single quotes, as in '1/4'"
        raise InputError(f"{place}: {error}; {advice}") from None


def _require(table: dict[str, Any], kinds: dict[str, Any]) -> None:
    for key, value in table.items():
        if key not in kinds:
            raise InputError(f"there is no key '{key}'; the valid ones are: {', '.join(kinds)}")
        if not isinstance(value, kinds[key]):
            raise InputError(f"{key} must be {_KINDS.get(kinds[key], 'text in quotation marks')}")


def _problem(table: Any, folder: Path) -> Problem:
    if not isinstance(table, dict) or "notebook" not in table:
        raise InputError("it needs the line [[problem]], and under it a notebook")
    _require(table, _PROBLEM)
    path = inputs.find(str(table["notebook"]), folder)
    choices: dict[str, Any] = {"label": str(table["label"])} if "label" in table else {}
    if "parts" in table:
        valid = dict.fromkeys(part for part, _ in cells.with_parts(inputs.load(path)) if part)
        choices["parts"] = [str(part) for part in table["parts"]]
        for part in choices["parts"] or [""]:
            if part not in valid:
                raise InputError(
                    f"there is no part '{part}'; the valid ones are: {', '.join(valid)}"
                )
    values = table.get("parameters", {})
    _require(values, dict.fromkeys(values, str | int | float))
    return inputs.parameterise([Problem.at(path, **choices)], values, folder)[0]


def read(path: Path, names: list[str]) -> Edition:
    """An edition, with only the problems that have these names, if there are any."""
    with files.opened(path) as file, _within(path):
        edition = tomllib.loads(file.read())
        _require(edition, {"title": str, "instructions": str, "problem": list | dict})
    problems = []
    for position, table in enumerate(edition.pop("problem", None) or [None], 1):
        with _within(f"{path}, problem {position}"):
            problems.append(_problem(table, path.parent))
    chosen = set(map(inputs.find, names))
    for missing in chosen - {problem.path for problem in problems}:
        raise InputError(f"{path}: {missing.stem} is not in this edition")
    return Edition([p for p in problems if p.path in chosen or not chosen], **edition)


def handed_out(sheet: Path, problems: list[Problem]) -> list[Problem]:
    """These problems as they were set, if the sheet is still in its folder of questions."""
    if not (path := sheet.with_name(AS_SET)).is_file():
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


def table(path: Path, needed: list[str]) -> tuple[list[str], files.Rows]:
    """The header that has these columns, in any letter case, and the rows under it."""
    rows, _ = files.rows(path)
    rows = files.untitled(rows, lambda row: set(needed) <= set(map(str.lower, row)))
    if not rows:
        raise InputError(f"{path}: found no header row with the names: {', '.join(needed)}")
    header = rows[min(rows)]
    rows = {at: row for at, row in rows.items() if row != header}  # stacked sheets repeat it
    names = [name.lower() for name in header if name]
    for name in names:
        if names.count(name) > 1:
            raise InputError(f"{path}: two columns are named '{name}'")
    if not rows:
        raise InputError(f"{path}: there are no rows under the header")
    return header, {at: row + [""] * (len(header) - len(row)) for at, row in rows.items()}


def variants(path: Path, problems: list[Problem]) -> list[Problem]:
    """The problems of each row in turn."""
    header, rows = table(path, ["variant"])
    spelling = {name.lower(): name for problem in problems for name in problem.defaults}
    header = [spelling.get(name.lower(), name.lower()) for name in header]
    with _within(path):
        inputs.require_known(problems, (name for name in header if name not in ("", "variant")))
    found: dict[str, list[Problem]] = {}
    for at, row in rows.items():
        with _within(f"{path}, line {at}"):
            texts = {name: text for name, text in zip(header, row, strict=False) if text}
            if any(row[len(header) :]) or "" in texts:
                raise InputError("a cell is in no column; put a value with a comma in quotes")
            if not _FOLDER.fullmatch(name := texts.pop("variant", "")):
                raise InputError(f"a variant needs a plain folder name, not '{name}'")
            if name.casefold() in found:
                raise InputError(f"the variant '{name}' is there twice")
            varied = inputs.parameterise(problems, texts, path.parent)
            found[name.casefold()] = [replace(problem, variant=name) for problem in varied]
    return [problem for varied in found.values() for problem in varied]
