"""The answers in a returned practice notebook, which is read and never run."""

import ast
import json
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any

from helpers.errors import InputError
from helpers.readers.named_columns import Cells
from helpers.show.recorded import facts

MAX_CELL = 100_000  # characters that are parsed

# The part and any name of a call that Python cannot parse, or whose answer is computed.
_CALL = re.compile(
    r"""^\ * check (?:\.table)? \( (?:part\ *=\ *)? ["'] ([\w.]+) ["'], \ *+ (?!None)
        (?: (?:name\ *=\ *)? ["'] ([^"'\n]*) )? .*""",
    re.MULTILINE | re.VERBOSE,
)
_READ_AS = re.compile(r"Read as \$(-?[\d.]+)\$")  # all that an older notebook keeps of a number
_MALFORMED = ValueError, LookupError, TypeError, AttributeError, RecursionError, StopIteration

Parameters = dict[str, Any] | None


def _calls(source: str, function: str) -> list[ast.Call]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about "\lambda"
            nodes = ast.walk(ast.parse(source if len(source) <= MAX_CELL else ""))
    except (SyntaxError, ValueError, MemoryError, RecursionError):
        return []
    return [n for n in nodes if isinstance(n, ast.Call) and getattr(n.func, "id", "") == function]


def _typed(call: ast.Call) -> Cells | None:
    """A call's row, if its answer is written out as text or a number."""
    with suppress(ValueError, TypeError):
        named = {word.arg: word.value for word in call.keywords}
        by_name = [named[word] for word in ("part", "name", "answer") if word in named]
        part, name, answer = map(ast.literal_eval, call.args + by_name)
        if isinstance(answer, str | int | float):
            return Cells(str, part=str(part), name=str(name), answer=str(answer))
    return None


def _saved(outputs: list[Any]) -> Iterator[Cells]:
    """The rows that a cell recorded in its outputs when it last ran."""
    for noted in map(facts, outputs):
        for name, text in (noted.get("answers") or {}).items():
            yield Cells(str, part=noted["part"], name=name, answer=text)


def _unsaved(source: str, typed: list[Cells], shown: str | None) -> Iterator[Cells]:
    """The rows of a cell whose outputs recorded nothing, but may have `shown` its one number."""
    done = {(row["part"], row["name"]) for row in typed}
    for call in _CALL.finditer(source):
        row = Cells(str, part=call[1], name="(unnamed)" if call[2] is None else call[2])
        if shown:
            yield row | {"answer": shown}
        elif call.groups() not in done:
            yield row | {"answer": call[0], "hint": "The notebook has no saved output for this."}


def _rows(source: str, outputs: list[Any]) -> Iterable[Cells]:
    """A cell's answers as they are typed and, unless all are, as its outputs have saved them."""
    calls = _calls(source, "check")
    typed = list(filter(None, map(_typed, calls)))
    if typed and len(typed) == len(calls) and "check.table" not in source:
        return typed
    if any(_saved(outputs)):
        return chain(typed, _saved(outputs))
    reading = _READ_AS.search(str(outputs)) if len(calls) == 1 else None
    return chain(typed, _unsaved(source, typed, reading[1] if reading else None))


def _origin(metadata: Any, sources: list[str]) -> tuple[dict[str, str], Parameters]:
    """The cells that say which questions a notebook has. With no fingerprint, its setup says."""
    noted = metadata.get("ml_report", {})
    if "questions" in noted:
        return {name: noted.get(name, "") for name in ("variant", "questions", "notebook")}, None
    setup = next(call for source in sources for call in _calls(source, "Practice"))
    notebook = Path(ast.literal_eval(setup.args[0])).stem
    parameters = {str(word.arg): ast.literal_eval(word.value) for word in setup.keywords}
    return {"variant": "", "questions": "", "notebook": notebook}, parameters


def _read(notebook: Any, most: int) -> tuple[list[Cells], Parameters]:
    """The first rows, up to `most`, and the parameters."""
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    sources = ["".join(cell["source"]) for cell in code]
    origin, parameters = _origin(notebook["metadata"], sources)
    outputs = [cell.get("outputs", []) for cell in code]
    rows = chain.from_iterable(map(_rows, sources, outputs))
    return [row | origin for row in islice(rows, most)], parameters


def read(path: Path, content: bytes, most: int) -> tuple[list[Cells], Parameters]:
    """A notebook's rows, and its parameters if it has no fingerprint."""
    try:
        rows, parameters = _read(json.loads(content), most + 1)
        for row in rows:
            "".join(row.values()).encode()  # which fails unless all of it is text
    except _MALFORMED:
        raise InputError(f"{path}: not a practice notebook that can be read") from None
    if len(rows) > most:
        raise InputError(f"{path}: more rows than the limit of {most:,}")
    return rows, parameters
