"""A table whose header must name certain columns, such as a roster or an answer sheet."""

from collections import Counter, defaultdict
from pathlib import Path

from helpers.errors import InputError
from helpers.readers import files

Cells = defaultdict[str, str]  # a row, by column in lower case; "" has whatever is in no column
Header = dict[str, str]  # each column's name in lower case → as it was typed


def _names(row: list[str]) -> list[str]:
    return [cell.strip().lower() for cell in row]


def _cells(row: list[str], names: list[str]) -> Cells:
    """A row by column. A cell before the first named column is an index, and is dropped."""
    cells = Cells(str)
    spare = []
    for place, cell in enumerate(row):
        if place < len(names) and names[place]:
            cells[names[place]] = cell
        elif cells and cell.strip():
            spare.append(cell)
    cells[""] = ",".join(spare)
    return cells


def having(sheets: dict[str, files.Rows], column: str) -> dict[str, files.Rows]:
    """The sheets that name this column. If none does, all of them, for `from_rows` to refuse."""

    def names_it(rows: files.Rows) -> bool:
        return any(column in _names(row) for row in rows.values())

    return {name: rows for name, rows in sheets.items() if names_it(rows)} or sheets


def from_rows(path: Path, rows: files.Rows, *needed: str) -> tuple[Header, dict[int, Cells]]:
    """The first header with the `needed` columns (in lower case), and the rows under it by line."""

    def is_header(row: list[str]) -> bool:
        return set(needed) <= set(_names(row))

    rows = files.from_first(rows, is_header)  # the header and all below it
    if not rows:
        raise InputError(f"{path}: found no header row with the names: {', '.join(needed)}")
    header = rows[min(rows)]
    names = _names(header)
    for name, count in Counter(filter(None, names)).items():
        if count > 1:
            raise InputError(f"{path}: two columns are named '{name}'")
    # Sheets that were put one below another repeat the header.
    body = {line: _cells(row, names) for line, row in rows.items() if row != header}
    if not body:
        raise InputError(f"{path}: there are no rows under the header")
    return {name: typed.strip() for name, typed in zip(names, header, strict=True) if name}, body


def read(path: Path, *needed: str) -> tuple[Header, dict[int, Cells]]:
    """As `from_rows`, for a delimited file or a workbook."""
    rows, _ = files.rows(path)
    return from_rows(path, rows, *needed)
