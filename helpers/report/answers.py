"""Collecting what executed notebooks displayed through `helpers.show`."""

from collections.abc import Iterator
from typing import Any

from nbformat import NotebookNode


def recorded(notebook: NotebookNode) -> Iterator[tuple[int, dict[str, Any]]]:
    """What `show` noted on each output, with the position of its cell."""
    for position, cell in enumerate(notebook.cells):
        for output in cell.get("outputs", []):
            if facts := output.get("metadata", {}).get("ml_report"):
                yield position, facts


def collect(notebook: NotebookNode) -> dict[str, dict[str, Any]]:
    """A notebook's answers by part. A part that is answered in several pieces has them joined."""
    answers: dict[str, dict[str, Any]] = {}
    for _, facts in recorded(notebook):
        if facts["kind"] == "answer":
            answer = answers.setdefault(facts["part"], {"text": "", "values": {}})
            answer["text"] = f"{answer['text']} {facts['text']}".strip()
            answer["values"] |= facts["values"]
    return answers
