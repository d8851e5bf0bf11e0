"""The kinds of thing that a part can ask for, and how each judges a typed answer.

A problem's `asked(values)` takes each part's values from `answers.json`, and returns each part's
asks, with its main result first.
"""

import html
import math
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from helpers.check import formulas, numbers
from helpers.check.notation import Notation
from helpers.check.verdicts import Mark, Setting, is_hedged, spoilt, sure, without_bold
from helpers.check.working import checking
from helpers.formula.errors import Unreadable
from helpers.formula.printing import tex
from helpers.formula.scope import Scope
from helpers.formula.tree import Node

Mistakes = Mapping[str, Callable[[Any], Any]]  # a hint, and what the mistake does to the value
LOGARITHMS: Mistakes = {
    "Use natural logarithms, not base 2.": lambda x: x / math.log(2),
    "Use natural logarithms, not base 10.": lambda x: x / math.log(10),
}
_DAYS_OF_OUR_TIME = range(45_000, 50_000)  # as a spreadsheet numbers them


@dataclass
class Words:
    """An explanation, a plot or a proof, which a person must mark."""

    name: str
    about: str = field(default="", kw_only=True)  # Markdown that says what is wanted
    optional: bool = field(default=False, kw_only=True)  # so it carries no points
    cell: tuple[str, str] | None = field(default=None, kw_only=True)  # row and column in a table

    @property
    def form(self) -> str:
        return "for a person to mark"

    @property
    def prompt(self) -> str:
        return f"{self.about or self.name}, {self.form}" + " (optional)" * self.optional

    def judge(self, text: str, setting: Setting) -> Mark:
        return Mark("manual", "An answer in words needs a person to read it.")


@dataclass
class Choice(Words):
    """One word, out of `options` if there are any.

    `right` maps each right word to a remark, and `mistakes` some wrong ones to a hint.
    """

    right: Mapping[str, str]
    options: Collection[str] = ()
    mistakes: Mapping[str, str] = field(default_factory=dict)

    @property
    def form(self) -> str:
        return " or ".join(f"`{option}`" for option in self.options) or "as one word"

    def judge(self, text: str, setting: Setting) -> Mark:
        typed = html.unescape(without_bold(text)).strip().casefold()
        aside = re.search(r" \(([^()]*)\)\.?$", typed)
        if aside and not is_hedged(aside[1]) and not any(o in aside[1] for o in self.options):
            typed = typed[: aside.start()]
        word = re.sub(r"^the (?=\S)| (model|layer)$", "", typed.strip("\"'“”‘’`$.,! "))
        for verdict, remarks in ("right", self.right), ("wrong", self.mistakes):
            for listed, remark in remarks.items():
                if listed.casefold() in (typed, word):
                    return Mark(verdict, remark)
        is_token = not self.options and re.fullmatch(r"\w+|</?\w+>|\W", word or typed)
        if is_token or word in map(str.casefold, self.options):
            return Mark("wrong", "It is another one.")
        wanted = " or ".join(self.options) or "one word"
        raise Unreadable(f"“{text.strip()}” is not one of the answers; give just {wanted}")


@dataclass
class Number(Words):
    """A number, or arithmetic on numbers. A whole one must be exact.

    `right` is the value, or maps a remark to each of several. `rivals` are the names of
    kindred numbers, which may not be this one's label.
    """

    right: Any
    digits: int = 3
    mistakes: Mistakes = field(default_factory=dict)
    rivals: Collection[str] = ()

    @property
    def accepted(self) -> Mapping[str, Any]:
        right = self.right if isinstance(self.right, Mapping) else {"": self.right}
        return {remark: float(x) if x in ("inf", "-inf") else x for remark, x in right.items()}

    @property
    def form(self) -> str:
        exact = all(isinstance(value, int) for value in self.accepted.values())
        return "exactly" if exact else f"to {self.digits} significant digits"

    def remark(
        self, value: Any, digits: int, mistake: Callable[[Any], Any] = lambda x: x
    ) -> str | None:
        """The remark on the answer that a value is, after a mistake. None if it is none."""
        truths = ((remark, mistake(truth)) for remark, truth in self.accepted.items())
        return next((r for r, truth in truths if numbers.rounds_to(value, truth, digits)), None)

    def _hints(self, value: Any) -> Iterator[str]:
        mistakes = {**self.mistakes, "Check the sign.": lambda x: -x}
        truth = next(iter(self.accepted.values()))
        fitting = [
            h for h, slip in mistakes.items() if self.remark(value, self.digits, slip) is not None
        ]
        yield from sorted(fitting, key=lambda hint: abs(mistakes[hint](truth) - value))
        for fewer in range(1, self.digits):
            is_short = not value.imag and float(f"{value.real:.{fewer}g}") == value
            if is_short and self.remark(value, fewer) is not None:
                yield f"Give it to {self.digits} significant digits."
        yield "That is not the value."

    def _mark(self, sides: list[Node], scope: Scope) -> Mark:
        values = [value for side in sides for value in scope.values(side)]
        remarks = [self.remark(value, self.digits) for value in values]
        reading, last = " = ".join(map(tex, sides)), values[-1]
        if None not in remarks:
            return Mark("right", remarks[-1] or "", reading)
        if set(remarks) != {None} or len(values) > len(sides):
            return Mark("unreadable", "This gives numbers that differ. Give one.", reading)
        truth = abs(next(iter(self.accepted.values())))
        if 0 < truth < 1 and self.remark(last / 100, self.digits) is not None:
            return Mark("unreadable", "If this is a percentage, put a % after it.", reading)
        if 0 < truth < 32 and isinstance(last, int) and last in _DAYS_OF_OUR_TIME:
            return spoilt(str(last))
        return Mark("wrong", next(self._hints(last)), reading)

    def judge(self, text: str, setting: Setting) -> Mark:
        is_complex = any(value.imag for value in self.accepted.values())
        scope = Scope.of(setting.given | ({"i": 1j} if is_complex else {}))
        is_logarithm = re.search(r"log|NLL", self.about)
        rivals = self.rivals if is_logarithm else [*self.rivals, "log", "ln"]
        return sure(self._mark(sides, scope) for sides in numbers.readings(text, scope, rivals))


@dataclass
class Formula(Words):
    """A formula for `left`, in the symbols that `uses` lists and any that `also` does.

    All are TeX. `left` may list other forms that the answer can take, such as a whole vector.
    `mistakes` maps a hint to the formula that a usual mistake gives.
    """

    left: str
    uses: str
    also: str = ""
    mistakes: Mapping[str, str] = field(default_factory=dict)

    @property
    def form(self) -> str:
        return f"as a formula in ${self.uses}$"

    def question(self, setting: Setting) -> formulas.Question:
        return formulas.Question(self.left, self.uses, self.also, self.mistakes, setting)

    def judge(self, text: str, setting: Setting) -> Mark:
        return sure(self.question(setting).marks(text))


@dataclass
class Working(Words):
    """A derivation that leads to one of the `results`, which is checked line by line.

    A line may also hold only on one of the `solutions`: notations in which the unknown has been
    solved for. An inequality may instead pick out one of the `regions`, or after an "if" one of
    the `cases`; both are TeX. `spare` lists the letters that we use and the question does not,
    which a student may use for something else.
    """

    name: str = "working"
    results: Sequence[Formula | Number] = ()
    solutions: Sequence[Notation] = ()
    regions: str = ""
    cases: str = ""
    spare: str = ""

    @property
    def prompt(self) -> str:
        return "Your working, one step to a line" + " (optional)" * self.optional

    def judge(self, text: str, setting: Setting) -> Mark:
        questions = [row.question(setting) for row in self.results if isinstance(row, Formula)]
        counted = [row for row in self.results if isinstance(row, Number)]

        def is_result(value: Any) -> bool:
            return any(row.remark(value, row.digits) is not None for row in counted)

        part = checking.Part(
            setting, questions, is_result, self.solutions, self.regions, self.cases, self.spare
        )
        return checking.mark(text, part)
