"""`make refresh`: store fresh outputs in the source notebooks."""

import sys

from nbformat import NotebookNode

from helpers import cells
from helpers.errors import InputError
from helpers.report import execution, inputs


def _store(problem: inputs.Problem, notebook: NotebookNode) -> None:
    """Save an executed notebook, with its cells folded as their tags say."""
    del notebook.metadata.ml_report["parameters"]  # they would not follow an edit
    if declared := inputs.load(problem.path).metadata.get("ml_report", {}).get("notation"):
        notebook.metadata.ml_report.notation = declared  # it may have run under another name
    for cell in notebook.cells:
        cell.metadata.pop("jupyter", None)
        if cell.cell_type == "code" and cells.tags(cell) & cells.FOLDED:
            cell.metadata.jupyter = {"source_hidden": True}
    problem.path.write_bytes(inputs.dump(notebook))


if __name__ == "__main__":
    try:
        execution.execute(inputs.named(sys.argv[1:]), "full", _store)
    except InputError as error:
        sys.exit(str(error))
