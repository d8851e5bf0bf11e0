"""What the command prints after marking."""

from collections import Counter, defaultdict

from helpers.classroom.grades import Marked, Row, all_rows, printable


def _tally(rows: list[Row]) -> str:
    verdicts = Counter(row.mark.verdict for row in rows).most_common()
    return ", ".join(f"{count} {verdict}" for verdict, count in verdicts) or "no answers"


def _verdicts(rows: list[Row]) -> list[str]:
    answered = [row for row in rows if row.mark.verdict != "blank"]
    return [f"{row.label}: {row.mark.verdict}. {row.mark.hint}".strip() for row in answered]


def _waiting(rows: list[Row]) -> list[str]:
    waiting = Counter(row.label for row in rows if row.waits)
    most = ", ".join(f"{count} in {label}" for label, count in waiting.most_common(3))
    return [f"Rows waiting for a person: {waiting.total()}, with {most}"] if waiting else []


def _commonest_mistake(rows: list[Row]) -> str:
    mistakes = Counter(row.mark.mistake for row in rows if row.mark.mistake)
    return "".join(f" Commonest ({count}): {hint}" for hint, count in mistakes.most_common(1))


def _hardest(rows: list[Row]) -> list[str]:
    """The three parts with the greatest share of wrong answers, among the right and the wrong."""
    decided = defaultdict(list)
    for row in rows:
        if row.points and row.mark.verdict in ("right", "wrong"):
            decided[row.part].append(row)
    percent: Counter[str] = Counter()
    for part, own in decided.items():
        if wrong := sum(row.mark.verdict == "wrong" for row in own):
            percent[part] = round(100 * wrong / len(own))
    return [
        f"Hard: {part}, {share}% wrong.{_commonest_mistake(decided[part])}"
        for part, share in percent.most_common(3)
    ]


def show(marked: Marked, notes: list[str]) -> None:
    """Print every verdict for one student, or a tally for each of several, then what is left."""
    rows = all_rows(marked)
    if len(marked) == 1:
        lines = [*_verdicts(rows), f"In all: {_tally(rows)}"]
    else:
        lines = [f"{student.name}: {_tally(own)}" for student, own in marked.items()]
    lines.append("")
    for student in marked:
        lines += [f"{student.name}: {note}" for note in student.notes]
    lines += notes + _waiting(rows)
    if len(marked) > 1:
        lines += _hardest(rows)
    print(*map(printable, lines), sep="\n")
