"""A hand-out: the form, its data, a practice notebook for each problem, and a blank sheet."""

import json
from collections.abc import Iterator
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from helpers.bundled import NOTEBOOKS
from helpers.cells import with_parts
from helpers.classroom import form, runtime, sheet
from helpers.classroom.edition import AS_SET
from helpers.classroom.posed import Posed
from helpers.report import inputs
from helpers.report.build import Contents, Executed, title_of, write
from helpers.report.inputs import Problem
from helpers.show.literal import literal

VIEWS = "questions", "practice"

_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
_HOW_TO = (
    "Run the folded cell below. Then type each answer between the empty quotation marks under its "
    "question, as a number, in plain text or in TeX, and run that cell. In place of the quotation "
    "marks you can give any Python value, such as a variable from your own code. The first check "
    "takes a few seconds."
)
_TABLE = "The table, {form}. In place of `None`, give an array, a DataFrame or a list of rows."


def _practice_name(problem: Problem) -> str:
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
            quotes = 'r"""\n\n"""' if form.is_long(ask) else 'r""'
            yield new_markdown_cell(ask.prompt)
            yield new_code_cell(f"check({part!r}, {ask.name!r}, {quotes})")
        elif ask is entries[0]:
            prompt = _TABLE.format(form=ask.kind.form)
            yield new_markdown_cell(f"{prompt}\n\n{form.blank_table(asks)}")
            yield new_code_cell(f"check.table({part!r}, None)")


def _practice(posed: Posed, instructions: str) -> NotebookNode:
    """The questions with calls under them. It does not say where an instructor's notebook is."""
    path = posed.problem.path
    bundled = path.parent == NOTEBOOKS
    arguments = [repr(path.stem if bundled else path.name), repr(posed.fingerprint)]
    arguments += [f"{name}={value!r}" for name, value in posed.parameters.items()]
    setup = "# Run this first.\nfrom helpers.report.practice import Practice\n\ncheck = Practice(\n"
    setup += "".join(f"    {argument},\n" for argument in arguments) + ")"

    cells: list[NotebookNode] = []
    last_cells = dict(with_parts(posed.questions))
    for part, cell in with_parts(posed.questions):
        cells += _shown(cell)
        if cell is last_cells[part]:
            cells += _calls(part, posed.asks.get(part, []), with_tables=bundled)
    opening = "\n\n".join([*map(literal, instructions.splitlines()), _HOW_TO])
    folded = new_code_cell(setup, metadata={"jupyter": {"source_hidden": True}})
    cells[1:1] = [new_markdown_cell(opening), folded]
    parts = ", ".join(map(repr, posed.asks)) if "parts" in posed.problem.choices else ""
    cells += [new_markdown_cell("## Handing in"), new_code_cell(f"check.tally({parts})")]
    for position, cell in enumerate(cells):
        cell.id = f"cell-{position}"
    noted = {"notebook": posed.name, "variant": posed.problem.variant}
    noted["questions"] = posed.fingerprint
    return new_notebook(cells=cells, metadata={"kernelspec": _KERNEL, "ml_report": noted})


def _files(problems: list[Posed], instructions: str) -> dict[str, bytes]:
    """All that goes beside the form, by name."""
    variant = problems[0].problem.variant
    files: dict[str, bytes] = {}
    rows, as_set = [sheet.COLUMNS], []
    for posed in problems:
        files |= posed.data
        files[_practice_name(posed.problem)] = inputs.dump(_practice(posed, instructions))
        for part, asks in posed.asks.items():
            rows += [[variant, posed.fingerprint, posed.name, part, ask.name, ""] for ask in asks]
        entry = {"notebook": posed.problem.path.stem, "variant": variant, "parts": list(posed.asks)}
        as_set.append(entry | {"parameters": posed.parameters})
    files[AS_SET] = json.dumps(as_set, indent=1).encode()
    files[sheet.NAME] = sheet.write(row if variant else row[1:] for row in rows)
    return files


def build(
    problems: list[Problem],
    title: str | None,
    view: str,
    with_pdf: bool,
    folder: Path,
    instructions: str = "",
) -> None:
    """Write one of the `VIEWS` into `folder`, or each variant's into a folder of its own there."""
    if view == "practice":
        runtime.python()  # if it cannot be had, say so before anything runs

    def contents(executed: Executed) -> Contents:
        posed = [Posed(problem, notebook) for problem, notebook in executed.items()]
        report = form.assemble(posed, view, title_of(executed, view, title), instructions)
        return report, _files(posed, instructions)

    names = [sheet.NAME, AS_SET, *map(_practice_name, problems)]
    names += ["answers.json", "report.pdf", *(problem.path.name for problem in problems)]
    write(problems, "questions", with_pdf, folder, contents, sorted(set(names)))
