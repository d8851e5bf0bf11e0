"""Giving each value of a categorical column one spelling, so that Yes and yes are one class."""

import re
import unicodedata
from pathlib import Path

import pandas as pd

from helpers.errors import InputError
from helpers.readers import columns


def _usual_spellings(values: list[str]) -> dict[str, str]:
    """For each value, the first of the values that differs from it only in form."""
    if all(re.fullmatch(r"(?i)(?:([a-z])\1)*", value) for value in values):
        return {value: value for value in values}  # in genotypes, AA and Aa, case is the meaning
    first: dict[str, str] = {}
    return {value: first.setdefault(columns.folded(value), value) for value in values}


def _refuse_doubt(path: Path, column: pd.Series, merged: dict[str, str], are_codes: bool) -> None:
    """Letter case may tell two values apart in short codes (m, M) and inside a word (mW, MW)."""
    for value, usual in merged.items():
        has_inner_capital = re.search(r"[a-z][A-Z]", f"{value} {usual}")
        if has_inner_capital or (are_codes and value.isalpha()):
            raise InputError(
                f"{path}, line {(column == value).idxmax()}: column '{column.name}' has both "
                f"'{usual}' and '{value}'. Spell them alike if they are one value, or rename one "
                "if they are two"
            )


def _note(name: object, merged: dict[str, str]) -> str:
    pairs = ", ".join(f"'{value}' as '{merged[value]}'" for value in list(merged)[:5])
    return f"In column '{name}' we read {pairs}{' and so on' if len(merged) > 5 else ''}."


def spelled_alike(path: Path, column: pd.Series) -> tuple[pd.Series, list[str]]:
    """The column with each value in its commonest spelling, and a note if any was respelled."""
    values = list(column.value_counts().index)
    if not columns.is_categorical(len(values) // 3, len(column)):
        return column, []  # it has too many values, even if each has three spellings
    usual = _usual_spellings(values)
    merged = {value: usual[value] for value in values if usual[value] != value}
    _refuse_doubt(path, column, merged, are_codes=max(map(len, values)) <= 2)
    names = {value: unicodedata.normalize("NFC", usual[value]) or "(blank)" for value in values}
    notes = [_note(column.name, merged)] if merged else []
    return column.map(names).astype("category"), notes
