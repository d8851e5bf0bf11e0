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
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import dropwhile, islice
from pathlib import Path
from typing import Any, TextIO, TypeVar

from bs4.dammit import UnicodeDammit

from helpers.errors import InputError
from helpers.readers import workbook

MAX_TABLE_MB = 100
MAX_ROWS = 1_000_000
_QUOTED_OR_COMMENT = re.compile(r"""((?:^|,)\s*(['"])(?:\\.|[^\\])*?\2)|%.*""")  # in ARFF

logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())  # we give our own message

Line = TypeVar("Line")
Rows = dict[int, list[str]]  # line number → cells
_Numbered = Iterable[tuple[int, list[str]]]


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
def _bytes(path: Path, max_mb: int, content: bytes | None) -> Iterator[Any]:
    """Open a file of at most `max_mb` MB, gzipped or not. With its `content`, `path` is a name."""
    try:
        with path.open("rb") if content is None else io.BytesIO(content) as stored:
            raw = gzip.GzipFile(fileobj=stored) if path.suffix.lower() == ".gz" else stored
            raw.seek(max_mb * 10**6)
            if raw.read(1):
                raise InputError(f"{path}: larger than the limit of {max_mb} MB")
            raw.seek(0)
            yield raw
    except UnicodeError:
        raise InputError(f"{path}: not plain text; save it as text or CSV in UTF-8") from None
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or error}") from None


@contextmanager
def opened(
    path: Path, max_mb: int = MAX_TABLE_MB, content: bytes | None = None
) -> Iterator[TextIO]:
    """Open a file of UTF-8, UTF-16 or Windows-1252 text."""
    with _bytes(path, max_mb, content) as raw:
        start = raw.read(1 << 24) + raw.readline(1 << 24)
        decoded = UnicodeDammit(start, user_encodings=["utf-8", "windows-1252"])
        if "\0" in str(decoded.unicode_markup):
            raise UnicodeError
        raw.seek(0)
        file = io.TextIOWrapper(raw, decoded.original_encoding)
        if file.read(1) != "\ufeff":
            file.seek(0)
        yield file


def lines(path: Path) -> dict[int, str]:
    """The lines that hold anything, by line number, without surrounding space."""
    with opened(path) as file:
        found = {number: text for number, line in enumerate(file, 1) if (text := line.strip())}
    if not found:
        raise InputError(f"{path}: the file is empty")
    return found


def from_first(numbered: dict[int, Line], is_data: Callable[[Line], object]) -> dict[int, Line]:
    """The lines or rows from the first that `is_data` on. Whatever stands above it is a title."""
    return dict(dropwhile(lambda item: not is_data(item[1]), numbered.items()))


def below_title(numbered: dict[int, str]) -> dict[int, str]:
    """The `lines` of a file of numbers, less empty spreadsheet rows and any title or header."""
    filled = {at: line for at, line in numbered.items() if line.strip(',;\t "')}
    # A line with figures further on, such as "n/a 1 5000", is a row with a slip in it.
    return from_first(
        filled, re.compile(r'^(?!["#\s]*[^\W\d])|\d[.,]\d|\d[\t;,]+\d|\d +\d+$').search
    )


def rows(path: Path, split_on_spaces: bool = False) -> tuple[Rows, str]:
    """The rows that hold anything in a delimited, Excel or ARFF file, and their separator.

    Cells are trimmed, and rows may differ in length.
    """
    tables, separator = _tables(path, None, split_on_spaces, str.strip)
    return max(tables.values(), key=lambda table: min(len(table), 6)), separator  # not a cover


def sheets(path: Path, content: bytes | None = None) -> dict[str, Rows]:
    """As `rows`, but every visible sheet by name, with its cells not trimmed."""
    return _tables(path, content, False, str)[0]


def _text(path: Path, content: bytes | None) -> list[str]:
    """The lines of a text file, unless they are too many."""
    with opened(path, content=content) as file:
        text = list(islice(file, 3 * MAX_ROWS))  # room for an empty line or two after each row
    count = sum(1 for line in text if line.strip(",;\t \n"))
    if len(text) == 3 * MAX_ROWS or count > MAX_ROWS + 1000:  # allowing for titles
        raise InputError(f"{path}: more rows than the limit of {MAX_ROWS:,}")
    return text


def _filled(table: _Numbered, trim: Callable[[str], str]) -> Rows:
    """The rows that hold anything. Cells are interned, for one copy in memory of each value."""
    filled = ((at, row) for at, row in table if any(map(str.strip, row)))
    return {at: list(map(sys.intern, map(trim, row))) for at, row in filled}


def _tables(
    path: Path, content: bytes | None, split_on_spaces: bool, trim: Callable[[str], str]
) -> tuple[dict[str, Rows], str]:
    """Each sheet's rows, and the separator. A text file is one sheet, with no name."""
    separator = ","
    if path.suffix.lower() in workbook.ENDINGS:
        with _bytes(path, MAX_TABLE_MB, content) as raw:
            grids = workbook.sheets(path, raw.read())
        tables = {name: _filled(enumerate(grid, 1), trim) for name, grid in grids.items()}
    elif is_arff(path):
        tables = {"": _filled(_arff(path, _text(path, content)), trim)}
    else:
        text = _text(path, content)
        separator = _separator(text, split_on_spaces)
        tables = {"": _filled(_split(path, text, delimiter=separator), trim)}
    if not any(tables.values()):
        raise InputError(f"{path}: the file is empty")
    return tables, separator


def is_arff(path: Path) -> bool:
    """Whether a file is in Weka's format, which always names its columns."""
    return path.name.lower().endswith((".arff", ".arff.gz"))


def skipped(numbers: Collection[int], reason: str) -> list[str]:
    """A note on the lines that were skipped, if any were."""
    shown = ", ".join(map(str, sorted(numbers)[:5]))
    more = f" and {len(numbers) - 5:,} more" * (len(numbers) > 5)
    return [f"We skip line{'s' * (len(numbers) > 1)} {shown}{more}: {reason}."] if numbers else []


def _split(path: Path, text: list[str], **dialect: Any) -> _Numbered:
    """Each row's first line and its cells."""
    reader, done = csv.reader(text, skipinitialspace=True, **dialect), 0
    try:
        for row in reader:
            if len(span := text[done : reader.line_num]) > 1:  # a line break in a cell, or a slip
                next(csv.reader(span, reader.dialect, strict=True))
                cut = [line.strip("\n").split(reader.dialect.delimiter) for line in span]
                ditto_marks = ('"', '"') in zip(cut[0], cut[-1], strict=False)
                if ditto_marks and len(set(map(len, cut))) == 1:
                    raise csv.Error
            yield done + 1, row
            done = reader.line_num
    except csv.Error:
        raise InputError(f"{path}, line {done + 1}: a quotation mark is not closed") from None


def _separator(text: list[str], split_on_spaces: bool) -> str:
    """The separator that cuts most lines alike. Commas may be decimal, so they lose ties."""
    sample = list(islice(filter(str.strip, text), 200))

    def widths(mark: str) -> Counter[int]:
        """How many lines are in rows of each width. A row may have line breaks in its cells."""
        found, done = Counter[int](), 0
        reader = csv.reader(sample, delimiter=mark, skipinitialspace=True)
        with suppress(csv.Error):
            for row in reader:
                found[len(row)] += (reader.line_num - done) * (len(row) > 1)
                done = reader.line_num
        return found

    best = max("\t;|,", key=lambda mark: max(widths(mark).values(), default=0))
    if 2 * widths(best).total() >= len(sample):
        return best
    return " " if split_on_spaces else ","


def _arff(path: Path, text: list[str]) -> _Numbered:
    """Weka's format: the names of the attributes, then comma-separated rows."""
    attribute = re.compile(r"""\s*@attribute\s+(?:'(.*?)'|"(.*?)"|([^\s{]+))""", re.IGNORECASE)
    yield 1, ["".join(name.groups("")) for name in map(attribute.match, text) if name]
    data = ["" if line.lstrip().startswith("@") else line for line in text]
    data = [_QUOTED_OR_COMMENT.sub(r"\1", line) if "%" in line else line for line in data]
    quote = "'" if any(re.search(r"(^|,)\s*'", line) for line in data) else '"'
    yield from _split(path, data, quotechar=quote, escapechar="\\")
