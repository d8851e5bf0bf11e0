"""Small executed notebooks, made without a kernel."""

import io
from unittest.mock import patch

import pypdf
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from helpers import show


def prose(source, *tags, **noted):
    return new_markdown_cell(source, metadata={"tags": list(tags), "ml_report": noted})


def code(source, *tags, **names):
    """A code cell with what its calls of `show` display."""
    cell = new_code_cell(source, metadata={"tags": list(tags)})

    def display(data, metadata=None, raw=True):
        cell.outputs.append(new_output("display_data", data, metadata=metadata or {}))

    with patch("helpers.show.display", display):
        exec(source, {"show": show, **names})
    return cell


def notebook(*cells, **noted):
    return new_notebook(cells=list(cells), metadata={"ml_report": noted})


def part(name, heading):
    return [
        prose(f"## {heading}", f"part:{name}"),
        code(f"show.question('{name}', 'Asked in {name}.')", "question"),
        prose(f"Derived in {name}."),
        code(f"taught = '{name}'"),
        code(f"show.answer('{name}', 'Found in {name}.')", "answer"),
    ]


def pages(content):
    """The text of each page of a PDF, without its number."""
    numbered = enumerate(pypdf.PdfReader(io.BytesIO(content)).pages, 1)
    return [page.extract_text().removesuffix(str(number)) for number, page in numbered]
