"""Collecting what students hand in: sheets and practice notebooks, loose, in folders or zipped.

Nothing is run, and nothing is unpacked onto the disk.
"""

import ast
import csv
import io
import json
import os
import re
import warnings
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

from tqdm import tqdm

from helpers.classroom import edition, sheet
from helpers.classroom.edition import Cells
from helpers.errors import InputError
from helpers.readers import files
from helpers.show.recorded import facts

MAX_FILE_MB, MAX_ZIP_MB, MAX_MEMBERS, MAX_ROWS = 20, 2000, 50_000, 10_000
ADDED = "verdict", "hint", "points", "score", "comment", "ref"  # by marking, never by a student
_SUFFIXES = ".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods", ".ipynb", ".zip"
_CLUTTER = re.compile(
    r"(^|/)(\.\w|~\$|__MACOSX/|data/\d\d_\w+/|(report\.(html|pdf)|questions\.json)$)"
)
_OUR_NAME = re.compile(r"my_answers|\d\d_\w+_practice")
_CALL = re.compile(
    r"""(?m)^ *check(?:\.table)?\(\s*["'](.{1,9}?)["'],\s*+(?!None)(?:["']([^"'\n]*))?.*"""
)
_READ_AS = re.compile(r"Read as \$(-?[\d.]+)\$")
_DATE = re.compile(r"\d{4}-\d\d-\d\d([ T][\d:]+)?|\d\d?/\d\d?/\d{4}|\d\d/\d\d/\d\d")
_BROKEN = OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error


@dataclass
class Return:
    """The answers in one file, or one sheet of a workbook, under one name."""

    path: Path
    rows: list[Cells] = field(default_factory=list)  # one with a `hint` cannot be marked
    header: dict[str, str] = field(default_factory=dict)
    parameters: dict[str, Any] | None = None  # of a notebook that has no fingerprint
    refusal: str = ""
    attachment: bool = False  # such as a plot, which matters only if nothing else came
    name: str = ""  # its `student` column, or else its own name
    loose: bool = False  # named on the command line, and so perhaps put together by the instructor


def _calls(source: str, function: str) -> list[ast.Call]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about "\lambda"
            nodes = ast.walk(ast.parse(source if len(source) < 10**5 else ""))
    except (SyntaxError, ValueError, MemoryError, RecursionError):
        return []
    return [n for n in nodes if isinstance(n, ast.Call) and getattr(n.func, "id", "") == function]


def _attempts(source: str, outputs: list[Any]) -> Iterator[tuple[Any, ...]]:
    """A cell's part, name, answer and hint for each row: as typed, or as saved if computed."""
    calls = [[getattr(a, "value", None) for a in call.args] for call in _calls(source, "check")]
    typed = [call for call in calls if list(map(type, call)) == [str] * 3]
    yield from ((part, name, answer, "") for part, name, answer in typed)
    if typed and typed == calls and "check.table" not in source:
        return
    saved = [noted for noted in map(facts, outputs) if noted.get("answers")]
    for noted in saved:
        yield from ((noted["part"], name, text, "") for name, text in noted["answers"].items())
    rows = {(part, name) for part, name, _ in typed}
    for call in [] if saved else _CALL.finditer(source):
        if len(calls) == 1 and (number := _READ_AS.search(str(outputs))):  # if none was recorded
            yield call[1], call[2], number[1], ""
        elif call.groups() not in rows:
            yield call[1], call[2] or "table", call[0], "The notebook holds no saved answer here."


def _notebook(path: Path, content: bytes) -> Return:
    try:
        notebook = json.loads(content)
        noted = notebook["metadata"].get("ml_report", {})
        code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
        sources = ["".join(cell["source"]) for cell in code]
        found = Return(path)
        if "questions" not in noted:
            setup = next(c for s in sources if "Practice(" in s for c in _calls(s, "Practice"))
            noted = {"notebook": Path(ast.literal_eval(setup.args[0])).stem}
            found.parameters = {str(k.arg): ast.literal_eval(k.value) for k in setup.keywords}
        attempts = chain.from_iterable(
            map(_attempts, sources, (c.get("outputs", []) for c in code))
        )
        for attempt in islice(attempts, MAX_ROWS):
            row = {name: noted.get(name, "") for name in sheet.COLUMNS}
            row |= zip(["part", "name", "answer", "hint"], attempt, strict=True)
            "".join(row.values()).encode()  # fails unless all of it is text
            found.rows.append(Cells(str, row))
        if next(attempts, None):
            raise ValueError
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, StopIteration):
        raise InputError(f"{path}: not a practice notebook that can be read") from None
    return found


def _sheet(path: Path, rows: files.Rows) -> Iterator[Return]:
    """A return for each student in a sheet."""
    header, lines = edition.table(path, rows, "notebook", "part", "answer")
    header = {name: typed for name, typed in header.items() if name not in ADDED}
    students = defaultdict(list)
    stacked = "student" not in header and len({line["variant"] for line in lines.values()}) > 1
    for line in lines.values():
        row = Cells(
            str, {n: sheet.as_typed(cell.strip()) for n, cell in line.items() if n in header}
        )
        row["answer"] = sheet.as_typed(line["answer"].rstrip())  # empty first lines count
        if line[""]:
            row["answer"] += f",{line['']}"
            row["hint"] = "The row has too many cells; put an answer with a comma in quotes."
        elif _DATE.fullmatch(row["answer"]):
            row["hint"] = "A spreadsheet seems to have turned this answer into a date."
        students[row["variant" if stacked else "student"]].append(row)
    return (Return(path, own, header, name=name) for name, own in students.items())


def _workbook(path: Path, content: bytes, most: int) -> Iterator[Return]:
    """The returns of each sheet that has a column of answers. If several do, they have names."""
    sheets = files.sheets(path, content)
    if sum(map(len, sheets.values())) > most:
        raise InputError(f"{path}: more rows than the limit of {most:,}")
    heading = {name: rows for name, rows in sheets.items() if _has_answers(rows)} or sheets
    for name, rows in heading.items():
        place = path / name.replace("/", " ") if len(heading) > 1 else path
        try:
            yield from _sheet(place, rows)
        except InputError as error:
            yield Return(place, refusal=str(error))


def _has_answers(rows: files.Rows) -> bool:
    return any(cell.strip().lower() == "answer" for row in rows.values() for cell in row)


def _zip(path: Path, file: IO[bytes], nested: bool) -> Iterator[Return]:
    """The returns in a zip file. A student's own, inside another, may hold as much as one file."""
    with zipfile.ZipFile(file) as archive:
        members, limit = archive.infolist(), MAX_FILE_MB if nested else MAX_ZIP_MB
        wanted = [m for m in members if not m.is_dir() and not _CLUTTER.search(m.filename)]
        sizes = (m.file_size for m in wanted if m.file_size <= MAX_FILE_MB * 10**6)
        if len(members) > MAX_MEMBERS or sum(sizes) > limit * 10**6:
            raise InputError(f"{path}: past the limit of {MAX_MEMBERS:,} files or {limit:,} MB")
        for member in wanted:
            place = path / member.filename.replace("\\", "/").lstrip("/")
            # Python cannot stop the other methods of compression at a limit.
            if member.compress_type > zipfile.ZIP_DEFLATED or nested and place.suffix == ".zip":
                yield Return(place, refusal=f"{place}: packed in a way that is not read")
            else:
                yield from _file(place, partial(archive.open, member), 1 + nested)


def _file(path: Path, opener: Callable[[], Any], depth: int) -> Iterator[Return]:
    """The returns in a file that lies in `depth` folders or zips. A bad one is a refusal."""
    suffix, limit = path.suffix.lower(), MAX_FILE_MB if depth else files.MAX_TABLE_MB
    if depth and suffix not in _SUFFIXES:
        yield Return(path, refusal=f"{path}: neither a sheet nor a notebook", attachment=True)
        return
    try:
        with opener() as file:
            if suffix == ".zip" and not depth:
                yield from _zip(path, file, nested=False)
            elif len(content := file.read(limit * 10**6 + 1)) > limit * 10**6:
                raise InputError(f"{path}: larger than the limit of {limit} MB")
            elif suffix == ".zip":
                yield from _zip(path, io.BytesIO(content), nested=True)
            elif suffix == ".ipynb":
                yield _notebook(path, content)
            else:
                yield from _workbook(path, content, MAX_ROWS if depth else files.MAX_ROWS)
    except InputError as error:
        yield Return(path, refusal=str(error))
    except _BROKEN as error:
        yield Return(path, refusal=f"{path}: damaged or locked ({error})")


def _folder(folder: Path) -> Iterator[Return]:
    for path in sorted(filter(Path.is_file, folder.rglob("*"))):
        inside = path.relative_to(folder)
        if not _CLUTTER.search(inside.as_posix()):
            yield from _file(folder.resolve().name / inside, partial(path.open, "rb"), 1)


def _own_name(path: Path) -> Path:
    """A file's path less its suffix, or its folder's if it still has the name that we gave it."""
    path = path.with_suffix("") if path.suffix.lower() in (*_SUFFIXES, ".txt") else path
    return _own_name(path.parent) if _OUR_NAME.fullmatch(path.name) and path.parent.name else path


def collect(source: Path) -> list[Return]:
    """Every return in a file, a folder or a zip file."""
    csv.field_size_limit(10**8)  # so that an endless answer spoils only its own row
    source.stat()
    loose = not source.is_dir() and source.suffix.lower() != ".zip"
    place = source if loose else Path(source.name)
    reading = _folder(source) if source.is_dir() else _file(place, partial(source.open, "rb"), 0)
    found = list(tqdm(reading, "Reading", leave=False, unit=" returns", disable=None))
    if not found:
        return [Return(place, refusal=f"{source}: there is nothing in it")]
    shared = os.path.commonpath([_own_name(each.path).parent for each in found])
    for each in found:
        each.name = each.name or _own_name(each.path).relative_to(shared).as_posix()
        each.loose = loose
    return found
