"""The form in which an answer records, for the marker, what the usual bugs would give."""

from math import isclose

Numbers = dict[str, float]  # by the name of the row that asks for each
Mistakes = dict[str, dict[str, float]]  # row name → hint → number


def by_row(right: Numbers, bugs: dict[str, Numbers]) -> Mistakes:
    """For each row, a hint for the first bug to give each wrong number. A clause names a bug."""
    mistakes: Mistakes = {}
    for bug, numbers in bugs.items():
        for row, number in numbers.items():
            known = [right[row], *mistakes.get(row, {}).values()]
            if not any(isclose(number, other) for other in known):
                mistakes.setdefault(row, {})[f"You get this if {bug}."] = number
    return mistakes
