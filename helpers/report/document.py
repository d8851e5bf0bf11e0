"""Joining executed notebooks into one report: opening, contents, summary, chapters, provenance."""

import platform
import re
from collections.abc import Iterator, Mapping
from functools import cache
from html import escape
from importlib.metadata import version
from itertools import groupby
from textwrap import shorten
from typing import NamedTuple

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from helpers.cells import first_tagged, with_parts
from helpers.report.rendering import Heading, Renderer
from helpers.show.literal import answer_body, literal
from helpers.show.markup import listing, plural
from helpers.show.recorded import facts, recorded

TITLES = {
    "full": "Machine learning, solved and checked",
    "questions": "Machine learning: the questions",
    "practice": "Machine learning: practice",
    "key": "Machine learning: the key",
}
_PACKAGES = "ml-report", "numpy", "scipy", "pandas", "matplotlib"
_OPENINGS = {
    "full": "Worked solutions, with the reasoning and the code behind each. Jupyter notebooks "
    "computed every result as this report was built, unless it is labelled as recorded.",
    "key": "Each question is followed by its answer.",
}


class Block(NamedTuple):
    html: str
    medium: str = ""  # "screen" or "paper", if it is for only one of them
    place: str = "the report's own pages"  # what an error message calls it


class Report(NamedTuple):
    title: str
    view: str
    blocks: list[Block]
    contents: str
    head: str = ""  # more HTML for the page, before and after the report itself
    foot: str = ""


Fields = Mapping[str, list[Block]]  # what follows each part of a chapter


class _Chapter:
    """One notebook as HTML, with what the rest of the report says about it."""

    def __init__(self, name: str, notebook: NotebookNode, fields: Fields, taken: set[str]) -> None:
        cells, renderer = list(notebook.cells), Renderer(name, taken)
        self.noted = notebook.metadata.get("ml_report", {})
        self.files = dict(f for noted in recorded(notebook) for f in noted.get("files", {}).items())
        if not (cells and cells[0].cell_type == "markdown" and cells[0].source.startswith("# ")):
            cells.insert(0, new_markdown_cell(f"# {literal(name)}"))
        title = cells[0].source
        self.course = " and ".join(re.findall(r"(?:\A# .*\n\n\*|, and )([^*,\n]+),", title))
        if number := self.noted.get("label") or re.sub(r"^0*(\d*).*", r"\1", name):
            cells[0] = NotebookNode(cells[0], source=f"# {literal(number)}&ensp;{title[2:]}")
        self.headings = renderer.headings
        self.blocks: list[Block] = []
        self.answers: list[tuple[Heading, str]] = []
        last_cells = dict(with_parts(notebook))
        after = {id(cell): fields.get(part, []) for part, cell in last_cells.items()}
        for cell in cells:
            renderer.part = first_tagged(cell, "part")
            place = f"{name}, the cell “{shorten(cell.source, 50, placeholder='…')}”"
            self.blocks += [Block(html, medium, place) for medium, html in renderer.cell(cell)]
            self.blocks += after.get(id(cell), [])
            for noted in map(facts, cell.get("outputs", [])):
                if noted.get("kind") == "answer":
                    body = answer_body(noted["text"], noted["values"].get("formulas", []))
                    named = self.headings[-1].anchor.endswith(f"-{noted['part']}")
                    label = "" if named else f"**{literal(noted['part'])}.** "
                    self.answers.append((self.headings[-1], f"> {label}{body}"))


def _opening(chapters: list[_Chapter], view: str) -> Iterator[str]:
    checked = {c.headings[0].link(): c.noted["verified"] for c in chapters if "verified" in c.noted}
    yield _OPENINGS[view]
    if steps := sum(verified["steps"] for verified in checked.values()):
        where = "the notebooks" if len(checked) == len(chapters) else listing(checked, 99)
        yield (
            f"In {where}, {plural(steps, 'step')} of mathematics held when evaluated from their "
            "own TeX on small random examples. A ✓ marks each displayed equation among them."
        )
    for link, verified in checked.items():
        for step in verified["exempt"]:
            yield f"- Not verified, in {link}: ${step['tex'].strip()}$. {literal(step['reason'])}"


def _contents(chapters: list[_Chapter], depth: int) -> Iterator[str]:
    for course, group in groupby(chapters, lambda chapter: chapter.course):
        yield f'<div class="course">{escape(course)}</div>'
        for heading in (h for chapter in group for h in chapter.headings if h.level <= depth):
            yield f'<div class="level-{heading.level}">{heading.link()}</div>'


def _summary(chapters: list[_Chapter]) -> Iterator[str]:
    yield "# Summary of answers"
    for chapter in filter(lambda chapter: chapter.answers, chapters):
        yield f"<h3>{chapter.headings[0].html}</h3>"
        for heading, answers in groupby(chapter.answers, lambda answer: answer[0]):
            yield f'<div class="part">{heading.link()}</div>'
            yield from (body for _, body in answers)


@cache
def _versions() -> str:
    packages = ", ".join(f"{name} {version(name)}" for name in _PACKAGES)
    return f"Python {platform.python_version()}, {packages}."


def _provenance(chapters: list[_Chapter]) -> Iterator[str]:
    yield from ("# What produced this report", _versions())
    for chapter in chapters:
        settings = chapter.noted.get("parameters", {}).items()
        values = "; ".join(f"{name} = {str(value) or '(empty)'}" for name, value in settings)
        files = (f"SHA-256 of {name}: {digest}" for name, digest in chapter.files.items())
        lines = map(literal, filter(None, [values, *files]))
        yield "  \n".join([f"**{chapter.headings[0].link()}**", *lines])


def assemble(
    notebooks: dict[str, NotebookNode],
    view: str = "full",
    title: str | None = None,
    fields: Mapping[str, Fields] = {},
) -> Report:
    """Notebooks that are cut to one view, by name, joined and ready for either export."""
    taken = {"report", "contents", "code", "summary", "provenance"}  # the page's own anchors
    chapters = [_Chapter(name, cut, fields.get(name, {}), taken) for name, cut in notebooks.items()]
    solutions = view in _OPENINGS

    def own(name: str, paragraphs: Iterator[str]) -> Block:
        html = Renderer(name, set()).markdown("\n\n".join(paragraphs))
        return Block(f'<div class="{name}">{html}</div>')

    contents, brief = ("".join(_contents(chapters, depth)) for depth in (2, 1))
    blocks = [own("opening", _opening(chapters, view))] if solutions else []
    if view == "full" or len(chapters) > 2:
        blocks.append(Block(f'<div class="contents">{brief}</div>', "screen"))
        blocks.append(Block(f'<div class="contents">{contents}</div>', "paper"))
    if view == "full" and any(chapter.answers for chapter in chapters):
        blocks.append(own("summary", _summary(chapters)))
    blocks += [block for chapter in chapters for block in chapter.blocks]
    if solutions:
        blocks.append(own("provenance", _provenance(chapters)))
    return Report(title or TITLES[view], view, blocks, contents)
