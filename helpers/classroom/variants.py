"""A variants file: a row of parameters for each version of the questions."""

import re
from dataclasses import replace
from pathlib import Path

from helpers.errors import InputError, within
from helpers.readers import named_columns
from helpers.readers.named_columns import Cells
from helpers.report import inputs
from helpers.report.inputs import Problem

# A name that is the same plain folder on every system. Windows keeps a few for its devices.
FOLDER = re.compile(r"(?i)(?!(con|prn|aux|nul|com\d|lpt\d)(\.|$))\w[\w .,'()@+-]{0,59}(?<!\.)")

Variants = dict[str, list[Problem]]  # by name in no letter case; "" has the problems unvaried


def _name(row: Cells, earlier: Variants) -> str:
    """The variant that a row describes, if the row is sound."""
    name = row["variant"]
    if row[""]:
        raise InputError("a cell is in no column; put a value with a comma in quotes")
    if not FOLDER.fullmatch(name):
        raise InputError(f"a variant needs a plain folder name, not '{name}'")
    if name.casefold() in earlier:
        raise InputError(f"the variant '{name}' is there twice")
    return name


def read(path: Path | None, problems: list[Problem]) -> Variants:
    """These problems as they are, and as each row of the file sets them, if there is a file."""
    variants = {"": problems}
    if not path:
        return variants
    header, rows = named_columns.read(path, "variant")
    del header["variant"]
    spelling = {name.lower(): name for problem in problems for name in problem.defaults}
    parameters = {column: spelling.get(column, column) for column in header}
    with within(path):
        inputs.require_known(problems, parameters.values())
    for line, row in rows.items():
        with within(f"{path}, line {line}"):
            name = _name(row, variants)
            texts = {parameters[column]: row[column] for column in header if row[column]}
            varied = inputs.parameterise(problems, texts, path.parent)
            variants[name.casefold()] = [replace(problem, variant=name) for problem in varied]
    return variants


def problems(variants: Variants) -> list[Problem]:
    """What is to be built: the problems of every row or, with no rows, the unvaried ones."""
    varied = [problem for name in variants if name for problem in variants[name]]
    return varied or variants[""]
