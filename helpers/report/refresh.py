"""`make refresh`: store fresh outputs in the source notebooks, and the README's figure in docs/."""

import base64
import sys

from helpers import cells
from helpers.bundled import NOTEBOOKS
from helpers.report import execution, inputs


def refresh(names: list[str]) -> None:
    """Folding follows the tags. The README shows the first output of the cell tagged `readme`."""
    notebooks = {path: inputs.load(path) for path in inputs.find(names)}
    for cell in (cell for notebook in notebooks.values() for cell in notebook.cells):
        cell.metadata.pop("jupyter", None)
        if cell.cell_type == "code" and cells.tags(cell) & cells.FOLDED:
            cell.metadata.jupyter = {"source_hidden": True}
    execution.execute(notebooks)
    for path, notebook in notebooks.items():
        path.write_bytes(inputs.dump(notebook))
        for cell in notebook.cells:
            if "readme" in cell.metadata.get("tags", []):
                (NOTEBOOKS.parent / "docs" / "figure.png").write_bytes(
                    base64.b64decode(cell.outputs[0].data["image/png"])
                )


if __name__ == "__main__":
    refresh(sys.argv[1:])
