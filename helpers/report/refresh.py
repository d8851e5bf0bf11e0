"""`make refresh`: store fresh outputs in the source notebooks, and the README's figure in docs/."""

import base64

from helpers.bundled import NOTEBOOKS
from helpers.report import execution, inputs


def refresh() -> None:
    """The README shows the first output of the cell tagged `readme`."""
    notebooks = {path: inputs.load(path) for path in inputs.find([])}
    execution.execute(notebooks)
    for path, notebook in notebooks.items():
        path.write_bytes(inputs.dump(notebook))
        for cell in notebook.cells:
            if "readme" in cell.metadata.get("tags", []):
                (NOTEBOOKS.parent / "docs" / "figure.png").write_bytes(
                    base64.b64decode(cell.outputs[0].data["image/png"])
                )


if __name__ == "__main__":
    refresh()
