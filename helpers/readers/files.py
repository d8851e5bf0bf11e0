"""Finding and opening the user's files, and splitting them into lines or rows."""

import csv
import gzip
import io
import logging
import os
import re
import sys
import zlib
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from itertools import dropwhile, islice
from pathlib import Path
from typing import Any, TextIO, TypeVar

from bs4.dammit import UnicodeDammit
from python_calamine import CalamineError, CalamineWorkbook

from helpers.errors import InputError

MAX_TABLE_MB = 100
MAX_ROWS = 1_000_000

logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())  # we give our own message

Line = TypeVar("Line")
Rows = dict[int, list[str]]  # line number → cells


def locate(parameter: str, value: object, names: str) -> Path:
    """The existing path that a parameter gives. `names` lists what else it might have been."""
    text = os.path.expanduser(str(value).strip())  # noqa: PTH111, as Path's would raise on "~x"
    if not os.path.exists(text):  # noqa: PTH110, as Path's would raise on a very long name
        raise InputError(
            f"{parameter}: there is no file or folder '{text[:200]}'; give a path, or {names}"
        )
    return Path(text)


def find(folder: Path, ending: str) -> Path:
    """The one file in `folder` whose name ends with `ending`, in any letter case."""
    found = sorted(
        p for p in folder.iterdir() if p.name.lower().endswith(ending) and p.name[0] != "."
    )
    if len(found) != 1:
        names = ", ".join(p.name for p in found) or "none"
        raise InputError(f"{folder}: expected one file whose name ends in {ending}, found {names}")
    return found[0]


@contextmanager
def opened(path: Path, max_mb: int = MAX_TABLE_MB) -> Iterator[TextIO]:
    """Open a file of at most `max_mb` MB of UTF-8, UTF-16 or Windows-1252 text, gzipped or not."""
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as raw:
            start = raw.read(1 << 24) + raw.readline(1 << 24)
            raw.seek(max_mb * 10**6)
            if raw.read(1):
                raise InputError(f"{path}: larger than the limit of {max_mb} MB")
            decoded = UnicodeDammit(start, user_encodings=["utf-8", "windows-1252"])
            if "\0" in str(decoded.unicode_markup):
                raise UnicodeError
            raw.seek(0)
            file = io.TextIOWrapper(raw, decoded.original_encoding)
            if file.read(1) != "\ufeff":
                file.seek(0)
            yield file
    except UnicodeError:
        raise InputError(f"{path}: not plain text; save it as text or CSV in UTF-8") from None
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or error}") from None


def lines(path: Path) -> dict[int, str]:
    """The lines that hold anything, by line number, without surrounding space."""
    with opened(path) as file:
        found = {number: text for number, line in enumerate(file, 1) if (text := line.strip())}
    if not found:
        raise InputError(f"{path}: the file is empty")
    return found


def untitled(numbered: dict[int, Line], is_data: Callable[[Line], object]) -> dict[int, Line]:
    """Lines or rows less their title, which is whatever stands above the first that `is_data`."""
    return dict(dropwhile(lambda item: not is_data(item[1]), numbered.items()))


def below_title(path: Path) -> dict[int, str]:
    """The `lines` of a file of numbers, less empty spreadsheet rows and any title or header."""
    filled = {at: line for at, line in lines(path).items() if line.strip(',;\t "')}
    # A line with figures further on, such as "n/a 1 5000", is a row with a slip in it.
    return untitled(filled, re.compile(r'^(?!["#\s]*[^\W\d])|\d[.,]\d|\d[\t;,]+\d|\d +\d+$').search)


def rows(path: Path, spaces: bool = False) -> tuple[Rows, str]:
    """The rows that hold anything in a delimited, Excel or ARFF file, and their separator.

    Cells are trimmed, and rows may differ in length. Spaces can separate cells only if `spaces`.
    """
    if path.suffix.lower() in (".xlsx", ".xlsm", ".xls", ".ods"):
        found, separator = _sheet(path), ","
    else:
        with opened(path) as file:
            text = list(islice(file, 3 * MAX_ROWS))  # room for an empty line or two after each row
        count = sum(1 for line in text if line.strip(",;\t \n"))
        if len(text) == 3 * MAX_ROWS or count > MAX_ROWS + 1000:  # allowing for titles
            raise InputError(f"{path}: more rows than the limit of {MAX_ROWS:,}")
        if is_arff(path):
            found, separator = _arff(path, text), ","
        else:
            separator = _separator(path, list(islice(filter(str.strip, text), 200)), spaces)
            found = _split(path, text, delimiter=separator)
    if not (filled := {at: row for at, row in found if any(row)}):
        raise InputError(f"{path}: the file is empty")
    return filled, separator


def is_arff(path: Path) -> bool:
    """Whether a file is in Weka's format, which always names its columns."""
    return path.name.lower().endswith((".arff", ".arff.gz"))


def skipped(numbers: Collection[int], reason: str) -> list[str]:
    """A note on the lines that were skipped, if any were."""
    shown = ", ".join(map(str, sorted(numbers)[:5]))
    more = f" and {len(numbers) - 5:,} more" * (len(numbers) > 5)
    return [f"We skip line{'s' * (len(numbers) > 1)} {shown}{more}: {reason}."] if numbers else []


def _split(path: Path, text: list[str], **dialect: Any) -> Iterator[tuple[int, list[str]]]:
    """Each row's first line and its trimmed cells, with one copy in memory of each value."""
    reader, done = csv.reader(text, skipinitialspace=True, **dialect), 0
    try:
        for row in reader:
            if len(span := text[done : reader.line_num]) > 1:  # a line break in a cell, or a slip
                next(csv.reader(span, reader.dialect, strict=True))
                cut = [line.strip("\n").split(reader.dialect.delimiter) for line in span]
                if '"' in cut[0] and len(set(map(len, cut))) == 1:  # ditto marks in whole rows
                    raise csv.Error
            yield done + 1, list(map(sys.intern, map(str.strip, row)))
            done = reader.line_num
    except csv.Error:
        raise InputError(f"{path}, line {done + 1}: a quotation mark is not closed") from None


def _separator(path: Path, sample: list[str], spaces: bool) -> str:
    """The separator that cuts most lines alike. Commas may be decimal, so they lose ties."""

    def widths(mark: str) -> Counter[int]:
        cut = (row for line in sample for _, row in _split(path, [line], delimiter=mark))
        return Counter(len(row) for row in cut if len(row) > 1)

    best = max("\t;|,", key=lambda mark: max(widths(mark).values(), default=0))
    if 2 * widths(best).total() >= len(sample):
        return best
    return " " if spaces else ","


def _arff(path: Path, text: list[str]) -> Iterator[tuple[int, list[str]]]:
    """Weka's format: the names of the attributes, then comma-separated rows."""
    attribute = re.compile(r"""\s*@attribute\s+(?:'(.*?)'|"(.*?)"|([^\s{]+))""", re.IGNORECASE)
    yield 1, ["".join(name.groups("")) for name in map(attribute.match, text) if name]
    data = ["" if line.lstrip().startswith(("%", "@")) else line for line in text]
    quote = "'" if any(re.search(r"(^|,)\s*'", line) for line in data) else '"'
    yield from _split(path, data, quotechar=quote, escapechar="\\")


def _sheet(path: Path) -> Iterator[tuple[int, list[str]]]:
    """The rows of a workbook's first sheet, passing over short ones, such as a cover."""
    try:
        if path.stat().st_size > MAX_TABLE_MB * 10**6:
            raise InputError(f"{path}: larger than the limit of {MAX_TABLE_MB} MB")
        with CalamineWorkbook.from_path(path) as book:
            sheets = (book.get_sheet_by_name(n, load_merged_cells=False) for n in book.sheet_names)
            cells = max(sheets, key=lambda s: min(s.height, 6)).to_python(skip_empty_area=False)
    except (CalamineError, OSError) as error:
        raise InputError(f"{path}: not a workbook that can be read ({error})") from None
    for at, row in enumerate(cells, 1):
        yield at, [f"{c:.15g}" if isinstance(c, float) else str(c).strip() for c in row]
