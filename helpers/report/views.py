"""Cutting a view from an executed notebook by its tags, in an edition's parts and numbering."""

import re
from copy import deepcopy

from nbformat import NotebookNode

from helpers.cells import ANSWER, QUESTION, opens_section, tagged, tags, with_parts
from helpers.errors import InputError
from helpers.show.literal import literal
from helpers.show.recorded import facts

Cells = list[NotebookNode]


def _sections(cells: Cells) -> list[Cells]:
    """The opening cells, then each `##` heading with the cells under it."""
    sections: list[Cells] = []
    for cell in cells:
        if opens_section(cell) or not sections:
            sections.append([])
        sections[-1].append(cell)
    return sections


def _wanted(first: NotebookNode, parts: list[str]) -> bool:
    """Whether the section that starts with this cell is the opening, a chosen part or its aid."""
    own = tagged(first, "part") + tagged(first, "serves")
    return not first.source.startswith("## ") or not set(own).isdisjoint(parts)


def _sheet(section: Cells, shown: set[str]) -> Cells:
    """A section's heading, and its cells that have one of the `shown` tags, without their code."""
    first, kept = section[0], [cell for cell in section if tags(cell) & shown]
    if tagged(first, "part") == ["further"]:
        return []
    for cell in kept:
        if cell.cell_type == "code":
            cell.source = ""
    if first.cell_type != "markdown" or first in kept:
        return kept
    if first.source.startswith("# "):
        return [first, *kept]
    first.source = first.source.partition("\n")[0]  # text under a heading may be a solution
    return [first, *kept] if kept and opens_section(first) else kept


def _relabel(notebook: NotebookNode, label: str) -> None:
    """The label takes the place of the parts' number, or goes before it if they have several."""
    pieces = (re.fullmatch(r"(\d+)(.*)", part) for part, _ in with_parts(notebook))
    found = {piece[0]: piece.groups() for piece in pieces if piece}
    shared = len({number for number, _ in found.values()}) == 1
    names, references = {}, {}
    for part, (number, rest) in found.items():
        ending = f"({rest})" if rest.isalpha() else rest
        names[part] = label + ending if shared else f"{label}.{number}{ending}"
        references[number + ending] = names[part]

    mention = r"(?s)\$\$.*?\$\$|\$.*?\$|`.*?`|(?<![\w.])\d+\([a-z]\)"  # formulas and code stay
    for part, cell in with_parts(notebook):
        if part in names and tagged(cell, "part"):
            title = re.sub(r"^## (.*?\d: |\d\S* )?", "", cell.source)
            title = re.sub("^[a-z]", lambda letter: letter[0].upper(), title)
            cell.source = f"## {names[part]} {title}"
        elif cell.cell_type == "markdown":
            cell.source = re.sub(mention, lambda old: references.get(old[0], old[0]), cell.source)
        for output in cell.get("outputs", []):
            if facts(output).get("kind") == "answer" and part in names:
                old, new = f"Answer {part}.", f"Answer {names[part]}."
                output.data["text/markdown"] = output.data["text/markdown"].replace(old, new, 1)


def cut(executed: NotebookNode, view: str) -> NotebookNode:
    """A copy with only the cells of this view and of the chosen parts, under the chosen label."""
    notebook = deepcopy(executed)
    choices = notebook.metadata.get("ml_report", {})
    sections = _sections(notebook.cells)
    if "parts" in choices:
        sections = [section for section in sections if _wanted(section[0], choices["parts"])]
    if view != "full":
        shown = {QUESTION, ANSWER} if view == "key" else {QUESTION}
        if not any(tags(cell) & shown for cell in notebook.cells):
            raise InputError(f"--view {view} needs a notebook with cells tagged '{QUESTION}'")
        sections = [_sheet(section, shown) for section in sections]
    notebook.cells = [cell for section in sections for cell in section]
    if view == "questions":
        for marked in notebook, *notebook.cells:  # exemptions quote the derivations
            marked.metadata.get("ml_report", {}).pop("verified", None)
        notebook.metadata.pop("widgets", None)
    if "label" in choices:
        _relabel(notebook, literal(choices["label"]))
    return notebook
