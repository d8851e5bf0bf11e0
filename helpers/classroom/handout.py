"""A hand-out: the form, its data, a practice notebook for each problem, and a blank sheet."""

import json
from pathlib import Path

from helpers.classroom import answer_form, page_runtime, practice_notebook, sheet
from helpers.classroom.edition import AS_SET, Edition
from helpers.classroom.posed import Posed
from helpers.classroom.roster import Student, file_name
from helpers.errors import InputError
from helpers.report import inputs
from helpers.report.build import Contents, Executed, title_of, write
from helpers.report.inputs import Problem

VIEWS = "questions", "practice"


def _files(problems: list[Posed], instructions: str) -> dict[str, bytes]:
    """All that goes beside the form, by name."""
    variant = problems[0].problem.variant
    files: dict[str, bytes] = {}
    rows, as_set = [sheet.COLUMNS], []
    for posed in problems:
        files |= posed.data
        notebook = practice_notebook.make(posed, instructions)
        files[practice_notebook.file_name(posed.problem)] = inputs.dump(notebook)
        for part, asks in posed.asks.items():
            rows += [[variant, posed.fingerprint, posed.name, part, ask.name, ""] for ask in asks]
        entry = {"notebook": posed.problem.path.stem, "variant": variant, "parts": list(posed.asks)}
        as_set.append(entry | {"parameters": posed.parameters})
    files[AS_SET] = json.dumps(as_set, indent=1).encode()
    files[sheet.NAME] = sheet.write(row if variant else row[1:] for row in rows)
    return files


def require_none(students: list[Student], folder: Path) -> None:
    """Refuse to put answers in the place of these students' questions, which are for sending."""
    for student in students:
        if (folder / file_name(student.name) / AS_SET).exists():
            raise InputError(
                f"--out: {folder} holds the students' questions, and answers would take their "
                "place; choose another folder"
            )


def build(problems: list[Problem], edition: Edition, view: str, pdf: bool, folder: Path) -> None:
    """Write one of the `VIEWS` into `folder`, or each variant's into a folder of its own there."""
    if view == "practice":
        page_runtime.python()  # if it cannot be had, say so before anything runs

    def contents(executed: Executed) -> Contents:
        posed = [Posed(problem, notebook) for problem, notebook in executed.items()]
        title = title_of(executed, view, edition.title)
        report = answer_form.assemble(posed, view, title, edition.instructions)
        return report, _files(posed, edition.instructions)

    names = [sheet.NAME, AS_SET, *map(practice_notebook.file_name, problems)]
    names += ["answers.json", "report.pdf", *(problem.path.name for problem in problems)]
    write(problems, "questions", pdf, folder, contents, sorted(set(names)))
