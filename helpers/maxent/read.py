"""A table of categorical columns, one of which is the label."""

import re
import unicodedata
from pathlib import Path

import pandas as pd

from helpers.bundled import DATA
from helpers.errors import InputError
from helpers.maxent.selection import Examples
from helpers.readers import columns, files, parameters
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
    _require(path, len(cells), "rows", MIN_ROWS, files.MAX_ROWS)
    cells = cells.loc[:, (cells != "").any()]
    _require(path, len(names := list(cells)), "columns", 2, MAX_COLUMNS)
    if (twice := cells.columns.duplicated()).any():
        raise InputError(f"{path}: two columns are both named '{names[twice.argmax()]}'")
    target = names[position(path, names, "label", wanted) if wanted else -1]
    kept = {}
    for name in names:
        column, merges = _categories(path, cells[name])
        row_numbers = name == "Unnamed: 0" and column.str.isdigit().all()
        if columns.is_categorical(column.nunique(), len(column)) and not row_numbers:
            kept[name], notes = column, notes + merges
        elif name == target:
            raise InputError(f"{path}: column '{name}' is an ID or a measurement; set label")
        else:
            notes.append(f"We leave out column '{name}', which is an ID or a measurement.")
    _refuse_other_rows(path, cells[list(kept)], cells[names[0]], target, header)
    frame = pd.DataFrame(kept).reset_index(drop=True)
    attributes, classes = frame.drop(columns=target), frame[target].nunique()
    _require(path, attributes.shape[1], "categorical attributes", 1, MAX_COLUMNS - 1)
    _require(path, classes, f"classes in the label column '{target}'", 2, MAX_CLASSES)
    _require(path, classes * (1 + attributes.nunique().sum()), "weights to fit", 1, MAX_WEIGHTS)
    _require(path, classes * len(frame), "rows × classes", 1, MAX_ROWS_BY_CLASSES)
    return Examples(attributes, frame[target]), path, notes


def _require(path: Path, count: int, what: str, low: int, high: int) -> None:
    if not low <= count <= high:
        raise InputError(f"{path}: the limit is {low} to {high:,} {what}, but found {count:,}")


def _refuse_other_rows(
    path: Path, cells: pd.DataFrame, starts: pd.Series, target: str, header: str
) -> None:
    """Stop at a row that is no example, since it would become a class."""

    def refuse(at: int, cause: str) -> None:
        raise InputError(f"{path}, line {at}: {cause}")

    for at, start in starts.drop_duplicates(keep=False).items():
        if re.search(r"(?i)(^|\s)((sub)?totals?|sum)\W*$", start):
            refuse(at, "a row of totals is no example; remove it")
    top, second, *_, bottom = cells.index
    for at in [top, second, bottom] if header == "auto" else [second, bottom]:
        if not any(
            cell and (cells[name] == cell).sum() > 1 for name, cell in cells.loc[at].items()
        ):
            mend = "remove any title or extra header, or set header" if at == top else "remove it"
            refuse(at, f"no other row has any of these values, so this may be no example; {mend}")
    for at, name in cells[target].drop_duplicates().items():
        if name.lower() in columns.MISSING:
            refuse(at, f"the label in column '{target}' is missing")


def _categories(path: Path, column: pd.Series) -> tuple[pd.Series, list[str]]:
    """A categorical column with one spelling for each value, and a note on any that were merged."""
    values = list(column.value_counts().index)
    if not columns.is_categorical(len(values) // 3, len(column)):
        return column, []  # no merging can save it
    # In codes made of pairs of a letter, as genotypes are, the case is the meaning.
    coded = all(re.fullmatch(r"(?i)(?:([a-z])\1)*", value) for value in values)
    short = max(map(len, values)) <= 2
    spellings: dict[str, str] = {}
    usual = {v: spellings.setdefault(v if coded else columns.folded(v), v) for v in values}
    merged = {value: other for value, other in usual.items() if value != other}
    for value, other in merged.items():
        if (short and value.isalpha()) or re.search(r"[a-z][A-Z]", f"{value} {other}"):
            raise InputError(
                f"{path}, line {(column == value).idxmax()}: column '{column.name}' has both "
                f"'{other}' and '{value}'. Spell them alike if they are one value, or rename one "
                "if they are two"
            )
    names = {v: unicodedata.normalize("NFC", other) or "(blank)" for v, other in usual.items()}
    pairs = ", ".join(f"'{value}' as '{usual[value]}'" for value in list(merged)[:5])
    note = f"In column '{column.name}' we read {pairs}{' and so on' * (len(merged) > 5)}."
    return column.map(names).astype("category"), [note] if pairs else []
