"""Going through working line by line. A line is called false only if it surely is."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import compress, groupby
from typing import Any, NamedTuple

from helpers.check import formulas, steps
from helpers.check.notation import Notation
from helpers.check.steps import Step
from helpers.check.verdicts import Mark, Setting
from helpers.check.working.claims import Claim, claims
from helpers.check.working.letters import Letters
from helpers.check.working.worlds import Worlds
from helpers.formula import tree
from helpers.formula.errors import Undefined, Unreadable
from helpers.formula.scope import Scope
from helpers.formula.tree import Symbol

_AT_THE_OPTIMUM = re.compile(r"(?i)at the (optim|minim|maxim|solution)|to (zero|0)|stationary")
_ZERO = tree.Number(0)


class Part(NamedTuple):
    """What `asks.Working` says of its part, and what the part's other rows ask for."""

    setting: Setting
    questions: list[formulas.Question]
    is_result: Callable[[Any], bool]
    solutions: Sequence[Notation]
    regions: str
    cases: str
    spare: str


class Finding(NamedTuple):
    status: str  # false, unread or holds; the worst comes first
    reason: str = ""
    line: int = 0  # if it is not the first of its statement


_HOLDS = Finding("holds")


def _worst(findings: list[Finding]) -> Finding:
    return min(findings, key=lambda found: ("false", "unread", "holds").index(found.status))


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
            if findings := self._line(list(group)):
                worst = _worst(findings)
                found[worst.line or line] = worst
        return found

    def _line(self, claims: list[Claim]) -> list[Finding]:
        """Conditions go first. They stay in force until there are new ones, or any words."""
        conditions = list(filter(self._is_condition, claims))
        if conditions or any(claim.statement.has_words for claim in claims):
            self.worlds.premises = []
        if not self.part.solutions and _AT_THE_OPTIMUM.search(claims[0].sentence):
            self.cannot_follow = True
        findings: list[Finding] = []
        for claim in sorted(claims, key=lambda claim: claim not in conditions):
            if set(map(tree.letter, claim.sides)) & self.worlds.vocabulary.indices:
                self.worlds.premises += claim.readings[:1]  # "for j ≠ k" only picks out entries
                continue
            finding = self._claim(claim)
            if finding and finding.status == "false" and findings:
                # An unread statement before it may be its condition.
                finding = next((each for each in findings if each != _HOLDS), finding)
            is_declaration = all(token.text in "∈∼" for token in claim.statement.relations)
            if finding and (finding == _HOLDS or not is_declaration):  # m_j ∈ {0, 1} needs no check
                findings.append(finding)
            if claim in conditions and (claim.is_supposed or finding == _HOLDS):
                self.worlds.premises.append(claim.readings[0])
        return findings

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
        if self.worlds.is_setting(claim):
            is_lasting = claim.is_supposed and claim.statement.lead not in ("if", "when")
            if not self.worlds.suppose(claim) and is_lasting:
                self.cannot_follow = True
            return _HOLDS
        if self._sets_to_zero(step):
            self.cannot_follow = True
            return _HOLDS
        if claim.is_equation and (claim.is_supposed or claim.names_a_word):
            self.cannot_follow = True
        if excuse := self._excuse(claim, step, scope):
            return Finding("unread", excuse)
        reason = f"{steps.difference(step, scope)}.{self._hint(step)}"
        return Finding("false", reason, _row(claim, step, scope))

    def _sets_to_zero(self, step: Step) -> bool:
        """Whether a step sets the derivative to zero, in a part that has no solved instances."""
        goals = (goal for question in self.part.questions for goal in self.read(question.left))
        slopes = (Step(step.left, "=", goal) for goal in goals if isinstance(goal, tree.Derivative))
        return step.right == _ZERO and any(map(self.worlds.hold, slopes))

    def _excuse(self, claim: Claim, step: Step, scope: Scope) -> str:
        """Why a step that fails in every world may yet be true as it was meant."""
        names = tree.names(*step.sides)
        if guessed := names & (self.letters.unproven | self.letters.guessed):
            return f"“{min(guessed)}” is not defined"
        is_data = any(
            value >= 10 or round(value, 2) != value for value in tree.numbers(*step.sides)
        )
        if names and is_data and not self.part.setting.given:
            return "its numbers may come from the data, and we try it on small examples"
        is_proportion = any(token.text == "∝" for token in claim.statement.relations)
        if self.cannot_follow or claim.is_in_doubt or is_proportion:
            return "it does not hold as it was read, but the words around it may say why"
        return steps.escaped_index(*step.sides, scope)

    def _hint(self, step: Step) -> str:
        """The usual mistake that a false step matches, if any does."""
        mistakes = {
            hint: tex for each in self.part.questions for hint, tex in each.mistakes.items()
        }
        for hint, slip in steps.usual_slips(step.left, mistakes, self.worlds.first):
            if step.relation == "=" and _ZERO not in step.sides:
                worlds = [world for _, world in self.worlds][: 1 + bool(self.part.setting.given)]
                with suppress(Unreadable, Undefined):
                    if any(not steps.counterexample(step._replace(left=slip), w) for w in worlds):
                        return f" {hint}"
        return ""

    def is_answer(self, claim: Claim) -> bool:
        """Whether a claim ends in what one of the part's other rows asks for."""
        if not claim.readings:
            return False
        left, result = claim.sides[0], claim.sides[-1]
        if not claim.is_equation:
            result = tree.Logic("and", (claim.readings[0],))
        with suppress(Unreadable, Undefined):
            if not tree.names(result) and self.part.is_result(self.worlds.first.values(result)[0]):
                return True
        for question in self.part.questions:
            goal = self.read(question.left)[0]
            are_symbols = isinstance(left, Symbol) and isinstance(goal, Symbol) and left.sub
            is_named = are_symbols and tree.symbols(left)[0].name == tree.symbols(goal)[0].name
            answer = formulas.Answer(self.worlds.vocabulary, [left] if is_named else [], [result])
            with suppress(Unreadable, Undefined):
                if question.mark(answer).verdict == "right":
                    return True
        return False


def _summary(lines: dict[int, Finding]) -> str:
    false, unread = ([n for n in lines if lines[n].status == s] for s in ("false", "unread"))
    if false:
        return f"Line {false[0]} is false: {lines[false[0]].reason}"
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
    notes = [f"We took your {own} for {ours}." for own, ours in checker.letters.taken.items()]
    last = max(claim.line for claim in checker.claims if claim.line <= max(lines))
    if any(checker.is_answer(claim) for claim in checker.claims if claim.line == last):
        notes.append("The last line is the answer.")
    elif part.questions or part.setting.given:
        notes.append("The last line is not the answer, as far as we can read it.")
    statuses = tuple((line, finding.status) for line, finding in lines.items())
    verdict = "wrong" if "false" in dict(statuses).values() else "manual"
    return Mark(verdict, " ".join([_summary(lines), *notes]), "", statuses)
