"""An instructor's files: the edition, and its variants."""

import json
import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from helpers import cells
from helpers.errors import InputError
from helpers.readers import files, parameters
from helpers.report import inputs
from helpers.report.inputs import Problem

AS_SET = "questions.json"

_EDITION = {"title": str, "instructions": str, "seed": int, "problem": list | dict}
_PROBLEM = {"notebook": int | str, "label": int | str, "parts": list, "parameters": dict}
_GRADED = {"draw": bool, "points": dict}
_KINDS: dict[Any, str] = {list: "a list", dict: "a table", list | dict: "written [[problem]]"}
_KINDS |= {bool: "true or false", int: "a whole number"}

# A name that is the same plain folder on every system. Windows keeps a few for its devices.
FOLDER = re.compile(r"(?i)(?!(con|prn|aux|nul|com\d|lpt\d)(\.|$))\w[\w .,'()@+-]{0,59}(?<!\.)")

Cells = defaultdict[str, str]  # a row, by column in lower case; "" has whatever is in no column


class Edition(NamedTuple):
    problems: list[Problem]
    title: str | None = None
    instructions: str = ""
    seed: int = 0


@contextmanager
def within(place: object) -> Iterator[None]:
    """Put the place before the message of any refusal."""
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


def _problem(table: Any, folder: Path) -> Problem:
    if not isinstance(table, dict) or "notebook" not in table:
        raise InputError("it needs the line [[problem]], and under it a notebook")
    _require(table, _PROBLEM | _GRADED)
    path = inputs.find(str(table["notebook"]), folder)
    valid = list(dict.fromkeys(part for part, _ in cells.with_parts(inputs.load(path)) if part))
    choices: dict[str, Any] = {"label": str(table["label"])} if "label" in table else {}
    if "parts" in table:
        choices["parts"] = [str(part) for part in table["parts"]]
        _require_parts(choices["parts"] or [""], valid)
    if "points" in table:
        choices["points"] = dict(_points(table["points"]))
        _require_parts(choices["points"], valid)
    if table.get("draw"):
        choices["draw"] = True
    values = table.get("parameters", {})
    _require(values, dict.fromkeys(values, str | int | float))
    return inputs.parameterise([Problem.at(path, **choices)], values, folder)[0]


def read(path: Path, names: list[str]) -> Edition:
    """An edition, with only the problems that have these names, if there are any."""
    with files.opened(path) as file, within(path):
        edition = tomllib.loads(file.read())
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


def table(path: Path, rows: files.Rows, *needed: str) -> tuple[dict[str, str], dict[int, Cells]]:
    """The header that has these columns, by their names in lower case, and the rows under it."""
    rows = files.untitled(rows, lambda row: set(needed) <= {cell.strip().lower() for cell in row})
    if not rows:
        raise InputError(f"{path}: found no header row with the names: {', '.join(needed)}")
    first = rows[min(rows)]
    names = [name.strip().lower() for name in first]
    for name, count in Counter(names).items():
        if name and count > 1:
            raise InputError(f"{path}: two columns are named '{name}'")
    named = {place: name for place, name in enumerate(names) if name}
    start, found = min(named), {}  # what stands before it is an index
    for at, row in rows.items():
        if row != first:  # stacked sheets repeat it
            found[at] = Cells(str, zip(names, row, strict=False))
            spare = (cell for place, cell in enumerate(row) if place > start and place not in named)
            found[at][""] = ",".join(filter(str.strip, spare))
    if not found:
        raise InputError(f"{path}: there are no rows under the header")
    return {name: first[place].strip() for place, name in named.items()}, found


def variants(path: Path, problems: list[Problem]) -> dict[str, list[Problem]]:
    """The problems of each row, by its name in no particular letter case."""
    header, rows = table(path, files.rows(path)[0], "variant")
    spelling = {name.lower(): name for problem in problems for name in problem.defaults}
    with within(path):
        inputs.require_known(problems, (spelling.get(n, n) for n in header if n != "variant"))
    found: dict[str, list[Problem]] = {}
    for at, row in rows.items():
        with within(f"{path}, line {at}"):
            if row[""]:
                raise InputError("a cell is in no column; put a value with a comma in quotes")
            if not FOLDER.fullmatch(name := row.pop("variant", "")):
                raise InputError(f"a variant needs a plain folder name, not '{name}'")
            if name.casefold() in found:
                raise InputError(f"the variant '{name}' is there twice")
            texts = {spelling[column]: text for column, text in row.items() if text}
            varied = inputs.parameterise(problems, texts, path.parent)
            found[name.casefold()] = [replace(problem, variant=name) for problem in varied]
    return found
