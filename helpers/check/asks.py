"""The kinds of thing that a part can ask for. Each hands an answer to the module that judges it.

A problem's `asked(values)` takes each part's values from `answers.json`, and returns each part's
asks, with its main result first.
"""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from helpers.check import choices, formulas, numbers
from helpers.check.notation import Notation
from helpers.check.verdicts import Mark, Setting, sure
from helpers.check.working import checking

Mistakes = numbers.Mistakes
FOR_A_PERSON = Mark("manual", "An answer in words needs a person to read it.")
_OTHER_BASES: Mistakes = {
    "Use natural logarithms, not base 2.": lambda x: x / math.log(2),
    "Use natural logarithms, not base 10.": lambda x: x / math.log(10),
}


@dataclass
class Kind:
    """What every kind of row has. Its answer goes to a person, unless the kind has a judge."""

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
        return FOR_A_PERSON


class Words(Kind):
    """An explanation, a plot or a proof, which a person must mark."""


@dataclass
class Choice(Kind):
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
        return choices.mark(text, self.right, self.options, self.mistakes)


@dataclass
class Number(Kind):
    """A number, or arithmetic on numbers. A whole one must be exact.

    `right` is the value, or maps a remark to each of several. `rivals` are the names of
    kindred numbers, which may not be this one's label.
    """

    right: Any
    digits: int = 3
    mistakes: Mistakes = field(default_factory=dict)
    rivals: Collection[str] = ()
    is_logarithm: bool = False  # so "log" may be in its label, and a wrong base gets a hint

    @property
    def accepted(self) -> Mapping[str, Any]:
        right = self.right if isinstance(self.right, Mapping) else {"": self.right}
        return {remark: float(x) if x in ("inf", "-inf") else x for remark, x in right.items()}

    @property
    def form(self) -> str:
        exact = all(isinstance(value, int) for value in self.accepted.values())
        return "exactly" if exact else f"to {self.digits} significant digits"

    def question(self) -> numbers.Question:
        if self.is_logarithm:
            mistakes, rivals = {**_OTHER_BASES, **self.mistakes}, [*self.rivals]
        else:
            mistakes, rivals = {**self.mistakes}, [*self.rivals, "log", "ln"]
        return numbers.Question(self.accepted, self.digits, mistakes, rivals)

    def judge(self, text: str, setting: Setting) -> Mark:
        return sure(self.question().marks(text, setting.given))


@dataclass
class Formula(Kind):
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
class Working(Kind):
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
        counted = [row.question() for row in self.results if isinstance(row, Number)]
        part = checking.Part(
            setting, questions, counted, self.solutions, self.regions, self.cases, self.spare
        )
        return checking.mark(text, part)
