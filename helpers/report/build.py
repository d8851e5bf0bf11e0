"""Building one view of some problems, or of each of their variants, into a folder."""

import json
from pathlib import Path

from nbformat import NotebookNode

from helpers.classroom import handout
from helpers.errors import InputError
from helpers.report import document, execution, html, inputs, output, pdf
from helpers.report.inputs import Problem
from helpers.show.recorded import answers, recorded


def _solutions(executed: dict[Problem, NotebookNode], view: str) -> dict[str, bytes]:
    """answers.json, and with the full report the executed notebooks."""
    found = {problem.path.stem: problem.chosen(answers(nb)) for problem, nb in executed.items()}
    text = json.dumps(found, indent=1, ensure_ascii=False, allow_nan=False) + "\n"
    whole = executed.items() if view == "full" else ()
    return {"answers.json": text.encode()} | {each.path.name: inputs.dump(nb) for each, nb in whole}


def build(
    problems: list[Problem],
    title: str | None,
    view: str,
    with_pdf: bool,
    folder: Path,
) -> None:
    """Execute the problems and write the view. `folder` changes only if all of it works."""
    if with_pdf:
        pdf.require_extra()
    exports = {"report.html": html.export} | ({"report.pdf": pdf.export} if with_pdf else {})
    pending: dict[str, dict[Problem, NotebookNode]] = {}

    def take(problem: Problem, notebook: NotebookNode) -> None:
        read = (path for facts in recorded(notebook) for path in facts.get("paths", []))
        out.sources |= {(problem.home / path).resolve() for path in read}
        pending[problem.variant][problem] = notebook
        if all(pending[problem.variant].values()):
            executed = pending.pop(problem.variant)
            chapters = {each.path.stem: chapter for each, chapter in executed.items()}
            own = problem.variant and f"{title or view.capitalize()}, variant {problem.variant}"
            report = document.assemble(chapters, view, own or title)
            files = handout.files(executed) if view == "questions" else _solutions(executed, view)
            out.add(problem.variant, files | {name: to(report) for name, to in exports.items()})

    with output.writing(folder) as out:
        for problem in problems:
            if problem.path.parent == (place := folder / problem.variant).resolve():
                raise InputError(f"--out: {place} holds the source notebook; choose another folder")
            names = [*exports, "answers.json"] + [problem.path.name] * (view != "key")
            if view == "questions":  # solutions that cannot be removed would be handed out
                names += [
                    handout.SHEET,
                    handout.AS_SET,
                    handout.practice_name(problem.path),
                    "report.pdf",
                ]
            out.require_free(problem.variant, names)
            pending.setdefault(problem.variant, {})[problem] = NotebookNode()  # until it has run
        if view == "questions":
            earlier = output.listed(folder / output.LEDGER)
            out.require_free("", (str(path.relative_to(folder)) for path in earlier))
        execution.execute(problems, view, take)
    place = folder / "<variant>" if problems[0].variant else folder
    print("Wrote", ", ".join(str(place / name) for name in exports), "and the files beside it")
