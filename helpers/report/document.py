"""Joining executed notebooks into one: summary, chapters, and what produced them.

Every cell gets an `anchor`, and both exports are made from the result.
"""

import platform
import re
from collections.abc import Iterator
from importlib.metadata import version

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook

from helpers.report import views
from helpers.show.literal import answer_body, literal
from helpers.show.recorded import recorded

TITLE = "Machine learning, solved and checked"
_PACKAGES = "ml-report", "numpy", "scipy", "pandas", "sympy", "matplotlib", "nbconvert"

Chapters = dict[str, NotebookNode]


def headings(notebook: NotebookNode) -> Iterator[tuple[int, str, str]]:
    """The level, text and anchor of each chapter and section heading."""
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            prose = re.sub(r"(?s)```.*?```", "", cell.source)
            for hashes, text in re.findall(r"(?m)^(##?) +(.+)", prose):
                yield len(hashes), text, cell.metadata.anchor


def _summary(chapters: Chapters) -> Iterator[str]:
    yield "# Summary of answers"
    for name, notebook in chapters.items():
        sections = {anchor: text for _, text, anchor in headings(notebook)}
        yield f"### {next(iter(sections.values()), literal(name))}"
        for position, facts in recorded(notebook):
            if facts["kind"] == "answer":
                before = [cell.metadata.anchor for cell in notebook.cells[position::-1]]
                anchor = next((anchor for anchor in before if anchor in sections), before[0])
                label = "Further" if facts["part"] == "further" else facts["part"]
                body = answer_body(facts["text"], facts["values"].get("formulas", []))
                yield f"> [**{label}**](#{anchor}) {body}"


def _table(header: str, rows: list[tuple[str, ...]]) -> str:
    rule = "|".join(":--" for _ in header.split("|"))
    return "\n".join(
        [f"| {header} |", f"|{rule}|", *(f"| {' | '.join(map(literal, row))} |" for row in rows)]
    )


def _provenance(chapters: Chapters) -> Iterator[str]:
    yield "# What produced this report"
    yield (
        f"Python {platform.python_version()}, "
        + ", ".join(f"{name} {version(name)}" for name in _PACKAGES)
        + "."
    )
    for name, notebook in chapters.items():
        parameters = notebook.metadata.get("ml_report", {}).get("parameters", {})
        files = [item for _, facts in recorded(notebook) for item in facts.get("files", {}).items()]
        if parameters or files:
            yield f"### {literal(name)}"
        if parameters:
            yield _table(
                "parameter | value",
                [(key, str(value) or "(empty)") for key, value in parameters.items()],
            )
        if files:
            yield _table("data file | SHA-256", files)


def assemble(executed: Chapters, view: str = "full", title: str | None = None) -> NotebookNode:
    """The whole report as one notebook."""
    chapters = {name: views.cut(notebook, view) for name, notebook in executed.items()}
    for number, notebook in enumerate(chapters.values(), 1):
        for position, cell in enumerate(notebook.cells):
            cell.metadata.anchor = cell.id = f"n{number}-{position}"
            if re.fullmatch(r"show\.source\(.*\)", cell.source):
                cell.source = ""  # the listing speaks for itself
    summary, provenance = (
        new_markdown_cell("\n\n".join(part(chapters)), metadata={"anchor": anchor})
        for anchor, part in (("summary", _summary), ("provenance", _provenance))
    )
    cells = [
        summary,
        *(cell for notebook in chapters.values() for cell in notebook.cells),
        provenance,
    ]
    return new_notebook(
        cells=cells, metadata={"title": title or TITLE, "language_info": {"name": "python"}}
    )
