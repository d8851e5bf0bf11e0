"""What each statement claims, going by its formula and by the words around it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from helpers.check.steps import Step, steps
from helpers.check.working.statements import Statement, statements
from helpers.formula import grammar, tree
from helpers.formula.building import WEIGHTS
from helpers.formula.errors import Unreadable
from helpers.formula.tree import Chain, Node, Symbol
from helpers.formula.vocabulary import Vocabulary

ABOVE = Symbol("above")  # stands for the missing left side of a line that starts with =

# The word before an equation that only supposes it, and those anywhere beside an inequality.
_SUPPOSING = re.compile(r"if|when\w*|unless|suppose|assum\w+|case|try|take|at|with|choose|set")
_FINDING = re.compile(r"(zero|vanish|minim|maxim|optim|fastest)\w* (is )?(at|when)")  # no supposing
_CONDITIONAL = re.compile(
    r"(?i)\b(if|when\w*|for|unless|suppos\w+|assum\w+|case|at|with|while|else|otherwise|valid"
    r"|provided|only|diverg\w+|oscillat\w+|monoton\w+|overshoot\w*|grow\w*|blow\w*|unstable)\b"
)
# Words beside a formula that may carry it on, as in "the slope of f(x) = …", or deny it.
_CUTTING = re.compile(r"of|over|times|plus|minus|twice|half|squared|divided|multiplied|sum|product")
_DENYING = re.compile(
    r"(?i)n't\b|\b(not|never|wrong|false|would|naive\w*|mistake|rather|instead)\b"
)
_UP_TO_A_CONSTANT = re.compile(r"(?i)const|\b(?-i:C)\b|up to|ignor|drop|omit|discard|neglect")


def _slack(step: Step) -> tuple[float, float] | None:
    """By what share, and what amount, the sides of an equation with rounded numbers may differ."""
    decimals = [value for value in tree.numbers(*step.sides) if isinstance(value, float)]
    if not decimals:
        return (0.1, 1e-7) if step.relation == "≈" else None
    places = max(len(f"{value:.9f}".rstrip("0").partition(".")[2]) for value in decimals)
    last_digit = 10.0**-places
    is_one_number = any(isinstance(side, tree.Number) and side.value for side in step.sides)
    amount = 0.5 * last_digit if is_one_number else min(last_digit, 0.0015)
    return 0.1 if step.relation == "≈" else 0.015, amount


@dataclass(eq=False)
class Claim:
    statement: Statement
    sentence: str  # its line, after any lines of prose just above it
    readings: list[Node] = field(default_factory=list)  # the usual one first
    above: list[Node] = field(default_factory=list)  # the sides that it may carry on from
    trouble: str = ""  # why it has no reading

    @property
    def line(self) -> int:
        return self.statement.line

    @property
    def sides(self) -> tuple[Node, ...]:
        usual = self.readings[:1]
        return usual[0].sides if usual and isinstance(usual[0], Chain) else tuple(usual)

    @property
    def is_equation(self) -> bool:
        return all(token.text in "=≈∝" for token in self.statement.relations)

    @property
    def is_supposed(self) -> bool:
        if self.is_equation:
            words = " ".join(token.text for token in self.statement.before[-5:])
            return bool(_SUPPOSING.fullmatch(self.statement.lead) and not _FINDING.search(words))
        return bool(_CONDITIONAL.search(self.sentence))

    @property
    def is_in_doubt(self) -> bool:
        """Whether its words may make it mean something else than its formula does."""
        statement = self.statement
        is_cut = _CUTTING.fullmatch(statement.lead) or _CUTTING.fullmatch(statement.trail)
        adds_to_a_word = statement.lead and statement.tokens[0].text == "+"
        return bool(is_cut or adds_to_a_word or self.is_supposed or _DENYING.search(self.sentence))

    @property
    def names_a_word(self) -> bool:
        """Whether its left side is one word, as in "wt_j = …", which we take for a product."""
        match self.sides:
            case (tree.Operation("*", Symbol(), Symbol()), *_):
                return self.statement.tokens[0].start == self.statement.tokens[1].start
        return False

    def read(self, text: str, vocabulary: Vocabulary) -> None:
        """Find its readings, or else its trouble."""
        tokens = self.statement.tokens
        if tokens[0].kind == "RELATION":
            tokens = [tokens[0].becoming("NAME", ABOVE.name), *tokens]
        if tokens[0].text in "-*·" and text[tokens[0].end :].startswith(" "):  # perhaps a bullet
            with suppress(Unreadable):
                self.readings += grammar.parse(tokens[1:], text, vocabulary).items[:1]
        try:
            self.readings += [each.items[0] for each in grammar.readings(tokens, text, vocabulary)]
        except Unreadable as error:
            self.trouble = str(error)

    def links(self) -> Iterator[list[Step]]:
        """For each link of its chain (a = b = c has two), the ways in which that may be meant."""
        chains = [reading for reading in self.readings if isinstance(reading, Chain)]
        chains = [chain for chain in chains if chain.relations == chains[0].relations]
        for readings in zip(*map(steps, chains), strict=True):
            ways: list[Step] = []
            for step in self._carried_on(readings):
                ways += self._loosely(step)
            if ways:
                yield ways

    def _carried_on(self, readings: tuple[Step, ...]) -> list[Step]:
        """The readings of a link. If it has no left side, each side above it may be that."""
        if readings[0].left != ABOVE:
            return list(readings)
        return [step._replace(left=left) for left in self.above for step in readings]

    def _loosely(self, step: Step) -> Iterator[Step]:
        """A step with the slack that its decimals or its ≈ allow, or up to a constant."""
        sides: tuple[Node, ...] = step.sides
        if step.relation == "∝":
            sides = tuple(tree.Call("log", (side,)) for side in sides)
        else:
            yield step._replace(slack=_slack(step)) if self.is_equation else step
        if step.relation == "∝" or (self.is_equation and _UP_TO_A_CONSTANT.search(self.sentence)):
            left, right = (tree.Derivative(side, WEIGHTS) for side in sides)
            yield Step(left, "=", right)


def _just_above(earlier: list[Claim], line: int) -> list[Claim]:
    """The claims since the start of the last line above that has more than a symbol in prose."""
    solid = (each for each in earlier if each.statement.relations or not each.statement.lead)
    start = max((each.line for each in solid if each.line < line), default=0)
    return [each for each in earlier if each.line >= start]


def _sides_above(earlier: list[Claim], line: int) -> list[Node]:
    """What "= …" on this line may carry on from: the last side of each formula just above."""
    recent = _just_above(earlier, line)
    if any(each.statement.relations and not each.readings for each in recent):
        return []  # it may be the one that we could not read
    # The likeliest are those on the same line, and then those that are equations.
    recent.sort(key=lambda each: (each.line != line, not each.statement.relations))
    readings = (reading for each in recent for reading in each.readings)
    return [reading.sides[-1] if isinstance(reading, Chain) else reading for reading in readings]


def claims(text: str, vocabulary: Vocabulary) -> list[Claim]:
    """Each statement of some working that has a relation in it, read if it can be."""
    text, found = statements(text, vocabulary.forms)
    lines, earlier = text.split("\n"), list[Claim]()
    for statement in found:
        if [token.text for token in statement.tokens] == ["=", "…"]:  # steps that are left out
            continue
        start = min(earlier[-1].line if earlier else 0, statement.line - 1)
        claim = Claim(statement, sentence=" ".join(lines[start : statement.line]))
        if statement.tokens[0].kind == "RELATION" and not statement.lead:
            claim.above = _sides_above(earlier, statement.line)
        claim.read(text, vocabulary)
        earlier.append(claim)
    return [claim for claim in earlier if claim.statement.is_claim]
