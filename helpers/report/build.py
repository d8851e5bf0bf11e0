"""Building one view of some problems, or of each of their variants, into a folder."""

import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

from nbformat import NotebookNode

from helpers.errors import InputError
from helpers.report import document, execution, html, inputs, output, pdf, views
from helpers.report.inputs import Problem
from helpers.show.recorded import answers, paths_read

Executed = dict[Problem, NotebookNode]  # the problems of one variant
Contents = tuple[document.Report, dict[str, bytes]]  # its report, and the files beside it


def _variant(executed: Executed) -> str:
    return next(iter(executed)).variant


def title_of(executed: Executed, view: str, title: str | None) -> str:
    """The title as given, or else the view's own, and then the variant if there is one."""
    title, variant = title or document.TITLES[view], _variant(executed)
    return f"{title}: {variant}" if variant else title


def _execute_variants(problems: list[Problem], view: str, take: Callable[[Executed], None]) -> None:
    """Execute the problems, and `take` those of each variant as soon as all of them have run."""
    of_variant = defaultdict(list)
    for problem in problems:
        of_variant[problem.variant].append(problem)
    done: Executed = {}

    def collect(problem: Problem, notebook: NotebookNode) -> None:
        done[problem] = notebook
        if all(each in done for each in of_variant[problem.variant]):
            take({each: done.pop(each) for each in of_variant[problem.variant]})

    execution.execute(problems, view, collect)


def _require_room(out: output.Output, problems: list[Problem], view: str, names: list[str]) -> None:
    """Refuse a folder in which files of these names would harm others, or lie beside answers."""
    for problem in problems:
        place = out.folder / problem.variant
        if problem.path.parent == place.resolve():
            raise InputError(f"--out: {place} holds the source notebook; choose another folder")
    variants = dict.fromkeys(problem.variant for problem in problems)
    for variant in variants:
        out.require_free(variant, names)
    if view == "questions":
        out.leave_no_answers(variants)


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
    exports = {"report.html": html.export}
    if with_pdf:
        pdf.require_extra()
        exports["report.pdf"] = pdf.export

    def add_variant(executed: Executed) -> None:
        for problem, notebook in executed.items():
            out.sources |= {(problem.home / path).resolve() for path in paths_read(notebook)}
        report, files = contents(executed)
        for name, export in exports.items():
            files[name] = export(report)
        out.add(_variant(executed), files)

    with output.writing(folder) as out:
        _require_room(out, problems, view, [*exports, *names])
        _execute_variants(problems, view, add_variant)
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
