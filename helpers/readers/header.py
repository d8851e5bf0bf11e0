"""Telling a table's title, header and examples apart."""

from collections import Counter
from pathlib import Path

import pandas as pd

from helpers.errors import InputError
from helpers.readers import columns, files


def examples(path: Path, header: str, label: str) -> tuple[pd.DataFrame, list[str]]:
    """The examples as text, by line, in named columns, and notes on what was skipped.

    `header` is yes, no or auto. `label` is the name or the number of a column, if one was given.
    """
    rows, _ = files.rows(path, split_on_spaces=True)
    frame = _cells(path, rows)
    first, like_names = frame.iloc[0], _look_like_names(frame)
    # Of the columns that can tell, most must start with a name, and so must the last of them.
    is_plainly_header = like_names.mean() > 0.5 and like_names.iloc[-1]
    is_known_header = is_plainly_header or files.is_arff(path) or _has_name(first, label)
    if header == "auto" and not is_known_header:
        _require_example(path, rows, first, like_names)
        header = "no"

    if header == "no":
        names, notes = [str(j + 1) for j in frame], ["The file has no header."]
    else:
        names, notes = [name or f"Unnamed: {j}" for j, name in enumerate(first)], []
        frame = frame.iloc[1:]
        if is_plainly_header:  # files that were pasted together repeat it
            frame = frame[(frame != first).any(axis=1)]
    skipped = rows.keys() - {first.name, *frame.index.tolist()}
    notes += files.skipped(skipped, "a title, a rule or a repeated header")
    return frame.set_axis(names, axis=1), notes


def _has_name(row: pd.Series, label: str) -> bool:
    return bool(label) and not label.isdigit() and label.casefold() in map(str.casefold, row)


def _require_example(path: Path, rows: files.Rows, first: pd.Series, like_names: pd.Series) -> None:
    """Refuse to take the first row for an example if it, or the line above, may be a header."""
    line, width = first.name, len(first)
    named_by_pandas = width > 2 and list(first) == [str(j) for j in range(width)]
    if like_names.any() or named_by_pandas:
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


def _is_rule(row: list[str]) -> bool:
    """Whether a row is only a line of dashes, as under the header of a table in Markdown."""
    text = "".join(row)
    return "---" in text and not text.strip("-:")


def _below_title(rows: files.Rows, width: int) -> files.Rows:
    """The header, if any, and the examples of a table whose rows mostly have this width."""
    starts = Counter(row[0] for row in rows.values())

    def is_no_title(row: list[str]) -> bool:
        """A title is short, and unlike a cut-off row it repeats nothing in the first column."""
        return _used(row) >= width or (row[0] != "" and starts[row[0]] > 1)

    body = files.untitled(rows, is_no_title)
    # R writes a column of row names, and a header that is one short as it has no name for that.
    line_above = min(body) - 1
    above = rows.get(line_above, [])
    has_row_names = max(starts.values()) == 1
    if has_row_names and width > 2 and len(above) == width - 1 and all(above):
        return {line_above: ["", *above]} | body
    return body


def _cells(path: Path, rows: files.Rows) -> pd.DataFrame:
    """The rows below any title, all of one width, indexed by line."""
    rows = {at: row for at, row in rows.items() if not _is_rule(row)}
    if not rows:
        raise InputError(f"{path}: the file is empty")
    [(usual_width, _)] = Counter(map(_used, rows.values())).most_common(1)
    body = _below_title(rows, usual_width)
    width = max(usual_width, _used(body[min(body)]))  # a last column may be named, but mostly empty
    for at, row in body.items():
        if len(row) < width or any(row[width:]):
            raise InputError(f"{path}, line {at}: expected {width} values, found {_used(row)}")
    return pd.DataFrame(list(body.values()), list(body), dtype=object).iloc[:, :width]


def _used(row: list[str]) -> int:
    """A row's length without the empty cells at its end."""
    return len(row) if row[-1] else max(j for j, cell in enumerate(row, 1) if cell)


def _look_like_names(frame: pd.DataFrame) -> pd.Series:
    """Whether each cell of the first row is, like a name, unlike the cells below it.

    A column of IDs or measurements has a say only if it holds numbers.
    """
    first, like_names = frame.iloc[0], {}
    copies = (frame == first).all(axis=1)
    # Many copies of the first row are examples, and not the headers of pasted files.
    below = frame.iloc[1:] if copies.sum() > max(2, len(frame) / 10) else frame[~copies]
    for j, cell in first.items():
        values = below[j].unique()
        if not columns.is_categorical(len(values), len(below)):
            if all(map(columns.is_number, values[:20])):
                like_names[j] = not columns.is_number(cell)
        elif cell:
            like_names[j] = columns.folded(cell) not in map(columns.folded, values)
    return pd.Series(like_names, dtype=bool)
