"""Telling a table's title, header and examples apart."""

from collections import Counter
from pathlib import Path

import pandas as pd

from helpers.errors import InputError
from helpers.readers import columns, files


def examples(path: Path, header: str, label: str) -> tuple[pd.DataFrame, list[str]]:
    """The examples as text, by line, in named columns, and notes on what was skipped."""
    rows, _ = files.rows(path, spaces=True)
    frame = _cells(path, rows)
    first, new = frame.iloc[0], _new_cells(frame)
    plainly_names = 2 * new.sum() > len(new) and new.iloc[-1]
    has_label = label and not label.isdigit() and label.casefold() in map(str.casefold, first)
    if header == "auto" and not (plainly_names or has_label or files.is_arff(path)):
        _require_example(path, rows, first, new)
        header = "no"

    if header == "no":
        names, notes = [str(j + 1) for j in frame], ["The file has no header."]
    else:
        names, notes = [name or f"Unnamed: {j}" for j, name in enumerate(first)], []
        frame = frame.iloc[1:]
        if plainly_names:  # files that were pasted together repeat their header
            frame = frame[(frame != first).any(axis=1)]
    skipped = rows.keys() - {first.name, *frame.index.tolist()}
    notes += files.skipped(skipped, "a title, a rule or a repeated header")
    return frame.set_axis(names, axis=1), notes


def _require_example(path: Path, rows: files.Rows, first: pd.Series, new: pd.Series) -> None:
    """Refuse to take the first row for an example if it, or the line above, may be a header."""
    line, width = first.name, len(first)
    named_by_pandas = width > 2 and list(first) == [str(j) for j in range(width)]
    if new.any() or named_by_pandas:
        advice = "set header to yes or no"
        raise InputError(f"{path}, line {line}: this could be a header or an example; {advice}")
    names_above = sum(map(bool, rows.get(line - 1, [])))
    if width > 2 and names_above == width - 1:
        raise InputError(f"{path}, line {line - 1}: this header is one name short")


def position(path: Path, names: list[str], parameter: str, wanted: str) -> int:
    """The place of the column that a parameter gives by its name, or by its position from 1."""
    for spellings in names, map(str.casefold, names), map(str, range(1, len(names) + 1)):
        places = [j for j, name in enumerate(spellings) if name in (wanted, wanted.casefold())]
        if len(places) == 1:
            return places[0]
    raise InputError(
        f"{path}: {parameter}='{wanted}' names no single column; the columns are {', '.join(names)}"
    )


def _cells(path: Path, rows: files.Rows) -> pd.DataFrame:
    """The rows below any title, all of one width, indexed by line."""
    rows = {at: r for at, r in rows.items() if "---" not in "".join(r) or "".join(r).strip("-:")}
    if not rows:
        raise InputError(f"{path}: the file is empty")
    width = Counter(map(_used, rows.values())).most_common(1)[0][0]
    starts = Counter(row[0] for row in rows.values())
    # A title is short, and unlike a cut-off row it repeats nothing in the first column.
    body = files.untitled(rows, lambda row: _used(row) >= width or (row[0] and starts[row[0]] > 1))
    top = next(iter(body))
    above = rows.get(top - 1, [])
    if len(above) == width - 1 > 1 and all(above) and max(starts.values()) == 1:
        body = {top - 1: ["", *above]} | body  # R gives the column of row names no name
    width = max(width, _used(body[top]))
    for at, row in body.items():
        if len(row) < width or any(row[width:]):
            raise InputError(f"{path}, line {at}: expected {width} values, found {_used(row)}")
    return pd.DataFrame(list(body.values()), list(body), dtype=object).iloc[:, :width]


def _used(row: list[str]) -> int:
    """A row's length without the empty cells at its end."""
    return len(row) if row[-1] else max(j for j, cell in enumerate(row, 1) if cell)


def _new_cells(frame: pd.DataFrame) -> pd.Series:
    """Whether each cell of the first row is, like a name, unlike the cells below it.

    A column of IDs or measurements has a say only if it holds numbers.
    """
    first, new = frame.iloc[0], {}
    copies = (frame == first).all(axis=1)
    # Many copies of the first row are examples, and not the headers of pasted files.
    below = frame.iloc[1:] if copies.sum() > max(2, len(frame) / 10) else frame[~copies]
    for j, cell in first.items():
        values = below[j].unique()
        if not columns.is_categorical(len(values), len(below)):
            if all(map(columns.is_number, values[:20])):
                new[j] = not columns.is_number(cell)
        elif cell:
            new[j] = columns.folded(cell) not in map(columns.folded, values)
    return pd.Series(new, dtype=bool)
