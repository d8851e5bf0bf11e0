"""A table of categorical columns, one of which is the label."""

import unicodedata
from pathlib import Path

import pandas as pd

from helpers.bundled import DATA
from helpers.errors import InputError
from helpers.maxent.selection import Examples
from helpers.readers import files
from helpers.readers import header as headers

MIN_ROWS, MAX_ROWS = 6, 1_000_000
MAX_CLASSES, MAX_COLUMNS = 100, 200
MAX_WEIGHTS = 200_000
MAX_ROWS_BY_CLASSES = 20_000_000


def read(
    table: object, label: object = "", header: object = "auto"
) -> tuple[Examples, Path, list[str]]:
    """The examples that the `table` and `label` parameters name, and their file."""
    bundled = str(table).strip().lower() == "nursery"
    path = DATA / "nursery.csv" if bundled else files.locate("table", table, "nursery")
    wanted = "" if label is None else str(label).strip()
    frame = headers.examples(path, wanted)
    frame = frame.loc[:, (frame != "").any()].rename_axis(columns=None)
    _require(
        path,
        MIN_ROWS <= len(frame) <= MAX_ROWS,
        f"{len(frame):,} rows",
        f"{MIN_ROWS} to {MAX_ROWS:,}",
    )
    _require(
        path, 2 <= frame.shape[1] <= MAX_COLUMNS, f"{frame.shape[1]} columns", f"2 to {MAX_COLUMNS}"
    )
    if frame.columns.has_duplicates:
        raise InputError(
            f"{path}: two columns are both named '{frame.columns[frame.columns.duplicated()][0]}'"
        )
    name = _label_column(path, list(frame.columns), wanted)
    if (blank := frame[name].isin(["", "?", "NA", "N/A", "#N/A", "NaN", "nan"])).any():
        raise InputError(f"{path}, line {blank.idxmax()}: the label in column '{name}' is missing")
    if (
        frame.iloc[-1, 0].lower() in ("total", "sum")
        and (frame.iloc[:, 0] == frame.iloc[-1, 0]).sum() == 1
    ):
        raise InputError(
            f"{path}, line {frame.index[-1]}: a row of totals is no example; remove it"
        )
    frame = pd.DataFrame(
        {column: _categories(path, frame[column]) for column in frame}
    ).reset_index(drop=True)
    examples = Examples(frame.drop(columns=name), frame[name])
    _check_size(path, examples)
    return examples, path, []


def _require(path: Path, fits: bool, found: str, limit: str) -> None:
    if not fits:
        raise InputError(f"{path}: found {found}, but the limit is {limit}")


def _label_column(path: Path, names: list[str], label: str) -> str:
    """The column that `label` gives by name or by position from 1; the last if it is empty."""
    if not label or label in names:
        return label or names[-1]
    for position, name in enumerate(names, 1):
        if label.casefold() in (name.casefold(), str(position)):
            return name
    raise InputError(f"{path}: no column is named '{label}'; the columns are {', '.join(names)}")


def _categories(path: Path, column: pd.Series) -> pd.Series:
    """A categorical column in which values that differ only in letter case are spelled alike."""
    spellings: dict[str, str] = {}
    for value in (counts := column.value_counts()).index:
        usual = spellings.setdefault(headers.folded(value), value)
        # Short codes, such as Aa and aa, may differ on purpose.
        if usual != value and len(value) <= 2 and value.isalpha():
            raise InputError(
                f"{path}, line {(column == value).idxmax()}: column '{column.name}' has both "
                f"'{usual}' and '{value}'. Spell them alike if they are one value, or rename one "
                "if they are two"
            )
    if len(spellings) == len(column) or len(spellings) > max(len(column) / 2, 20):
        raise InputError(
            f"{path}: column '{column.name}' has {len(spellings):,} different values in "
            f"{len(column):,} rows, so it is an ID or a measurement and not a category; remove it"
        )
    names = {
        key: unicodedata.normalize("NFC", usual) or "(blank)" for key, usual in spellings.items()
    }
    return column.map({value: names[headers.folded(value)] for value in counts.index}).astype(
        "category"
    )


def _check_size(path: Path, examples: Examples) -> None:
    rows, classes = len(examples.labels), examples.labels.nunique()
    if classes == 1:
        raise InputError(
            f"{path}: column '{examples.labels.name}' has one class only, so there is nothing to "
            "predict; set label to another column"
        )
    weights = classes * (1 + int(examples.attributes.nunique().sum()))
    _require(
        path,
        classes <= MAX_CLASSES,
        f"{classes:,} classes in column '{examples.labels.name}'",
        f"{MAX_CLASSES}",
    )
    _require(path, weights <= MAX_WEIGHTS, f"{weights:,} weights to fit", f"{MAX_WEIGHTS:,}")
    _require(
        path,
        rows * classes <= MAX_ROWS_BY_CLASSES,
        f"{rows * classes:,} rows × classes",
        f"{MAX_ROWS_BY_CLASSES:,}",
    )
