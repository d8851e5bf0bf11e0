"""Building one view of some problems, or of each of their variants, into a folder."""

import json
from pathlib import Path

from nbformat import NotebookNode

from helpers.errors import InputError
from helpers.report import document, execution, html, inputs, output, pdf, warm
from helpers.report.inputs import Problem
from helpers.show import recorded


def _answers(executed: dict[Problem, NotebookNode]) -> bytes:
    found = {}
    for problem, notebook in executed.items():
        answers = recorded.answers(notebook)
        parts = problem.choices.get("parts", answers)
        found[problem.path.stem] = {part: answers[part] for part in answers if part in parts}
    return json.dumps(found, indent=1, ensure_ascii=False, allow_nan=False).encode() + b"\n"


def build(
    problems: list[Problem],
    title: str | None,
    view: str,
    with_pdf: bool,
    folder: Path,
    server: warm.Server,
) -> None:
    """Execute the problems and write the view. `folder` changes only if all of it works."""
    if with_pdf:
        pdf.require_extra()
    exports = {"report.html": html.export} | ({"report.pdf": pdf.export} if with_pdf else {})
    paths = list(dict.fromkeys(problem.path for problem in problems))
    names = [*exports, "answers.json"]
    if view == "full":
        names += [path.name for path in paths]
    pending: dict[str, dict[Problem, NotebookNode]] = {}
    for problem in problems:
        pending.setdefault(problem.variant, {})[problem] = NotebookNode()  # until it has run
        if problem.path.parent == (place := folder / problem.variant).resolve():
            raise InputError(f"--out: {place} holds the source notebook; choose another folder")

    def take(problem: Problem, notebook: NotebookNode) -> None:
        pending[problem.variant][problem] = notebook
        if not all(pending[problem.variant].values()):
            return
        executed = pending.pop(problem.variant)
        chapters = {each.path.stem: chapter for each, chapter in executed.items()}
        report = document.assemble(chapters)
        files = {name: export(report) for name, export in exports.items()}
        files["answers.json"] = _answers(executed)
        if view == "full":
            files |= {each.path.name: inputs.dump(chapter) for each, chapter in executed.items()}
        out.add(problem.variant, files)

    with output.writing(folder) as out:
        for variant in pending:
            out.require_free(variant, names)
        execution.execute(problems, view, take, server)
    places = f"{len(out.names)} folders of {folder}" if problems[0].variant else folder
    print(f"Wrote {', '.join(exports)} in {places}")
