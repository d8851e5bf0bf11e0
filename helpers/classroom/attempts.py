"""The answers in a returned practice notebook, which is read and never run."""

import ast
import json
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from helpers.classroom.edition import Cells
from helpers.errors import InputError
from helpers.show.recorded import facts

MAX_CELL = 100_000  # characters that are parsed

# The part and any name of a call that Python cannot parse, or whose answer is computed.
_CALL = re.compile(
    r"""(?m)^ *check(?:\.table)?\(["']([\w.]+)["'], *+(?!None)(?:["']([^"'\n]*))?.*"""
)
_READ_AS = re.compile(r"Read as \$(-?[\d.]+)\$")  # all that an older notebook keeps of a number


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
        part, name, answer = map(ast.literal_eval, call.args)
        if isinstance(answer, str | int | float):
            return Cells(str, part=str(part), name=str(name), answer=str(answer))
    return None


def _rows(source: str, outputs: list[Any]) -> Iterator[Cells]:
    """A cell's answers as they are typed, or else as its outputs have saved them."""
    calls = _calls(source, "check")
    typed = list(filter(None, map(_typed, calls)))
    yield from typed
    if typed and len(typed) == len(calls) and "check.table" not in source:
        return
    saved = [noted for noted in map(facts, outputs) if noted.get("answers")]
    for noted in saved:
        for name, text in noted["answers"].items():
            yield Cells(str, part=noted["part"], name=name, answer=text)
    done = {(row["part"], row["name"]) for row in typed}
    number = _READ_AS.search(str(outputs)) if len(calls) == 1 else None
    for call in [] if saved else _CALL.finditer(source):
        row = Cells(str, part=call[1], name=call[2] or "table")
        if number:
            yield row | {"answer": number[1]}
        elif call.groups() not in done:
            yield row | {"answer": call[0], "hint": "The notebook has no saved output for this."}


def read(path: Path, content: bytes, most: int) -> tuple[list[Cells], dict[str, Any] | None]:
    """A notebook's rows, and its parameters if it has no fingerprint."""
    rows, parameters = list[Cells](), None
    try:
        notebook = json.loads(content)
        noted = notebook["metadata"].get("ml_report", {})
        code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
        sources = ["".join(cell["source"]) for cell in code]
        if "questions" not in noted:
            setup = next(call for source in sources for call in _calls(source, "Practice"))
            noted = {"notebook": Path(ast.literal_eval(setup.args[0])).stem}
            parameters = {str(word.arg): ast.literal_eval(word.value) for word in setup.keywords}
        shared = {name: noted.get(name, "") for name in ("variant", "questions", "notebook")}
        for source, cell in zip(sources, code, strict=True):
            for row in _rows(source, cell.get("outputs", [])):
                rows.append(row | shared)
                "".join(rows[-1].values()).encode()  # which fails unless all of it is text
                if len(rows) > most:
                    raise OverflowError
    except OverflowError:
        raise InputError(f"{path}: more rows than the limit of {most:,}") from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, StopIteration):
        raise InputError(f"{path}: not a practice notebook that can be read") from None
    return rows, parameters
