"""Building one view of some problems, or of each of their variants, into a folder."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path

from nbformat import NotebookNode

from helpers.errors import InputError
from helpers.report import document, execution, html, inputs, output, pdf, views
from helpers.report.inputs import Problem
from helpers.show.recorded import answers, recorded

Executed = dict[Problem, NotebookNode]  # the problems of one variant
Contents = tuple[document.Report, dict[str, bytes]]  # its report, and the files beside it


def title_of(executed: Executed, view: str, title: str | None) -> str:
    """The title as given, or else the view's own, and then the variant if there is one."""
    title, variant = title or document.TITLES[view], next(iter(executed)).variant
    return f"{title}: {variant}" if variant else title


def write(
    problems: list[Problem],
    view: str,
    with_pdf: bool,
    folder: Path,
    contents: Callable[[Executed], Contents],
    names: Sequence[str],
) -> None:
    """Execute the problems, and write each variant's `contents`, or nothing if any of it fails.

    Before anything runs, refuse if someone else's file has one of these `names`.
    """
    if with_pdf:
        pdf.require_extra()
    exports = {"report.html": html.export} | ({"report.pdf": pdf.export} if with_pdf else {})
    pending: dict[str, Executed] = {}

    def take(problem: Problem, notebook: NotebookNode) -> None:
        read = (path for facts in recorded(notebook) for path in facts.get("paths", []))
        out.sources |= {(problem.home / path).resolve() for path in read}
        pending[problem.variant][problem] = notebook
        if all(pending[problem.variant].values()):
            report, files = contents(pending.pop(problem.variant))
            out.add(problem.variant, files | {name: to(report) for name, to in exports.items()})

    with output.writing(folder) as out:
        for problem in problems:
            if problem.path.parent == (place := folder / problem.variant).resolve():
                raise InputError(f"--out: {place} holds the source notebook; choose another folder")
            pending.setdefault(problem.variant, {})[problem] = NotebookNode()  # until it has run
        for variant in pending:
            out.require_free(variant, [*exports, *names])
        if view == "questions":
            out.leave_no_answers(pending)
        execution.execute(problems, view, take)
    place = folder / "<name>" if problems[0].variant else folder
    print("Wrote", ", ".join(str(place / name) for name in exports), "and the files beside it")


def build(
    problems: list[Problem], title: str | None, view: str, with_pdf: bool, folder: Path
) -> None:
    """Write the key or the full report, with answers.json, and for the latter the notebooks."""
    notebooks = {problem.path.name for problem in problems if view == "full"}

    def contents(executed: Executed) -> Contents:
        chapters, found, files = {}, {}, {}
        for problem, notebook in executed.items():
            chapters[problem.path.stem] = views.cut(notebook, view)
            found[problem.path.stem] = problem.chosen(answers(notebook))
            if problem.path.name in notebooks:
                files[problem.path.name] = inputs.dump(notebook)
        text = json.dumps(found, indent=1, ensure_ascii=False, allow_nan=False) + "\n"
        report = document.assemble(chapters, view, title_of(executed, view, title))
        return report, files | {"answers.json": text.encode()}

    write(problems, view, with_pdf, folder, contents, ["answers.json", *notebooks])
