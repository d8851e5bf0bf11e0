"""Collecting what students hand in: sheets and practice notebooks, loose, in folders or zipped.

Nothing is run, and nothing is unpacked onto the disk.
"""

import csv
import io
import os
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO, Any

from tqdm import tqdm

from helpers.classroom import returned_notebook, sheet
from helpers.errors import InputError
from helpers.readers import files, named_columns
from helpers.readers.named_columns import Cells, Header

MAX_FILE_MB, MAX_ZIP_MB, MAX_MEMBERS, MAX_ROWS = 20, 2000, 50_000, 10_000
ADDED = "verdict", "hint", "points", "score", "comment", "ref"  # by marking, never by a student
_SUFFIXES = ".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods", ".ipynb", ".zip"
_HIDDEN = r"\.\w|~\$|__MACOSX/"
_HANDED_OUT = r"data/\d\d_\w+/|report\.(html|pdf)$|questions\.json$"
_CLUTTER = re.compile(f"(^|/)({_HIDDEN}|{_HANDED_OUT})")
OUR_NAME = re.compile(r"my_answers|\d\d_[a-z_]+_practice")
_BROKEN = OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error


@dataclass
class Return:
    """The answers in one file, or one sheet of a workbook, under one name."""

    path: Path
    rows: list[Cells] = field(default_factory=list)  # one with a `hint` cannot be marked
    parameters: returned_notebook.Parameters = None  # of a notebook that has no fingerprint
    header: Header = field(default_factory=dict)
    refusal: str = ""
    attachment: bool = False  # such as a plot, which matters only if nothing else came
    name: str = ""  # its `student` column, or else its own name
    loose: bool = False  # named on the command line, and so perhaps put together by the instructor


def rows_of(returns: Iterable[Return]) -> list[Cells]:
    return [row for each in returns for row in each.rows]


def _row(line: Cells, header: Header) -> Cells:
    """A line of a sheet as the student typed it."""
    row = Cells(str, {name: sheet.as_typed(line[name].strip()) for name in header})
    row["answer"] = sheet.as_typed(line["answer"].rstrip())  # empty first lines count
    if line[""]:
        row["answer"] += f",{line['']}"
        row["hint"] = "The row has too many cells; put an answer with a comma in quotes."
    return row


def _sheet(path: Path, rows: files.Rows) -> list[Return]:
    """A return for each student in a sheet. With no column of students, a variant is one."""
    header, lines = named_columns.from_rows(path, rows, "notebook", "part", "answer")
    header = {name: typed for name, typed in header.items() if name not in ADDED}
    variants = {line["variant"] for line in lines.values()}
    owner = "variant" if "student" not in header and len(variants) > 1 else "student"
    students = defaultdict(list)
    for line in lines.values():
        row = _row(line, header)
        students[row[owner]].append(row)
    return [Return(path, own, header=header, name=name) for name, own in students.items()]


def _workbook(path: Path, content: bytes, most: int) -> Iterator[Return]:
    """The returns of each sheet that has a column of answers. If several do, they have names."""
    sheets = files.sheets(path, content)
    if sum(map(len, sheets.values())) > most:
        raise InputError(f"{path}: more rows than the limit of {most:,}")
    heading = named_columns.having(sheets, "answer")
    for name, rows in heading.items():
        place = path / name.replace("/", " ") if len(heading) > 1 else path
        try:
            yield from _sheet(place, rows)
        except InputError as error:
            yield Return(place, refusal=str(error))


def _members(path: Path, archive: zipfile.ZipFile, limit_mb: int) -> list[zipfile.ZipInfo]:
    """The files of a zip that are no clutter, if all that would be read of them is in the limit."""
    members = archive.infolist()
    wanted = [each for each in members if not each.is_dir() and not _CLUTTER.search(each.filename)]
    read = [each for each in wanted if each.filename.lower().endswith(_SUFFIXES)]
    megabytes = sum(min(each.file_size / 10**6, MAX_FILE_MB) for each in read)
    if len(members) > MAX_MEMBERS or megabytes > limit_mb:
        raise InputError(f"{path}: past the limit of {MAX_MEMBERS:,} files or {limit_mb:,} MB")
    return wanted


def _zip(path: Path, file: IO[bytes], depth: int) -> Iterator[Return]:
    """The returns in a zip file. A student's own, inside another, may hold as much as one file."""
    with zipfile.ZipFile(file) as archive:
        for member in _members(path, archive, MAX_FILE_MB if depth else MAX_ZIP_MB):
            place = path / member.filename.replace("\\", "/").lstrip("/")
            if member.compress_type > zipfile.ZIP_DEFLATED:  # Python cannot stop these at a limit
                yield Return(place, refusal=f"{place}: packed by a method other than deflate")
            else:
                yield from _file(place, partial(archive.open, member), depth + 1)


def _opened(path: Path, file: IO[bytes], depth: int) -> Iterable[Return]:
    """The returns in an open file, by its kind. One that was named itself may be larger."""
    suffix = path.suffix.lower()
    if suffix == ".zip" and depth == 0:
        return _zip(path, file, depth)
    limit_mb, most_rows = (MAX_FILE_MB, MAX_ROWS) if depth else (files.MAX_TABLE_MB, files.MAX_ROWS)
    content = file.read(limit_mb * 10**6 + 1)
    if len(content) > limit_mb * 10**6:
        raise InputError(f"{path}: larger than the limit of {limit_mb} MB")
    if suffix == ".zip":
        return _zip(path, io.BytesIO(content), depth)
    if suffix == ".ipynb":
        return [Return(path, *returned_notebook.read(path, content, MAX_ROWS))]
    return _workbook(path, content, most_rows)


def _is_attachment(path: Path, depth: int) -> bool:
    """Whether a file only came along: a plot, code, or a zip within a student's own zip."""
    suffix = path.suffix.lower()
    if suffix == ".zip":
        return depth > 1
    return depth > 0 and suffix not in _SUFFIXES


def _file(path: Path, opener: Callable[[], Any], depth: int) -> Iterator[Return]:
    """The returns in a file that lies in `depth` folders or zips. A bad one is a refusal."""
    if _is_attachment(path, depth):
        yield Return(path, refusal=f"{path}: neither a sheet nor a notebook", attachment=True)
        return
    try:
        with opener() as file:
            yield from _opened(path, file, depth)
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
    return _own_name(path.parent) if OUR_NAME.fullmatch(path.name) and path.parent.name else path


def collect(source: Path) -> list[Return]:
    """Every return in a file, a folder or a zip file."""
    csv.field_size_limit(10**8)  # so that an endless answer spoils only its own row
    source.stat()  # a path that is not there is no bad return, but a slip
    loose = not source.is_dir() and source.suffix.lower() != ".zip"
    place = source if loose else Path(source.name)
    reading = _folder(source) if source.is_dir() else _file(place, partial(source.open, "rb"), 0)
    found = list(tqdm(reading, "Reading", leave=False, unit=" returns", disable=None))
    if not found:
        return [Return(place, refusal=f"{source}: there is nothing in it", loose=True)]
    shared = os.path.commonpath([_own_name(each.path).parent for each in found])
    for each in found:
        each.name = each.name or _own_name(each.path).relative_to(shared).as_posix()
        each.loose = loose or each.path == place
    return found
