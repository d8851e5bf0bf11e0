"""Cutting a view from an executed notebook by its tags, in an edition's parts and numbering."""

import re
from collections.abc import Iterable
from copy import deepcopy

from nbformat import NotebookNode

from helpers.cells import ANSWER, QUESTION, is_title, opens_section, tagged, tags, with_parts
from helpers.errors import InputError
from helpers.show.literal import literal
from helpers.show.recorded import facts

Cells = list[NotebookNode]

# A part in prose, such as 3(a). Formulas and code match too, so that nothing inside them does.
_MENTION = re.compile(r"(?s)\$\$.*?\$\$|\$.*?\$|`.*?`|(?<![\w.])\d+\([a-z]\)")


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


def _without_working(section: Cells, shown: set[str]) -> Cells:
    """A section's heading, and its cells that have one of the `shown` tags, without their code."""
    heading = section[0]
    if tagged(heading, "part") == ["further"]:
        return []
    kept = [cell for cell in section if tags(cell) & shown]
    for cell in kept:
        if cell.cell_type == "code":
            cell.source = ""
    if heading in kept:
        return kept
    if is_title(heading):
        return [heading, *kept]
    if kept and opens_section(heading):
        heading.source = heading.source.partition("\n")[0]  # text under it may be a solution
        return [heading, *kept]
    return kept


def _written(part: str) -> str:
    """A part's id as prose writes it: 3(a) for 3a."""
    return re.sub(r"^(\d+)([^\W\d_]+)$", r"\1(\2)", part)


def labelled(parts: Iterable[str], label: str) -> dict[str, str]:
    """What each numbered part is called under a label such as 4.3.

    3a and 3b become 4.3(a) and 4.3(b), but 1b and 2c become 4.3.1(b) and 4.3.2(c).
    """
    numbers = {}
    for part in parts:
        if number := re.match(r"\d+", part):
            numbers[part] = number[0]
    if len(set(numbers.values())) > 1:
        return {part: f"{label}.{_written(part)}" for part in numbers}
    return {part: label + _written(part).removeprefix(numbers[part]) for part in numbers}


def _rename_part(cell: NotebookNode, part: str, name: str) -> None:
    """Put a part's new name on this cell of it, if that is its heading or shows its answer."""
    if tagged(cell, "part"):
        title = re.sub(r"^## (.*?\d: |\d\S* )?", "", cell.source)  # less "Part 1: " or "3(a) "
        title = re.sub("^[a-z]", lambda letter: letter[0].upper(), title)
        cell.source = f"## {name} {title}"
    for output in cell.get("outputs", []):
        if facts(output).get("kind") == "answer":
            text = output.data["text/markdown"]
            output.data["text/markdown"] = text.replace(f"Answer {part}.", f"Answer {name}.", 1)


def _relabel(notebook: NotebookNode, label: str) -> None:
    """Number the parts by an edition's label, and so too every mention of one."""
    names = labelled(dict(with_parts(notebook)), label)
    mentions = {_written(part): name for part, name in names.items()}
    for part, cell in with_parts(notebook):
        is_heading = part in names and tagged(cell, "part")
        if cell.cell_type == "markdown" and not is_heading:
            cell.source = _MENTION.sub(lambda old: mentions.get(old[0], old[0]), cell.source)
        if part in names:
            _rename_part(cell, part, names[part])


def _cells(notebook: NotebookNode, view: str, parts: list[str] | None) -> Cells:
    """The cells that a view shows of these parts, or of all."""
    shown = {QUESTION, ANSWER} if view == "key" else {QUESTION}
    if view != "full" and not any(tags(cell) & shown for cell in notebook.cells):
        raise InputError(f"--view {view} needs a notebook with cells tagged '{QUESTION}'")
    cells = []
    for section in _sections(notebook.cells):
        if parts is None or _wanted(section[0], parts):
            cells += section if view == "full" else _without_working(section, shown)
    return cells


def cut(executed: NotebookNode, view: str) -> NotebookNode:
    """A copy with only the cells of this view and of the chosen parts, under the chosen label."""
    notebook = deepcopy(executed)
    choices = notebook.metadata.get("ml_report", {})
    notebook.cells = _cells(notebook, view, choices.get("parts"))
    if view == "questions":
        for marked in notebook, *notebook.cells:  # exemptions quote the derivations
            marked.metadata.get("ml_report", {}).pop("verified", None)
        notebook.metadata.pop("widgets", None)
    if "label" in choices:
        _relabel(notebook, literal(choices["label"]))
    return notebook
