"""Telling a table's title, header and examples apart."""

from collections import Counter
from pathlib import Path

import pandas as pd

from helpers.errors import InputError
from helpers.readers import columns, files


def _votes(frame: pd.DataFrame) -> list[bool]:
    """Whether the first cell looks like a name, for each column that can tell.

    "colour" above red, blue, red does, since it never comes again, and so does "age" above 31, 47.
    A column of IDs in words cannot tell, since none of its cells comes again.
    """
    first = frame.iloc[0]
    copies = (frame == first).all(axis=1)
    # Many copies of the first row are examples, and not the headers of pasted files.
    below = frame.iloc[1:] if copies.sum() > max(2, len(frame) / 10) else frame[~copies]
    votes = []
    for j, cell in first.items():
        values = below[j].unique()
        if columns.is_categorical(len(values), len(below)):  # its values repeat
            if cell:
                votes.append(columns.folded(cell) not in map(columns.folded, values))
        elif all(map(columns.is_number, values[:20])):
            votes.append(not columns.is_number(cell))
    return votes


def _is_plainly_header(votes: list[bool]) -> bool:
    """Most columns must vote so, and with them the last to vote, which is usually the label."""
    return sum(votes) > len(votes) / 2 and votes[-1]


def _has_name(row: pd.Series, label: str) -> bool:
    return bool(label) and not label.isdigit() and label.casefold() in map(str.casefold, row)


def _with_names(frame: pd.DataFrame, drop_repeats: bool) -> pd.DataFrame:
    """The rows under the first, which names the columns. Files pasted together repeat that row."""
    first, body = frame.iloc[0], frame.iloc[1:]
    if drop_repeats:
        body = body[(body != first).any(axis=1)]
    return body.set_axis([name or f"Unnamed: {j}" for j, name in enumerate(first)], axis=1)


def examples(path: Path, header: str, label: str) -> tuple[pd.DataFrame, list[str]]:
    """The examples as text, by line, in named columns, and notes on what was skipped.

    `header` is yes, no or auto. `label` is the name or the number of a column, if one was given.
    """
    rows, _ = files.rows(path, split_on_spaces=True)
    frame = _cells(path, rows)  # without any title
    first_line, first_row, votes = frame.index[0], frame.iloc[0], _votes(frame)
    is_plain = _is_plainly_header(votes)
    if header == "auto" and not (is_plain or files.is_arff(path) or _has_name(first_row, label)):
        _require_example(path, rows, first_row, votes)
        header = "no"

    if header == "no":
        frame = frame.set_axis([str(j + 1) for j in frame], axis=1)
        notes = ["The file has no header."]
    else:
        frame, notes = _with_names(frame, drop_repeats=is_plain), []
    skipped = rows.keys() - {first_line, *frame.index.tolist()}
    return frame, notes + files.skipped(skipped, "a title, a rule or a repeated header")


def _require_example(path: Path, rows: files.Rows, first: pd.Series, votes: list[bool]) -> None:
    """Refuse to take the first row for an example if it, or the line above, may be a header."""
    line, width = first.name, len(first)
    named_by_pandas = width > 2 and list(first) == [str(j) for j in range(width)]
    if any(votes) or named_by_pandas:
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

    body = files.from_first(rows, is_no_title)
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
