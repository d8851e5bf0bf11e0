"""Writing a practice notebook: the questions, with calls of `report.practice` under them."""

from collections.abc import Iterator

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from helpers.bundled import NOTEBOOKS
from helpers.cells import with_parts
from helpers.classroom import answer_form
from helpers.classroom.posed import Posed
from helpers.report.inputs import Problem
from helpers.show.literal import literal

_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
_HOW_TO = (
    "Run the folded cell below. Then type each answer between the empty quotation marks under its "
    "question, as a number, in plain text or in TeX, and run that cell. In place of the quotation "
    "marks you can give any Python value, such as a variable from your own code. The first check "
    "takes a few seconds."
)
_TABLE = "The table, {form}. In place of `None`, give an array, a DataFrame or a list of rows."


def file_name(problem: Problem) -> str:
    return f"{problem.path.stem}_practice.ipynb"


def _shown(cell: NotebookNode) -> Iterator[NotebookNode]:
    """New cells with only what a cell shows, so that no metadata can give anything away."""
    if cell.cell_type == "markdown":
        yield new_markdown_cell(cell.source, attachments=cell.get("attachments", {}))
    for data in (output.get("data", {}) for output in cell.get("outputs", [])):
        if "image/png" in data:
            figure = {"figure.png": {"image/png": data["image/png"]}}
            yield new_markdown_cell("![](attachment:figure.png)", attachments=figure)
        elif "text/markdown" in data:
            yield new_markdown_cell(data["text/markdown"])


def _calls(part: str, asks: list, with_tables: bool) -> Iterator[NotebookNode]:
    """A prompt and a call for each row of a part, but only one for its whole table."""
    entries = [ask for ask in asks if ask.kind.cell and with_tables]
    for ask in asks:
        if ask not in entries:
            quotes = 'r"""\n\n"""' if answer_form.is_long(ask) else 'r""'
            yield new_markdown_cell(ask.prompt)
            yield new_code_cell(f"check({part!r}, {ask.name!r}, {quotes})")
        elif ask is entries[0]:
            prompt = _TABLE.format(form=ask.kind.form)
            yield new_markdown_cell(f"{prompt}\n\n{answer_form.blank_table(asks)}")
            yield new_code_cell(f"check.table({part!r}, None)")


def _setup(posed: Posed, bundled: bool) -> NotebookNode:
    """The cell that makes `check`. It does not say where an instructor's own notebook is."""
    path = posed.problem.path
    arguments = [repr(path.stem if bundled else path.name), repr(posed.fingerprint)]
    arguments += [f"{name}={value!r}" for name, value in posed.parameters.items()]
    code = "# Run this first.\nfrom helpers.report.practice import Practice\n\ncheck = Practice(\n"
    code += "".join(f"    {argument},\n" for argument in arguments) + ")"
    return new_code_cell(code, metadata={"jupyter": {"source_hidden": True}})


def make(posed: Posed, instructions: str) -> NotebookNode:
    """The title, how to answer, each part with its calls, and a tally."""
    bundled = posed.problem.path.parent == NOTEBOOKS
    cells: list[NotebookNode] = []
    last_cells = dict(with_parts(posed.questions))
    for part, cell in with_parts(posed.questions):
        cells += _shown(cell)
        if cell is last_cells[part]:
            cells += _calls(part, posed.asks.get(part, []), with_tables=bundled)
    opening = "\n\n".join([*map(literal, instructions.splitlines()), _HOW_TO])
    cells[1:1] = [new_markdown_cell(opening), _setup(posed, bundled)]
    parts = ", ".join(map(repr, posed.asks)) if "parts" in posed.problem.choices else ""
    cells += [new_markdown_cell("## Handing in"), new_code_cell(f"check.tally({parts})")]
    for position, cell in enumerate(cells):
        cell.id = f"cell-{position}"
    noted = {"notebook": posed.name, "variant": posed.problem.variant}
    noted["questions"] = posed.fingerprint
    return new_notebook(cells=cells, metadata={"kernelspec": _KERNEL, "ml_report": noted})
