"""Telling a table's title, header and examples apart."""

import re
import unicodedata
from collections import Counter
from pathlib import Path

import pandas as pd

from helpers.errors import InputError
from helpers.readers import files


def examples(path: Path, label: str) -> pd.DataFrame:
    """The cells below the header as text, indexed by line, in named columns."""
    return _named(path, *_cells(path, files.rows(path, spaces=True)[0]), label)


def folded(value: str) -> str:
    """A form that is the same for Yes and YES, and for 1 and 1.0."""
    return re.sub(r"^(-?\d+)\.0$", r"\1", unicodedata.normalize("NFKC", value).casefold())


def _cells(path: Path, rows: files.Rows) -> tuple[pd.DataFrame, int | None]:
    """The rows below any title, indexed by line, and the line of a title that is nearly a row."""
    rows = {
        at: row for at, row in rows.items() if "---" not in "".join(row) or "".join(row).strip("-:")
    }
    if not rows:
        raise InputError(f"{path}: the file is empty")
    used = {
        at: len(row) if row[-1] else max(i for i, c in enumerate(row, 1) if c)
        for at, row in rows.items()
    }
    width, doubtful = Counter(used.values()).most_common(1)[0][0], None
    for at, row in list(rows.items())[:20]:
        # A title is short, and unlike a cut-off row it repeats nothing in the first column.
        if used[at] >= width or (row[0] and sum(other[0] == row[0] for other in rows.values()) > 1):
            break
        doubtful = at if 1 < used[at] == width - 1 else None
        del rows[at]
    width = max(width, used[next(iter(rows))])
    for at, row in rows.items():
        if not used[at] <= width <= len(row):
            raise InputError(f"{path}, line {at}: expected {width} values, found {used[at]}")
    return pd.DataFrame([row[:width] for row in rows.values()], list(rows), dtype=object), doubtful


def _named(path: Path, frame: pd.DataFrame, doubtful: int | None, label: str) -> pd.DataFrame:
    """The examples, under the names in the header or else under the numbers from 1."""
    if not _has_header(path, frame, label):
        if doubtful:
            raise InputError(f"{path}, line {doubtful}: this header is one name short")
        return frame.set_axis([str(n + 1) for n in range(frame.shape[1])], axis=1)
    if len(frame) > 6 and len(_new_cells(frame.iloc[1:])) == frame.shape[1]:
        frame = frame.iloc[1:]  # the first line was a title with as many cells as the header
    names = frame.iloc[0]
    return frame[(frame != names).any(axis=1)].set_axis(names, axis=1)  # pasted files repeat it


def _new_cells(frame: pd.DataFrame) -> dict[int, str]:
    """The cells of the first row that, like names, do not come again in their columns."""
    first = frame.iloc[0]
    copies = (frame == first).all(axis=1)
    if copies.sum() > max(2, len(frame) / 10):  # too many to be the headers of pasted files
        return {}
    below = frame[~copies]
    return {j: c for j, c in first.items() if c and folded(c) not in map(folded, below[j].unique())}


def _has_header(path: Path, frame: pd.DataFrame, label: str) -> bool:
    """Whether the first row names the columns."""
    first, new = frame.iloc[0], _new_cells(frame)
    if 2 * len(new) > sum(first != "") and frame.columns[-1] in new:
        return True
    if folded(label) in map(folded, new.values()):
        return True
    numbering = len(first) > 2 and list(first) == [str(j) for j in frame.columns]  # pandas' default
    if not (new or numbering):
        return False
    if any(frame[j].iloc[1:].is_unique for j in frame):  # an ID column, refused later by name
        return False
    raise InputError(
        f"{path}, line {frame.index[0]}: this could be a header or an example. Give the file a "
        "header whose names are not values, or set label to a name from this line"
    )
