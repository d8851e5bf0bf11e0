"""The question sheet as a form: a field for each row on the page, and a prompt for it on paper."""

import hashlib
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader
from markupsafe import Markup

from helpers.check.asks import Choice, Formula, Number
from helpers.check.marking import Ask
from helpers.classroom import page_runtime, sheet
from helpers.classroom.posed import Posed
from helpers.report import document
from helpers.report.document import Block
from helpers.report.rendering import Renderer


def is_long(ask: Ask) -> bool:
    """Whether an answer is words or working, and so is expected to take several lines."""
    return not isinstance(ask.kind, Choice | Number | Formula)


def blank_table(asks: list[Ask]) -> str:
    """A part's table in Markdown, with a question mark for each entry that is asked for."""
    table = sheet.table(asks)
    columns = sheet.columns(table)
    rows = [["", *columns], [":-:"] * (1 + len(columns))]
    for label, row in table.items():
        rows.append([label, *("?" if column in row else "" for column in columns)])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


@cache
def _macros() -> Any:
    renderer = Renderer("form", set())

    def inline(markdown: str) -> Markup:
        return Markup(renderer.markdown(markdown).strip().removeprefix("<p>").removesuffix("</p>"))

    environment = Environment(loader=PackageLoader("helpers.classroom"), autoescape=True)
    environment.filters["inline"] = inline
    environment.globals |= {"sheet": sheet, "is_long": is_long}
    return environment.get_template("form.html.j2").module


def _fields(posed: Posed, practice: bool) -> document.Fields:
    """What follows each part: fields on the screen, and prompts on paper."""
    fields = {}
    for part, asks in posed.asks.items():
        place = f"{posed.problem.name}, a prompt of part {part}"
        fields[part] = [
            Block(str(_macros().fields(f"{posed.name}/{part}", asks, practice)), "screen"),
            Block(str(_macros().prompts(asks)), "paper", place),
        ]
    return fields


def _settings(problems: list[Posed], view: str, title: str, instructions: str) -> dict[str, Any]:
    """What form.js needs to keep the answers in the browser, and to save them as a sheet."""
    questions = {posed.name: posed.fingerprint for posed in problems}
    identity = [view, title, instructions, questions, [list(posed.asks) for posed in problems]]
    return {
        "key": hashlib.sha256(repr(identity).encode()).hexdigest(),
        "variant": problems[0].problem.variant,
        "questions": questions,
        "file": sheet.NAME,
        "columns": sheet.COLUMNS,
        "notText": sheet.NOT_TEXT,
    }


def assemble(problems: list[Posed], view: str, title: str, instructions: str) -> document.Report:
    """The questions with their fields. Only the practice view has the marker, and so answers."""
    macros, practice = _macros(), view == "practice"
    chapters = {posed.problem.path.stem: posed.questions for posed in problems}
    fields = {posed.problem.path.stem: _fields(posed, practice) for posed in problems}
    report = document.assemble(chapters, view, title, fields)

    blocks = [Block(str(macros.instructions(instructions)))] if instructions.strip() else []
    blocks += [Block(str(macros.how_to(practice)), "screen"), *report.blocks]
    marker = None
    if practice:
        blocks.append(Block(str(macros.notices(page_runtime.licences())), "screen"))
        solved = {posed.name: posed.solved for posed in problems}
        marker = page_runtime.python() | page_runtime.marker(solved)
    foot = macros.foot(_settings(problems, view, title, instructions), marker)
    return report._replace(blocks=blocks, head=macros.head(), foot=foot)
