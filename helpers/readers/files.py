"""Finding and opening the user's files, and splitting them into rows."""

import csv
import os
import re
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import dropwhile, islice
from pathlib import Path
from typing import TextIO

from helpers.errors import InputError

MAX_TABLE_MB = 100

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
    """Open a text file of at most `max_mb` megabytes."""
    try:
        if path.stat().st_size > max_mb * 10**6:
            raise InputError(f"{path}: larger than the limit of {max_mb} MB")
        with path.open(encoding="utf-8-sig") as file:
            yield file
    except UnicodeDecodeError:
        raise InputError(f"{path}: not UTF-8 text; save it as plain text or CSV in UTF-8") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def lines(path: Path) -> dict[int, str]:
    """The lines that hold anything, by line number, without surrounding space."""
    with opened(path) as file:
        found = {number: text for number, line in enumerate(file, 1) if (text := line.strip())}
    if not found:
        raise InputError(f"{path}: the file is empty")
    return found


def below_title(path: Path) -> dict[int, str]:
    """The `lines` of a file of numbers, less empty spreadsheet rows and any title or header."""

    def is_title(line: str) -> bool:  # and not a first row with a slip in it, such as "n/a 1 5000"
        figures = re.search(r"\d[.,]\d|\d[\t;,]+\d|\d +\d+$", line)
        return bool(re.match(r'["#\s]*[^\W\d]', line)) and not figures

    filled = ((at, line) for at, line in lines(path).items() if line.strip(',;\t "'))
    return dict(dropwhile(lambda item: is_title(item[1]), filled))


def _delimiter(sample: list[str]) -> str:
    """The separator that cuts most lines alike. Commas may be decimal, so they lose ties."""

    def agreement(delimiter: str) -> int:
        widths = Counter(
            len(row) for row in csv.reader(sample, delimiter=delimiter, skipinitialspace=True)
        )
        return max((n for width, n in widths.items() if width > 1), default=0)

    best = max("\t;|,", key=agreement)
    return best if 2 * agreement(best) >= len(sample) else " "


def rows(path: Path) -> tuple[Rows, str]:
    """The rows of a delimited file that hold anything, with trimmed cells, and its separator."""
    found, line = {}, 1
    with opened(path) as file:
        try:
            delimiter = _delimiter(list(islice(filter(str.strip, file), 200)))
            file.seek(0)
            reader = csv.reader(file, delimiter=delimiter, skipinitialspace=True)
            for row in reader:
                if reader.line_num > line and any(delimiter in c.partition("\n")[2] for c in row):
                    raise csv.Error("a cell runs on over the next rows")
                if any(cells := [sys.intern(cell.strip()) for cell in row]):
                    found[line] = cells
                line = reader.line_num + 1
        except csv.Error as error:
            raise InputError(
                f"{path}, line {line}: a quotation mark is not closed, or this is no table "
                f"({error})"
            ) from None
    if not found:
        raise InputError(f"{path}: the file is empty")
    return found, delimiter
