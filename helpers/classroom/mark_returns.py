"""Marking the returns of one student or a class: every row that was set, and each row once."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from tqdm import tqdm

from helpers.check import marking
from helpers.check.verdicts import Mark
from helpers.classroom import grades, manual_scores, owners, returns, roster, sheet, summary
from helpers.classroom.grades import Marked, Row
from helpers.classroom.returns import Return, rows_of
from helpers.classroom.roster import Student
from helpers.classroom.variants import Variants
from helpers.errors import InputError
from helpers.readers.named_columns import Cells, Header
from helpers.report import execution, output, views
from helpers.report.inputs import Problem
from helpers.show.recorded import solved

_OTHER_QUESTIONS = "it answers other questions than were set"


class Key:
    """A solved problem, which judges each distinct answer once."""

    def __init__(self, problem: Problem, notebook: NotebookNode) -> None:
        self.problem, self.name = problem, sheet.notebook_name(problem)
        self.fingerprint = sheet.fingerprint(notebook)
        asks = self.asks = problem.chosen(marking.asked(solved(notebook)))
        self.mark = cache(lambda part, name, text: marking.mark(asks[part], name, text))
        label = problem.choices.get("label")
        self.titles = views.labelled(asks, label) if label else {}
        self.worth = dict.fromkeys(asks, 1) | problem.choices.get("points", {})
        self.points: dict[tuple[str, str], float] = {}  # by part and row
        for part, rows in asks.items():
            share = self.worth[part] / max(1, sum(not ask.kind.optional for ask in rows))
            self.points |= {(part, ask.name): share * (not ask.kind.optional) for ask in rows}

    def fits(self, row: Cells, parameters: dict[str, Any] | None) -> bool:
        """Whether a row answers these questions, if its fingerprint or its parameters tell."""
        if parameters is None:
            return row["questions"].lower() in ("", self.fingerprint)
        ours = self.problem.defaults | {n: value for n, (value, _) in self.problem.given.items()}
        theirs = self.problem.defaults | parameters
        return all(theirs[n] == ours[n] or str(theirs[n]).startswith("data/") for n in ours)


def _solve(problems: list[Problem]) -> dict[Problem, Key]:
    """Each problem's key. Those that have the same parameters share one."""
    alike = defaultdict(list)
    for problem in problems:
        alike[problem.path, *sorted(problem.given.items())].append(problem)
    groups, keys = {group[0]: group for group in alike.values()}, dict[Problem, Key]()

    def take(problem: Problem, notebook: NotebookNode) -> None:
        keys.update(dict.fromkeys(groups[problem], Key(problem, notebook)))

    execution.execute(list(groups), "key", take)
    return keys


def _key(row: Cells, keys: list[Key]) -> Key | None:
    """The key that a row asks for. An instructor's notebook may have the number of one of ours."""
    fitting = (key for key in keys if owners.is_for(key.problem, row))
    return min(fitting, key=lambda key: not key.name.isdigit(), default=None)


def _refusal(each: Return, student: Student, keys: list[Key], listed: bool) -> str:
    """Why a return cannot count for this student, if it cannot."""
    for row in each.rows:
        key = _key(row, keys)
        is_anothers = listed and not row["questions"] and not student.has(row["variant"])
        if is_anothers or (key and not key.fits(row, each.parameters)):
            return f"{each.path}: {_OTHER_QUESTIONS}, in notebook {row['notebook']}"
    return each.refusal


def _place(row: Cells, student: Student, keys: list[Key]) -> tuple[Key, str, str]:
    """The key, part and name of the row that these cells answer."""
    if not keys or not (row["questions"] or student.has(row["variant"])):
        raise InputError(f"--variants must have the variant '{row['variant']}', one to a student.")
    if not (key := _key(row, keys)):
        raise InputError(f"There is no notebook '{row['notebook']}' among these problems.")
    parts = {part.lower(): part for part in key.asks}
    if not (part := parts.get(re.sub(r"[()\s]", "", row["part"].lower().removesuffix(".0")))):
        raise InputError(f"The parts asked are {', '.join(key.asks)}.")
    if not (ask := marking.row(key.asks[part], row["name"])):
        raise InputError(f"This part asks for: {', '.join(ask.name for ask in key.asks[part])}.")
    return key, part, ask.name


def _judged(given: list[Cells], key: Key, part: str, name: str) -> tuple[Cells, Mark]:
    """The cells that stand for all that were given for one row, and their mark."""
    answers = {" ".join(row["answer"].split()): row for row in given if row["answer"].strip()}
    cells = next(iter(answers.values() or given))
    if len(answers) > 1:
        cells["answer"] = "\n[or]\n".join(sorted(row["answer"] for row in answers.values()))
        return cells, Mark("manual", f"{len(answers)} different answers were given.")
    if answers and cells["hint"]:
        return cells, Mark("unreadable", cells["hint"])
    try:
        return cells, key.mark(part, name, cells["answer"])
    except Exception as error:  # one answer must not cost the whole class its marks
        return cells, Mark("unreadable", f"The marker failed on this ({type(error).__name__}).")


def _stray(student: Student, cells: Cells, cause: InputError) -> Row:
    """A row that was never asked, and so has no points."""
    mark = Mark("unreadable", str(cause)) if cells["answer"].strip() else Mark("blank")
    return Row(student.name, cells, mark)


def _rows(student: Student, returned: list[Cells], keys: list[Key]) -> list[Row]:
    """The student's rows in the order given, then those left out, then those never asked."""
    given = defaultdict(list)
    strays = []
    for cells in returned:
        try:
            given[_place(cells, student, keys)].append(cells)
        except InputError as cause:
            strays.append(_stray(student, cells, cause))
    if lost := [row for row in strays if row.mark.hint]:
        student.notes.append(f"Answers that fit no row: {len(lost)}. {lost[0].mark.hint}")
    for key in keys:  # a blank for every row, which stands only if nothing else was given
        for part, name in key.points:
            given[key, part, name].append(Cells(str, notebook=key.name, part=part, name=name))
    rows = []
    for (key, part, name), answers in given.items():
        cells, mark = _judged(answers, key, part, name)
        about = key.points[part, name], key.worth[part], key.titles.get(part, "")
        rows.append(Row(student.name, cells, mark, f"{key.name} {part}", name, *about))
    return rows + strays


def _notes(own: list[Return], admitted: list[Cells]) -> Iterator[str]:
    """What a student is told of their returns. An attachment matters only if nothing else came."""
    if not own:
        yield "Nothing was returned."
    for each in own:
        if each.refusal and not (each.attachment and admitted):
            yield f"Refused: {each.refusal}"
    if admitted and not any(row["answer"].strip() for row in admitted):
        yield "The return has no answer in it."


def _mark_student(student: Student, own: list[Return], keys: list[Key], listed: bool) -> list[Row]:
    """Refuse the returns that answer other questions, and mark the rows of the rest."""
    for each in own:
        each.refusal = _refusal(each, student, keys, listed)
    admitted = rows_of(each for each in own if not each.refusal)
    student.notes += _notes(own, admitted)
    return _rows(student, admitted, keys)


def _mark_class(owned: owners.Class, listed: bool) -> tuple[Marked, list[str]]:
    """Every student's rows, and the parts that anyone was set. `listed` means on a roster."""
    key_of = _solve(roster.problems(list(owned)))
    marked, parts = {}, []
    for student, own in tqdm(owned.items(), "Marking", leave=False, disable=None):
        keys = [key_of[problem] for problem in student.problems]
        marked[student] = _mark_student(student, own, keys, listed)
        parts += [f"{key.name} {part}" for key in keys for part in key.asks]
    return marked, list(dict.fromkeys(parts))


def _borrowed(owned: owners.Class) -> Iterator[str]:
    """For the instructor alone, since it names someone else: whose sheet a student handed in."""
    for student, own in owned.items():
        for variant in sorted({row["variant"] for row in rows_of(own)}):
            if not student.has(variant):
                yield f"{student.name}: the sheet was that of {variant}."


def _without_return(owned: owners.Class) -> list[Student]:
    """The students who have no return, or only refused ones."""
    return [student for student, own in owned.items() if all(each.refusal for each in own)]


def _collect(sources: list[Path]) -> list[Return]:
    found = [each for source in sources for each in returns.collect(source)]
    if not any(each.rows for each in found):
        raise InputError(grades.printable(found[0].refusal or f"{found[0].path}: no answers"))
    return found


def _own_columns(found: list[Return]) -> Header:
    """The columns of the sheets that were named on the command line, which marks.csv keeps."""
    header: Header = {}
    for each in found:
        if each.loose:
            header |= each.header
    return header


def _require_some(found: list[Return], listed: bool) -> None:
    """If a whole class is refused, the command is at fault, and no marks may be replaced."""
    returned = [each for each in found if not each.attachment]
    if all(each.refusal for each in returned) and (len(returned) > 2 or not listed):
        advice = "; pass the same --edition, --variants and -p as for the hand-out"
        cause = returned[0].refusal
        raise InputError(grades.printable(cause + advice * (_OTHER_QUESTIONS in cause)))


def check(
    sources: list[Path],
    variants: Variants,
    students: list[Student],
    all_were_set: bool,
    score_files: list[Path],
    folder: Path,
) -> None:
    """Mark the returns in `sources`, and write marks, grades and feedback into `folder`.

    With no `students`, the returns tell who they are and, unless `all_were_set`, what was set.
    """
    found = _collect(sources)
    if students:
        owned, notes = owners.by_roster(found, students)
        notes += _borrowed(owned)
    else:
        as_set = variants if all_were_set else owners.only_mentioned(variants, found)
        owned, notes = owners.by_name(found, as_set)
    with output.writing(folder, output.MARKS_LEDGER) as out:
        scores = manual_scores.Scores(out, score_files)
        out.require_free("", [grades.MARKS, grades.GRADES, output.KEPT_SCORES])
        marked, parts = _mark_class(owned, listed=bool(students))
        _require_some(found, listed=bool(students))
        scores.require_returns(_without_return(owned))
        scores.bring_back(grades.all_rows(marked))
        scores.copy_edited_marks(out)
        out.add("", grades.files(marked, _own_columns(found), parts) | scores.files())
    summary.show(marked, notes + scores.notes)
    print(f"Wrote {folder / grades.MARKS}, and {grades.GRADES} and feedback beside it")
