"""Markdown and outputs as HTML. Both exports start from this, so they find the same formulas."""

import base64
import re
from collections.abc import Collection, Iterator
from html import escape, unescape
from typing import Any, NamedTuple

from nbconvert.filters.ansi import strip_ansi
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode

from helpers.cells import FOLDED, tags
from helpers.show.recorded import facts


class Heading(NamedTuple):
    level: int
    html: str
    anchor: str

    def link(self) -> str:
        return f'<a href="#{self.anchor}">{self.html}</a>'


def _picture(output: NotebookNode, mime: str) -> str:
    image = output.data[mime]
    if mime == "image/svg+xml":  # which a notebook stores as text
        image = base64.b64encode(image.encode()).decode()
    alt = escape(output.metadata.get(mime, {}).get("alt", "A figure"))
    return f'<p><img src="data:{mime};base64,{image}" alt="{alt}"></p>'


class Renderer(IPythonRenderer):
    """Renders one chapter, and notes its headings, whose anchors start with its name."""

    def __init__(self, name: str, taken: set[str]) -> None:
        super().__init__(escape=False)
        self.name, self.part, self.taken = name, "", taken
        self.verified: Collection[str] = ()
        self.headings: list[Heading] = []
        self._parser = MarkdownWithMath(self)
        self.markdown = self._parser.render

    def heading(self, text: str, level: int, **_: Any) -> str:
        words = self.part or unescape(re.sub("<.*?>", "", text))
        name = self.name if level == 1 and not self.headings else f"{self.name} {words}"
        anchor = "-".join(re.findall(r"[^\W_]+(?:\.\d+)*", name.lower())) or "section"
        while anchor in self.taken:
            anchor += "-again"
        self.taken.add(anchor)
        self.headings.append(Heading(level, re.sub(r"</?a\b.*?>", "", text), anchor))
        self.part = ""
        link = f'<a class="anchor" href="#{anchor}" aria-label="Link to this section"></a>'
        return f'<h{level} id="{anchor}">{text}{link}</h{level}>\n'

    def inline_math(self, body: str) -> str:
        return f'<span class="math">${escape(body)}$</span>'

    def block_math(self, body: str) -> str:
        formula = f'<span class="math display">$${escape(body)}$$</span>'
        marked = f'<span class="verified" title="Verified">{formula}</span>'
        return marked if body.strip() in self.verified else formula

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")

    def block_html(self, html: str) -> str:
        """Jupyter typesets formulas between the tags too."""
        text = r"(?s)<(script|style|pre|code)\b.*?</\1>|(?<=>)([^<>]*\$.*?)(?=</?[a-z]|\Z)"
        inline, state = self._parser.inline, self._parser.block.state_cls()
        return re.sub(text, lambda m: self(inline(m[2], {}), state) if m[2] else m[0], html)

    def _static(self, output: NotebookNode) -> str:
        """An output in the best form that paper can show too: Markdown, a picture or plain text."""
        data = output.get("data", {})
        if source := data.get("text/markdown") or data.get("text/latex"):
            return f'<div class="{facts(output).get("kind", "text")}">{self.markdown(source)}</div>'
        for mime in "image/png", "image/jpeg", "image/svg+xml":
            if mime in data:
                return _picture(output, mime)
        plain = output.get("text") or data.get("text/plain") or output.get("evalue")
        return f"<pre>{escape(strip_ansi(plain))}</pre>" if plain else ""

    def _output(self, output: NotebookNode) -> list[tuple[str, str]]:
        """Sliders and HTML tables are for the screen, and paper gets the static form instead."""
        static = self._static(output)
        if "grid" in facts(output):
            live = f'<div class="sliders" data-grid="{facts(output)["grid"]}"></div>'
        elif "text/html" in output.get("data", {}):
            live = f'<div class="table">{output.data["text/html"]}</div>'
        else:
            return [("", static)]
        return [("screen", live), ("paper", static)]

    def cell(self, cell: NotebookNode) -> Iterator[tuple[str, str]]:
        """A cell's pieces of HTML, each with its medium: "screen", "paper", or "" for both."""
        self.verified = cell.metadata.get("ml_report", {}).get("verified", ())
        self.attachments = cell.get("attachments", {})
        if cell.cell_type == "markdown":
            yield "", self.markdown(cell.source)
        elif cell.cell_type == "raw":
            yield "", f"<pre>{escape(cell.source)}</pre>"
        elif cell.source:
            folded = tags(cell) & FOLDED or re.fullmatch(r"show\.source\(.*\)", cell.source)
            medium, kind = ("screen", "folded") if folded else ("", "taught")
            yield medium, f'<div class="{kind}">{self.block_code(cell.source, "python")}</div>'
        for output in cell.get("outputs", []):
            yield from self._output(output)
