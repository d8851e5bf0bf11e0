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

from helpers.cells import first_tagged, is_title, with_parts
from helpers.report.rendering import Heading, Renderer
from helpers.show.literal import answer_body, literal
from helpers.show.markup import listing, plural
from helpers.show.recorded import checksums, facts

TITLES = {
    "full": "Machine learning, solved and checked",
    "questions": "Machine learning: the questions",
    "practice": "Machine learning: practice",
    "key": "Machine learning: the key",
}
# Each course in the line under a title: *CSE 250A, assignment 4, and CS195f, homework 3.*
_COURSE = re.compile(r"(?:\A# .*\n\n\*|, and )([^*,\n]+),")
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


def _titled(name: str, cells: list[NotebookNode], label: str | None) -> list[NotebookNode]:
    """The cells under a title, which starts with the label or else with the notebook's number."""
    if not (cells and is_title(cells[0])):
        cells = [new_markdown_cell(f"# {literal(name)}"), *cells]
    number = label or re.sub(r"^0*(\d*).*", r"\1", name)
    if not number:
        return cells
    title = f"# {literal(number)}&ensp;{cells[0].source.removeprefix('# ')}"
    return [NotebookNode(cells[0], source=title), *cells[1:]]


class _Chapter:
    """One notebook as HTML, with what the rest of the report says about it."""

    def __init__(self, name: str, notebook: NotebookNode, fields: Fields, taken: set[str]) -> None:
        self.name = name
        self.noted = notebook.metadata.get("ml_report", {})
        self.checksums = checksums(notebook)
        self.renderer = Renderer(name, taken)
        self.headings = self.renderer.headings  # which grow as cells are rendered
        self.blocks: list[Block] = []
        self.answers: list[tuple[Heading, str]] = []  # in Markdown, each with the heading above it

        cells = _titled(name, notebook.cells, self.noted.get("label"))
        self.course = " and ".join(_COURSE.findall(cells[0].source))
        last_cells = dict(with_parts(notebook))
        fields_after = {id(cell): fields.get(part, []) for part, cell in last_cells.items()}
        for cell in cells:
            self._render(cell)
            self._note_answers(cell)
            self.blocks += fields_after.get(id(cell), [])

    def _render(self, cell: NotebookNode) -> None:
        self.renderer.part = first_tagged(cell, "part")
        place = f"{self.name}, the cell “{shorten(cell.source, 50, placeholder='…')}”"
        for medium, html in self.renderer.cell(cell):
            self.blocks.append(Block(html, medium, place))

    def _note_answers(self, cell: NotebookNode) -> None:
        """Keep a cell's answers for the summary, each with its part unless its heading has that."""
        heading = self.headings[-1]
        for noted in map(facts, cell.get("outputs", [])):
            if noted.get("kind") == "answer":
                text = answer_body(noted["text"], noted["values"].get("formulas", []))
                if not heading.anchor.endswith(f"-{noted['part']}"):
                    text = f"**{literal(noted['part'])}.** {text}"
                self.answers.append((heading, f"> {text}"))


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


def _contents(chapters: list[_Chapter], depth: int) -> str:
    lines = []
    for course, group in groupby(chapters, lambda chapter: chapter.course):
        lines.append(f'<div class="course">{escape(course)}</div>')
        for chapter in group:
            listed = [heading for heading in chapter.headings if heading.level <= depth]
            lines += [f'<div class="level-{each.level}">{each.link()}</div>' for each in listed]
    return "".join(lines)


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
        files = (f"SHA-256 of {name}: {digest}" for name, digest in chapter.checksums.items())
        lines = map(literal, filter(None, [values, *files]))
        yield "  \n".join([f"**{chapter.headings[0].link()}**", *lines])


def _own_page(name: str, paragraphs: Iterator[str]) -> Block:
    html = Renderer(name, set()).markdown("\n\n".join(paragraphs))
    return Block(f'<div class="{name}">{html}</div>')


def _front_matter(chapters: list[_Chapter], view: str, contents: str) -> Iterator[Block]:
    if view in _OPENINGS:
        yield _own_page("opening", _opening(chapters, view))
    if view == "full" or len(chapters) > 2:
        yield Block(f'<div class="contents">{_contents(chapters, depth=1)}</div>', "screen")
        yield Block(f'<div class="contents">{contents}</div>', "paper")
    if view == "full" and any(chapter.answers for chapter in chapters):
        yield _own_page("summary", _summary(chapters))


def assemble(
    notebooks: dict[str, NotebookNode],
    view: str = "full",
    title: str | None = None,
    fields: Mapping[str, Fields] = {},
) -> Report:
    """Notebooks that are cut to one view, by name, joined and ready for either export."""
    taken = {"report", "contents", "code", "summary", "provenance"}  # the page's own anchors
    chapters = [_Chapter(name, cut, fields.get(name, {}), taken) for name, cut in notebooks.items()]
    contents = _contents(chapters, depth=2)
    blocks = list(_front_matter(chapters, view, contents))
    for chapter in chapters:
        blocks += chapter.blocks
    if view in _OPENINGS:
        blocks.append(_own_page("provenance", _provenance(chapters)))
    return Report(title or TITLES[view], view, blocks, contents)
