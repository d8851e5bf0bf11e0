"""Going through working line by line. A line is called false only if it surely is."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import compress, groupby
from typing import NamedTuple

from helpers.check import formulas, numbers, steps
from helpers.check.formula_parts import Answer
from helpers.check.notation import Notation
from helpers.check.steps import Step
from helpers.check.verdicts import Mark, Setting
from helpers.check.working.claims import Claim, claims
from helpers.check.working.letters import Letters
from helpers.check.working.worlds import Worlds
from helpers.formula import tree
from helpers.formula.errors import Undefined, Unreadable
from helpers.formula.evaluation import Scope
from helpers.formula.tree import Node, Symbol

_AT_THE_OPTIMUM = re.compile(r"(?i)at the (optim|minim|maxim|solution)|to (zero|0)|stationary")
_ZERO = tree.Number(0)


class Part(NamedTuple):
    """What `asks.Working` says of its part, and what the part's other rows ask for."""

    setting: Setting
    questions: list[formulas.Question]
    counted: list[numbers.Question]
    solutions: Sequence[Notation]
    regions: str
    cases: str
    spare: str


class Finding(NamedTuple):
    status: str  # false, unread or holds; the worst comes first
    reason: str = ""
    line: int = 0  # if it is not the first of its statement
    mistake: str = ""


_HOLDS = Finding("holds")


def _worst(findings: list[Finding]) -> Finding:
    return min(findings, key=lambda found: ("false", "unread", "holds").index(found.status))


def _first_trouble(findings: list[Finding | None]) -> Finding | None:
    """The first finding that does not hold. Else it holds, if anything needed checking."""
    for finding in findings:
        if finding and finding != _HOLDS:
            return finding
    return _HOLDS if any(findings) else None


def _has_measured_number(step: Step) -> bool:
    """Whether a number is larger, or has more decimals, than those that algebra brings."""
    return any(x >= 10 or round(x, 2) != x for x in tree.numbers(*step.sides))


def _row(claim: Claim, step: Step, scope: Scope) -> int:
    """The line of the case that applies, if a step ends in cases that have a row each."""
    cases, lines = tree.bare(step.right), claim.statement.rows
    if not isinstance(cases, tree.Group) or len(cases.items) != len(lines):
        return 0
    applies = (not isinstance(c, tree.When) or scope.values(c.condition)[0] for c in cases.items)
    return next(compress(lines, applies), 0)


class Checker:
    def __init__(self, text: str, part: Part) -> None:
        self.part = part
        notations = part.setting.notation, *part.solutions
        self.worlds = Worlds(notations, part.setting.given, part.regions)
        self.read = self.worlds.first.read
        self.claims = claims(text, self.worlds.vocabulary)
        self.letters = Letters(self.worlds, self.claims, part.spare.split())
        self.worlds.latest = 0
        self.cannot_follow = False  # after a supposition that no world has, no line is false

    def lines(self) -> dict[int, Finding]:
        """The finding on each line that claims something."""
        found = {}
        for line, group in groupby(self.claims, lambda claim: claim.line):
            if finding := self._line(list(group)):
                found[finding.line or line] = finding
        return found

    def _line(self, claims: list[Claim]) -> Finding | None:
        """A line's first trouble. If that is an unread statement, it may excuse those after it.

        Its conditions are taken first, since in "w = b if b > 0" they govern what stands before.
        """
        conditions = list(filter(self._is_condition, claims))
        if conditions or any(claim.statement.has_words for claim in claims):
            self.worlds.premises = []  # the earlier lines' conditions end here
        if not self.part.solutions and _AT_THE_OPTIMUM.search(claims[0].sentence):
            self.cannot_follow = True  # none of this part's examples is at an optimum
        findings = [self._statement(claim, is_condition=True) for claim in conditions]
        for claim in claims:
            if claim not in conditions:
                findings.append(self._statement(claim, is_condition=False))
        return _first_trouble(findings)

    def _statement(self, claim: Claim, is_condition: bool) -> Finding | None:
        """The finding on one claim, if it needs any. A condition is then in force for the next."""
        if set(map(tree.letter, claim.sides)) & self.worlds.vocabulary.indices:
            self.worlds.premises += claim.readings[:1]  # "for j ≠ k" only picks out entries
            return None
        finding = self._claim(claim)
        if is_condition and (claim.is_supposed or finding == _HOLDS):
            self.worlds.premises.append(claim.readings[0])
        is_declaration = all(token.text in "∈∼" for token in claim.statement.relations)
        return None if is_declaration and finding != _HOLDS else finding  # as for m_j ∈ {0, 1}

    def _is_condition(self, claim: Claim) -> bool:
        is_assumed = claim.is_supposed or self.worlds.is_setting(claim)
        return bool(claim.readings) and (is_assumed or not claim.is_equation)

    def _claim(self, claim: Claim) -> Finding | None:
        if not claim.readings:
            return Finding("unread", claim.trouble)
        regions = self.worlds.regions + self.read(self.part.cases) * claim.is_supposed
        if not claim.is_equation and any(self.worlds.pick_out(claim.readings, r) for r in regions):
            return _HOLDS
        findings = [self._link(claim, ways) for ways in claim.links()]
        if findings or self.is_answer(claim):  # as in "gradient = …"
            return _worst(findings or [_HOLDS])
        if claim.statement.lead:  # "likelihood = …" only names something
            return None
        return Finding("unread", "nothing that we can read stands before it")

    def _link(self, claim: Claim, ways: list[Step]) -> Finding:
        try:
            if failure := self.worlds.failure(ways):
                return self._failing(claim, *failure)
        except (Unreadable, Undefined) as error:
            return Finding("unread", str(error))
        self.letters.unproven -= tree.names(*ways[0].sides)
        return _HOLDS

    def _failing(self, claim: Claim, step: Step, scope: Scope) -> Finding:
        """A step that holds in no world is false, unless it supposes something or is in doubt."""
        if self.worlds.is_setting(claim):  # "with β = 0" gives a parameter a value
            self._suppose(claim)
            return _HOLDS
        if self._sets_to_zero(step):
            self.cannot_follow = True
            return _HOLDS
        if claim.is_equation and (claim.is_supposed or claim.names_a_word):
            self.cannot_follow = True  # "suppose a = b" or "wt = b" may govern the later lines
        if excuse := self._excuse(claim, step, scope):
            return Finding("unread", excuse)
        difference, mistake = steps.difference(step, scope), self._mistake(step)
        reason = f"{difference}. {mistake}".strip()
        return Finding("false", reason, _row(claim, step, scope), mistake)

    def _suppose(self, claim: Claim) -> None:
        """Add worlds with this setting. If that fails, and it outlasts its line, we are lost."""
        is_lasting = claim.is_supposed and claim.statement.lead not in ("if", "when")
        if not self.worlds.suppose(claim) and is_lasting:
            self.cannot_follow = True

    def _sets_to_zero(self, step: Step) -> bool:
        """Whether a step sets the derivative to zero, in a part that has no solved instances."""
        goals = (goal for question in self.part.questions for goal in self.read(question.left))
        slopes = (Step(step.left, "=", goal) for goal in goals if isinstance(goal, tree.Derivative))
        return step.right == _ZERO and any(map(self.worlds.hold, slopes))

    def _excuse(self, claim: Claim, step: Step, scope: Scope) -> str:
        """Why a step that fails in every world may yet be true as it was meant, if it may."""
        names = tree.names(*step.sides)
        # Letters whose meaning is in doubt: ours, if no line has held with it, or the student's.
        if guessed := names & (self.letters.unproven | self.letters.guessed):
            return f"“{min(guessed)}” is not defined"
        # In a part whose question gives no values, a number such as 0.951 must come from the data.
        if names and not self.part.setting.given and _has_measured_number(step):
            return "its numbers may come from the data, and we try it on small examples"
        is_proportion = any(token.text == "∝" for token in claim.statement.relations)
        if self.cannot_follow or claim.is_in_doubt or is_proportion:
            return "it does not hold as it was read, but the words around it may say why"
        return steps.sum_complaint(*step.sides, scope)  # a sum may be meant to reach further

    def _mistake(self, step: Step) -> str:
        """The usual mistake that makes a false step's left side into its right, if any does."""
        if step.relation != "=" or _ZERO in step.sides:
            return ""
        mistakes: dict[str, str] = {}
        for question in self.part.questions:
            mistakes |= question.mistakes
        for hint, slip in steps.usual_slips(step.left, mistakes, self.worlds.first):
            if self.worlds.hold_unsolved(step._replace(left=slip)):
                return hint
        return ""

    def is_answer(self, claim: Claim) -> bool:
        """Whether a claim ends in what one of the part's other rows asks for."""
        if not claim.readings:
            return False
        result = claim.sides[-1] if claim.is_equation else tree.Logic("and", (claim.readings[0],))
        if not tree.names(result) and self._is_counted(result):
            return True
        return any(self._answers(each, claim.sides[0], result) for each in self.part.questions)

    def _is_counted(self, result: Node) -> bool:
        with suppress(Unreadable, Undefined):
            value = self.worlds.first.values(result)[0]
            return any(question.is_right(value) for question in self.part.counted)
        return False

    def _answers(self, question: formulas.Question, left: Node, result: Node) -> bool:
        """The left side counts only if it says which entry of the goal this is, as ε_{n+1} does."""
        goal = self.read(question.left)[0]
        lefts: list[Node] = []
        if isinstance(left, Symbol) and isinstance(goal, Symbol) and left.name == goal.name:
            lefts = [left] if left.sub else []
        with suppress(Unreadable, Undefined):
            return question.mark(Answer(self.worlds.vocabulary, lefts, [result])).verdict == "right"
        return False

    def notes(self, last_line: int) -> Iterator[str]:
        """Which letters we took for ours, and whether the working ends in the answer."""
        yield from (f"We took your {own} for {ours}." for own, ours in self.letters.taken.items())
        last = max(claim.line for claim in self.claims if claim.line <= last_line)
        if any(self.is_answer(claim) for claim in self.claims if claim.line == last):
            yield "The last line is the answer."
        elif self.part.questions or self.part.setting.given:
            yield "The last line is not the answer, as far as we can read it."


def _summary(lines: dict[int, Finding]) -> str:
    """The reply to working that has no false line."""
    unread = [line for line, finding in lines.items() if finding.status == "unread"]
    if not unread:
        return f"All the lines of mathematics hold ({len(lines)} of {len(lines)})."
    listed = f"line{'s' * (len(unread) > 1)} {', '.join(map(str, unread))}"
    return (
        f"We found no false line, and {len(lines) - len(unread)} of {len(lines)} hold. "
        f"We could not check {listed}. In line {unread[0]}, {lines[unread[0]].reason}."
    )


def mark(text: str, part: Part) -> Mark:
    """The first false line, or else how many hold. True lines are not yet a proof."""
    checker = Checker(text, part)
    if not (lines := checker.lines()):
        return Mark("manual", "No equation was found in this, so a person must read it.")
    notes = list(checker.notes(max(lines)))
    statuses = tuple((line, finding.status) for line, finding in lines.items())
    for line, finding in lines.items():
        if finding.status == "false":
            hint = " ".join([f"Line {line} is false: {finding.reason}", *notes])
            return Mark("wrong", hint, lines=statuses, mistake=finding.mistake)
    return Mark("manual", " ".join([_summary(lines), *notes]), lines=statuses)
