"""The command line."""

import argparse
import json
import sys
from pathlib import Path

from helpers.errors import InputError
from helpers.report import document, execution, html, inputs, output, pdf
from helpers.show import recorded


def build(names: list[str], settings: list[str], folder: Path, with_pdf: bool) -> None:
    """Execute the notebooks and write the report. `folder` changes only if all of it works."""
    if with_pdf:
        pdf.require_extra()
    notebooks = {path: inputs.load(path) for path in inputs.find(names)}
    inputs.parameterise(notebooks, settings)
    exports = {"report.html": html.export} | ({"report.pdf": pdf.export} if with_pdf else {})
    output.check(folder, [*exports, "answers.json", *(path.name for path in notebooks)], notebooks)

    execution.execute(notebooks)

    chapters = {path.stem: notebook for path, notebook in notebooks.items()}
    report = document.assemble(chapters)
    collected = {name: recorded.answers(notebook) for name, notebook in chapters.items()}
    files = {name: export(report) for name, export in exports.items()}
    files["answers.json"] = (
        json.dumps(collected, indent=1, ensure_ascii=False, allow_nan=False).encode() + b"\n"
    )
    files |= {path.name: inputs.dump(notebook) for path, notebook in notebooks.items()}
    output.write(folder, files)
    print("Wrote " + ", ".join(str(folder / name) for name in [*exports, "answers.json"]))


def main(arguments: list[str] | None = None) -> int:
    """Run `ml-report`, and return its exit status."""
    parser = argparse.ArgumentParser(
        prog="ml-report", description="Execute the notebooks and export them as one report."
    )
    parser.add_argument(
        "notebooks", nargs="*", metavar="NOTEBOOK", help="a number, a name or a path (default: all)"
    )
    parser.add_argument(
        "-p", action="append", default=[], metavar="NAME=VALUE", help="set a parameter; repeatable"
    )
    parser.add_argument(
        "--out", type=Path, default="build", metavar="DIR", help="where to write (default: build)"
    )
    parser.add_argument("--pdf", action="store_true", help="write report.pdf too")
    options = parser.parse_intermixed_args(arguments)
    try:
        build(options.notebooks, options.p, options.out.expanduser(), options.pdf)
    except (InputError, execution.NotebookFailed, OSError) as error:
        print(f"ml-report: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
