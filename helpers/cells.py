"""What a notebook's cell tags mean.

A cell that starts with a `##` heading opens a section, and its tag `part:3a` makes that section
a part. A section that is no part may be tagged `serves:3a` for each part that relies on it.
"""

from collections.abc import Iterator
from typing import Any

QUESTION = "question"  # belongs on the question sheet, and gives no answer away
ANSWER = "answer"  # its outputs belong in the key
ASIDE = "aside"  # an answer on other data, which comes last in every view but the full one
SETUP = "setup"  # imports, checks of parameters, and bookkeeping that later cells need
DISPLAY = "display"  # only presents something, so no other cell needs it
CHECK = "check"  # code to read that only tests a result, so no other kind of cell needs it
FOLDED = {QUESTION, ANSWER, SETUP, DISPLAY}  # code that a reader need not see


def tags(cell: Any) -> set[str]:
    return set(cell.metadata.get("tags", []))


def tagged(cell: Any, prefix: str) -> list[str]:
    """What follows the colon in each of a cell's tags that start with `prefix:`."""
    return sorted(tag.partition(":")[2] for tag in tags(cell) if tag.startswith(f"{prefix}:"))


def first_tagged(cell: Any, prefix: str) -> str:
    """The first of `tagged`, or nothing."""
    return next(iter(tagged(cell, prefix)), "")


def is_title(cell: Any) -> bool:
    return bool(cell.cell_type == "markdown" and cell.source.startswith("# "))


def opens_section(cell: Any) -> bool:
    return bool(cell.cell_type == "markdown" and cell.source.startswith("## "))


def with_parts(notebook: Any) -> Iterator[tuple[str, Any]]:
    """Each cell with the id of its part, which is empty outside the parts."""
    part = ""
    for cell in notebook.cells:
        if opens_section(cell):
            part = first_tagged(cell, "part")
        yield part, cell
