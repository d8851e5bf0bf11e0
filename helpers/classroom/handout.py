"""What goes with a question sheet: its data, a practice notebook a problem, and a blank sheet."""

import json
from os.path import expanduser
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from helpers.bundled import DATA, NOTEBOOKS
from helpers.cells import tags, with_parts
from helpers.check import marking
from helpers.classroom import marks
from helpers.classroom.edition import AS_SET
from helpers.errors import InputError
from helpers.report import inputs, views
from helpers.report.inputs import Problem
from helpers.show.recorded import recorded, solved

SHEET = "my_answers.csv"
_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
_INSTRUCTIONS = (
    "Run the folded cell below. Then type each answer between the empty quotation marks under its "
    "question, as a number, in plain text or in TeX, and run that cell. The first check takes a "
    "few seconds."
)


def practice_name(path: Path) -> str:
    return f"{path.stem}_practice.ipynb"


def _data(problem: Problem, questions: NotebookNode) -> tuple[dict[str, bytes], dict[str, object]]:
    """The files that the questions need, and the parameters with each path led to its copy."""
    folder, files, places = f"data/{problem.path.stem}", dict[str, bytes](), dict[Path, str]()
    for facts in recorded(questions):
        # Apart from the rest, since a parameter may name their whole folder.
        own = {problem.home / p: f"{folder}/input/{Path(p).name}" for p in facts.get("paths", [])}
        bundled = {DATA / p: f"{folder}/{Path(p).name}" for p in facts.get("bundled", [])}
        files |= {name: path.read_bytes() for path, name in (own | bundled).items()}
        files |= {f"{folder}/{name}": text.encode() for name, text in facts.get("made", {}).items()}
        places |= own
    if len(set(places.values())) < len(places):
        raise InputError(f"{problem.name}: two data files have the same name; rename one")
    values = questions.metadata.ml_report["parameters"]
    paths = {n: problem.home / expanduser(str(values[n])) for n in problem.given}  # noqa: PTH111
    if places.keys().isdisjoint(paths.values()):
        places = {path.parent: f"{folder}/input" for path in places}
    return files, {name: places.get(path, values[name]) for name, path in paths.items()}


def _practice(source: str, parameters: dict, questions: NotebookNode, asks: dict) -> NotebookNode:
    """New cells that hold only what the sheet shows, so that no metadata can give anything away."""
    settings = "".join(f"    {name}={value!r},\n" for name, value in parameters.items())
    setup = "# Run this first.\nfrom helpers.report.practice import Practice\n\n"
    setup += f"check = Practice(\n    {source!r},\n{settings})"
    cells = []
    for part, cell in with_parts(questions):
        if views.PROMPTS in tags(cell):
            for ask in asks[part]:
                cells.append(new_markdown_cell(ask.prompt))
                cells.append(new_code_cell(f'check({part!r}, {ask.name!r}, r"")'))
        elif cell.cell_type == "markdown":
            cells.append(new_markdown_cell(cell.source, attachments=cell.get("attachments", {})))
        for data in (output.get("data", {}) for output in cell.get("outputs", [])):
            if "image/png" in data:
                figure = {"figure.png": {"image/png": data["image/png"]}}
                cells.append(new_markdown_cell("![](attachment:figure.png)", attachments=figure))
            elif "text/markdown" in data:
                cells.append(new_markdown_cell(data["text/markdown"]))
    folded = new_code_cell(setup, metadata={"jupyter": {"source_hidden": True}})
    cells[1:1] = [new_markdown_cell(_INSTRUCTIONS), folded]
    for position, cell in enumerate(cells):
        cell.id = f"cell-{position}"
    return new_notebook(cells=cells, metadata={"kernelspec": _KERNEL})


def files(executed: dict[Problem, NotebookNode]) -> dict[str, bytes]:
    """All of them, by name."""
    found, variant = dict[str, bytes](), next(iter(executed)).variant
    rows, as_set = [["variant", "notebook", "part", "name", "answer"]], []
    for problem, notebook in executed.items():
        questions = views.cut(notebook, "questions")
        asks = problem.chosen(marking.asked(solved(notebook)))
        data, parameters = _data(problem, questions)
        stem, bundled = problem.path.stem, problem.path.parent == NOTEBOOKS
        practice = _practice(stem if bundled else str(problem.path), parameters, questions, asks)
        found |= data | {practice_name(problem.path): inputs.dump(practice)}
        name = inputs.number(stem) if bundled else stem
        rows += [[variant, name, part, ask.name, ""] for part in asks for ask in asks[part]]
        entry = {"notebook": stem, "variant": variant, "parts": list(asks)}
        as_set.append(entry | {"parameters": parameters})
    found[AS_SET] = json.dumps(as_set, indent=1).encode()
    return found | {SHEET: marks.sheet(row if variant else row[1:] for row in rows)}
