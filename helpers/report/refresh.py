"""`make refresh`: store fresh outputs in the source notebooks, and the README's figure in docs/."""

import base64
import sys

from nbformat import NotebookNode

from helpers import cells
from helpers.bundled import NOTEBOOKS
from helpers.errors import InputError
from helpers.report import execution, inputs, warm


def _store(problem: inputs.Problem, notebook: NotebookNode) -> None:
    """Folding follows the tags. The README shows the first output of the cell tagged `readme`."""
    del notebook.metadata.ml_report["parameters"]  # they would not follow an edit
    for cell in notebook.cells:
        cell.metadata.pop("jupyter", None)
        if cell.cell_type == "code" and cells.tags(cell) & cells.FOLDED:
            cell.metadata.jupyter = {"source_hidden": True}
        if "readme" in cells.tags(cell):
            figure = base64.b64decode(cell.outputs[0].data["image/png"])
            (NOTEBOOKS.parent / "docs" / "figure.png").write_bytes(figure)
    problem.path.write_bytes(inputs.dump(notebook))


if __name__ == "__main__":
    try:
        with warm.server() as server:
            execution.execute(inputs.named(sys.argv[1:]), "full", _store, server)
    except InputError as error:
        sys.exit(str(error))
