"""The report as a typeset PDF: its HTML to pandoc to typst, with no LaTeX and no browser."""

import base64
import re
import tempfile
from bisect import bisect_left
from functools import cache
from html import escape, unescape
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import regex

from helpers.errors import InputError
from helpers.report.document import Block, Report

_TEMPLATES = Path(__file__).parent / "templates"
_BRACES = r"(?(DEFINE)(?<braces>\{(?:[^{}]|(?&braces))*\}))"  # a pair, with any pairs inside it
_GROUP = r"((?:(?!\\\\|\\end|\\right)[^{}&]|(?&braces))*)"  # up to its closing brace
# TeX that MathJax knows, and that pandoc refuses, drops or spaces wrongly.
_REWRITES = {
    r"(?<!\\)%.*|\\label\{.*?\}|\\no(number|tag)\b|\\!|\\(text)?color\{\w+\}": "",
    r"\\(rm|bf|it|cal|sf|tt)(?![a-zA-Z])" + _GROUP: r"\\math\1{\2}",
    r"(?<=^|\{)" + _GROUP + r"\\over(?![a-zA-Z])" + _GROUP: r"\\frac{\1}{\2}",
    r"\\tag\*?\{(.*?)\}": r"\\qquad\\text{(\1)}",
    r"(?<!\\)\\[;:]": r"\\,",
    r"(?s)(?<=\\begin\{cases\}((?!\\end).)*)&": r"&\\quad ",
    r"\{,\}": r"\\text{,}",
}


def require_extra() -> None:
    """Refuse early if the optional dependencies are missing."""
    if not (find_spec("pypandoc") and find_spec("typst")):
        raise InputError(
            "--pdf needs two more packages; install them with: pip install pypandoc-binary typst"
        )


@cache
def _fonts() -> Any:
    import matplotlib
    import typst

    return typst.Fonts(font_paths=[Path(matplotlib.get_data_path()) / "fonts" / "ttf"])


def _formula(found: re.Match[str]) -> str:
    tex = unescape(found[2])
    for pattern, replacement in _REWRITES.items():
        tex = regex.sub(pattern + _BRACES, replacement, tex)
    return f'<span class="formula{found[1] or ""}" data-tex="{escape(tex)}"></span>'


def _typeset(report: Report, blocks: list[Block]) -> bytes | str:
    """These blocks as a PDF, or else the reason why not."""
    import pypandoc
    import typst

    def saved(image: re.Match[str]) -> str:
        path = source.with_name(f"{image.start()}.{image[1]}")
        path.write_bytes(base64.b64decode(image[2]))
        return f'src="{path.name}"'

    html = f"<head><title>{escape(report.title)}</title></head>"
    html += "".join(block.html for block in blocks)
    html = re.sub(r'(?s)<span class="math( display)?">\$\$?(.*?)\$?\$</span>', _formula, html)
    html = re.sub('<a class="anchor".*?</a>', "", html)
    html = html.replace('<div class="highlight"><pre>', '<div><pre class="python">')
    options = [f"--template={_TEMPLATES / 'report.typ'}", "--sandbox", "--wrap=none"]
    options += [f"--lua-filter={_TEMPLATES / 'report.lua'}"]
    options += ["--fail-if-warnings"]  # such as that a formula is left as raw TeX
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder) / "report.typ"
        html = re.sub(r'src="data:image/(\w+)[^,]*,([^"]*)"', saved, html)
        try:
            pypandoc.convert_text(
                html,
                "typst",
                "html-auto_identifiers",
                options,
                outputfile=source,
                verify_format=False,
            )
            return typst.compile(source, font_paths=_fonts())
        except (RuntimeError, typst.TypstError) as error:
            return re.sub(r"(?s).*\[WARNING\] |, rendering as TeX.*", "", str(error))


def export(report: Report) -> bytes:
    """Typeset the assembled report, or name the first cell that cannot be."""
    blocks = [block for block in report.blocks if block.medium != "screen"]
    if isinstance(result := _typeset(report, blocks), bytes):
        return result
    blocks.sort(key=lambda block: block.place == Block("").place)  # a summary only repeats a cell
    attempt = cache(lambda last: _typeset(report, blocks[: last + 1]))
    first = bisect_left(range(len(blocks) - 1), True, key=lambda n: isinstance(attempt(n), str))
    raise InputError(f"{blocks[first].place} cannot be typeset in the PDF: {attempt(first)!s:.300}")
