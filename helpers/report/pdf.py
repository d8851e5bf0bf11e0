"""The report as a typeset PDF: Markdown to pandoc to typst, with no LaTeX and no browser."""

import base64
import re
import tempfile
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from nbformat import NotebookNode

from helpers.errors import InputError
from helpers.show.literal import literal

_TEMPLATE = Path(__file__).parent / "templates" / "report.typ"
_MARKDOWN = "commonmark+pipe_tables+tex_math_dollars+raw_attribute"


def require_extra() -> None:
    """Refuse early if the optional dependencies are missing."""
    if not (find_spec("pypandoc") and find_spec("typst")):
        raise InputError(
            "--pdf needs two more packages; install them with: pip install pypandoc-binary typst"
        )


def _fenced(text: str, language: str) -> str:
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"


def _blocks(report: NotebookNode, folder: Path) -> Iterator[str]:
    """The report as Markdown, with its images saved in `folder`."""
    for cell in report.cells:
        # A chapter starts a new page, so its link target must come after its heading.
        title, rest = (
            re.split(r"(?<=\n)|\Z", cell.source, maxsplit=1)
            if cell.source.startswith("#")
            else ("", "")
        )
        target = _fenced(f"#metadata(none) <{cell.metadata.anchor}>", "{=typst}")
        if cell.cell_type == "markdown":
            yield from (title, target, rest) if title else (target, cell.source)
        elif cell.cell_type == "code":
            yield from (target, _fenced(cell.source, "python") if cell.source else "")
        for n, output in enumerate(cell.get("outputs", [])):
            data = output.get("data", {})
            if "image/png" in data:
                (folder / (name := f"{cell.id}-{n}.png")).write_bytes(
                    base64.b64decode(data["image/png"])
                )
                yield f"![{literal(output.metadata.get('image/png', {}).get('alt', ''))}]({name})"
            elif "text/markdown" in data:
                yield data["text/markdown"]
            else:
                yield _fenced(output.get("text") or data.get("text/plain", ""), "")


def to_typst(report: NotebookNode, folder: Path) -> Path:
    """Write the assembled report into `folder` as typst source, and return its main file."""
    import pypandoc

    source, markdown = folder / "report.typ", "\n\n".join(_blocks(report, folder))
    options = [f"--template={_TEMPLATE}", f"--metadata=title:{report.metadata.title}"]
    options += ["--columns=10000", "--fail-if-warnings"]  # natural column widths, no lost equation
    pypandoc.convert_text(
        markdown, "typst", _MARKDOWN, options, outputfile=source, verify_format=False
    )
    return source


def export(report: NotebookNode) -> bytes:
    """Typeset the assembled report."""
    import matplotlib
    import typst

    fonts = Path(matplotlib.get_data_path()) / "fonts" / "ttf"
    with tempfile.TemporaryDirectory() as folder:
        try:
            return typst.compile(to_typst(report, Path(folder)), font_paths=[fonts])
        except (RuntimeError, typst.TypstError) as error:  # as for TeX that pandoc does not know
            raise InputError(f"the PDF could not be typeset: {str(error)[:400]}") from None
