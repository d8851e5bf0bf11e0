"""A table of categorical columns, one of which is the label."""

import re
from pathlib import Path

import pandas as pd

from helpers.bundled import DATA
from helpers.errors import InputError
from helpers.maxent.selection import Examples
from helpers.readers import categories, columns, files, parameters
from helpers.readers.header import examples, position

MIN_ROWS, MAX_CLASSES, MAX_COLUMNS = 6, 100, 200
MAX_WEIGHTS, MAX_ROWS_BY_CLASSES = 200_000, 20_000_000


def read(
    table: object, label: object = "", header: object = "auto"
) -> tuple[Examples, Path, list[str]]:
    """The examples that the parameters name, their file, and notes on what was changed in them."""
    bundled = str(table).strip().lower() == "nursery"
    path = DATA / "nursery.csv" if bundled else files.locate("table", table, "nursery")
    wanted = "" if label is None else str(label).strip()
    header = parameters.choice("header", header, ("auto", "yes", "no"))
    cells, notes = examples(path, header, wanted)
    cells = cells.loc[:, (cells != "").any()]
    _require_shape(path, cells)

    names = list(cells)
    target = names[position(path, names, "label", wanted) if wanted else -1]
    kept, column_notes = _categorical(path, cells, target)
    _refuse_totals(path, cells[names[0]])
    _refuse_strays(path, cells[list(kept)], header)
    _refuse_unlabelled(path, cells[target])

    frame = pd.DataFrame(kept).reset_index(drop=True)
    attributes, labels = frame.drop(columns=target), frame[target]
    _require_small_fit(path, attributes, labels)
    return Examples(attributes, labels), path, notes + column_notes


def _require(path: Path, count: int, what: str, low: int, high: int) -> None:
    if not low <= count <= high:
        raise InputError(f"{path}: the limit is {low} to {high:,} {what}, but found {count:,}")


def _require_shape(path: Path, cells: pd.DataFrame) -> None:
    _require(path, len(cells), "rows", MIN_ROWS, files.MAX_ROWS)
    _require(path, len(cells.columns), "columns", 2, MAX_COLUMNS)
    if (twice := cells.columns.duplicated()).any():
        raise InputError(f"{path}: two columns are both named '{cells.columns[twice.argmax()]}'")


def _require_small_fit(path: Path, attributes: pd.DataFrame, labels: pd.Series) -> None:
    classes = labels.nunique()
    _require(path, attributes.shape[1], "categorical attributes", 1, MAX_COLUMNS - 1)
    _require(path, classes, f"classes in the label column '{labels.name}'", 2, MAX_CLASSES)
    _require(path, classes * (1 + attributes.nunique().sum()), "weights to fit", 1, MAX_WEIGHTS)
    _require(path, classes * len(labels), "rows × classes", 1, MAX_ROWS_BY_CLASSES)


def _refuse_totals(path: Path, first_column: pd.Series) -> None:
    for at, cell in first_column.drop_duplicates(keep=False).items():
        if re.search(r"(?i)(^|\s)((sub)?totals?|sum)\W*$", cell):
            raise InputError(f"{path}, line {at}: a row of totals is no example; remove it")


def _refuse_strays(path: Path, cells: pd.DataFrame, header: str) -> None:
    """Stop at a row at either end that shares no value with another, as it would become a class."""
    top, second, *_, bottom = cells.index
    mends = {second: "remove it", bottom: "remove it"}
    if header == "auto":
        mends[top] = "remove any title or extra header, or set header"
    for at in sorted(mends):
        filled = {name: cell for name, cell in cells.loc[at].items() if cell}
        if not any((cells[name] == cell).sum() > 1 for name, cell in filled.items()):
            raise InputError(
                f"{path}, line {at}: no other row has any of these values, so this may be no "
                f"example; {mends[at]}"
            )


def _refuse_unlabelled(path: Path, labels: pd.Series) -> None:
    for at, name in labels.drop_duplicates().items():
        if name.lower() in columns.MISSING:
            raise InputError(f"{path}, line {at}: the label in column '{labels.name}' is missing")


def _categorical(
    path: Path, cells: pd.DataFrame, target: str
) -> tuple[dict[str, pd.Series], list[str]]:
    """The columns that are no IDs or measurements, and notes on what was left out or respelled."""
    kept, notes = {}, []
    for name in cells:
        column, merges = categories.spelled_alike(path, cells[name])
        is_row_numbers = name == "Unnamed: 0" and column.str.isdigit().all()
        if columns.is_categorical(column.nunique(), len(column)) and not is_row_numbers:
            kept[name] = column
            notes += merges
        elif name == target:
            raise InputError(f"{path}: column '{name}' is an ID or a measurement; set label")
        else:
            notes.append(f"We leave out column '{name}', which is an ID or a measurement.")
    return kept, notes
