"""The kinds of thing that a part can ask for, and how each judges a typed answer.

A notation module's `asked(values)` takes each part's values from `answers.json`, and returns each
part's asks, with its main result first.
"""

import math
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

from helpers.check import notation
from helpers.check.grammar import Node, bare, letter, walk
from helpers.check.printing import plain, shown, tex
from helpers.check.scope import Scope, Unbound, Undefined, agree, instances
from helpers.check.spelling import Unreadable

_GROUPED = re.compile(r"(?<![\d.])[1-9]\d{0,2}(?:(?:[,' \xa0\u202f]|\\,|\{,\})\d{3})+(?!\d)")
_FACTORS = {"-1": "Check the signs.", "2": "Is a ½ lost?", "1/2": "Is a 2 lost?"}

Mistakes = Mapping[str, Callable[[Any], Any]]  # a hint, and what the mistake does to the value
_USUAL: Mistakes = {"Check the sign.": lambda x: -x, "Is it a percentage?": lambda x: 100 * x}
LOGARITHMS: Mistakes = {
    "Use natural logarithms, not base 2.": lambda x: x / math.log(2),
    "Use natural logarithms, not base 10.": lambda x: x / math.log(10),
}


class Mark(NamedTuple):
    verdict: str  # right, wrong, blank, unreadable or manual
    hint: str = ""
    reading: str = ""  # TeX
    lines: tuple[tuple[int, str], ...] = ()  # of working: its number, and holds, false or unread


class Problem(NamedTuple):
    """What the letters of a part mean, and the values that its question gives some of them."""

    notation: notation.Notation
    given: dict[str, float]


def _right_side(text: str) -> str:
    """An answer without the "w =" or "U ≈" that people put first."""
    left = re.match(r"[^=≈<>]*(?:=|≈|\\approx)(?!=)", text)
    opened = left and sum(map(left[0].count, "({[")) > sum(map(left[0].count, ")}]"))
    if not left or opened or re.search(r"\bif\b|cases", left[0]):
        return text
    return _right_side(text[left.end() :].replace(left[0].strip("$ "), " "))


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
        return f"{self.about or self.name}, {self.form}"

    def judge(self, text: str, problem: Problem) -> Mark:
        return Mark("manual", "An answer in words needs a person to read it.")


@dataclass
class Working(Words):
    """A derivation, of any number of lines."""


@dataclass
class Choice(Words):
    """One word, out of `options` if there are any. `right` maps each right word to a remark."""

    right: Mapping[str, str]
    options: Collection[str] = ()

    @property
    def form(self) -> str:
        return " or ".join(f"`{option}`" for option in self.options) or "as one word"

    def judge(self, text: str, problem: Problem) -> Mark:
        word = re.sub(r"(?i)^the (?=\S)| (model|layer)\.?$", "", text).strip('"“”').casefold()
        for right, remark in self.right.items():
            if right.casefold() in (word, word.removesuffix(".")):
                return Mark("right", remark)
        listed = word.removesuffix(".") in map(str.casefold, self.options)
        if listed or not (self.options or " " in word):
            return Mark("wrong", "It is another one.")
        return super().judge(text, problem)


@dataclass
class Number(Words):
    """A number, or arithmetic on the question's values. A whole one must be exact.

    `right` is the value, or maps a remark to each of several.
    """

    right: Any
    digits: int = 3
    mistakes: Mistakes = field(default_factory=dict)

    @property
    def accepted(self) -> Mapping[str, Any]:
        right = self.right if isinstance(self.right, Mapping) else {"": self.right}
        return {remark: float(x) if x in ("inf", "-inf") else x for remark, x in right.items()}

    @property
    def form(self) -> str:
        exact = all(isinstance(value, int) for value in self.accepted.values())
        return "exactly" if exact else f"to {self.digits} significant digits"

    def judge(self, text: str, problem: Problem) -> Mark:
        text = _right_side(text).strip("$ ").removesuffix(".").replace("−", "-")
        text = re.sub(r"(?<=\d) ?x ?(?=\d)", "*", text)
        readings = [_GROUPED.sub(lambda grouped: re.sub(r"\D", "", grouped[0]), text)]
        if re.fullmatch(r"[-+]?\d+,\d+([eE][-+]?\d+)? ?%?", text):  # 56,736 may have decimals
            readings = [r for r in (*readings, text.replace(",", ".")) if "," not in r]
        marks = [self._judge(reading, problem) for reading in readings]
        return next((mark for mark in marks if mark.verdict == "right"), marks[0])

    def _judge(self, text: str, problem: Problem) -> Mark:
        scope = Scope.of({"i, j": 1j} | problem.given)
        values, reading = scope.values(node := scope.read(text)), tex(node)
        if any(isinstance(value, bool) for value in values):
            raise Unreadable("it is a comparison, and not a number")

        def matches(digits: int, mistake: Callable[[Any], Any] = lambda x: x) -> list[str]:
            """The remarks on the answers that the value is. With a ±, both values must be one."""
            truths = {remark: mistake(x) for remark, x in self.accepted.items()}
            found = [[r for r in truths if _rounds(v, text, truths[r], digits)] for v in values]
            return found[0] if all(found) else []

        if remarks := matches(self.digits):
            return Mark("right", " ".join(remarks), reading)
        if matches(1):
            return Mark("wrong", f"Give it to {self.digits} significant digits.", reading)
        hints = (hint for hint, slip in {**self.mistakes, **_USUAL}.items() if matches(2, slip))
        return Mark("wrong", next(hints, "That is not the value."), reading)


def _padding(literal: str) -> int:
    """The zeros that end a whole number, which may or may not be significant."""
    return len(literal) - len(literal.rstrip("0")) if literal.lstrip("-+").isdigit() else 0


def _rounds(value: Any, text: str, truth: Any, digits: int) -> bool:
    """Whether `value`, typed as `text`, is `truth` to the digits given: `digits` or more."""
    if isinstance(truth, int) or not 0 < abs(truth) < math.inf:
        return bool(value == truth)
    unit = 10.0 ** (math.floor(math.log10(abs(truth))) - digits + 1)
    if literal := re.fullmatch(r"([-+]?\d*\.?\d+(?:[eE][-+]?\d{1,3})?) ?\\?(%?)", text):
        last = int(Decimal(literal[1]).as_tuple().exponent) - 2 * len(literal[2])
        unit = min(unit, 10.0 ** min(last + _padding(literal[1]), 300))
    return bool(abs(value - truth) <= unit / 2 + 1e-9 * abs(truth))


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

    def judge(self, text: str, problem: Problem) -> Mark:
        node = _defined(text, instances(problem.notation)[0])
        # A symbol that the answer leaves out may have been replaced by the question's value.
        named = {part[1] for part in walk(node) if part[0] == "symbol"}
        given = {name: value for name, value in problem.given.items() if name not in named}
        scopes = instances(problem.notation, *given.items())
        first, *others = scopes[0].read(self.left)[1:]
        try:
            failure = self._failure(node, first, scopes)
        except Undefined as error:
            failure = f"It has no value on a small example: {error}."
        except _OtherSymbols:
            uses = ", ".join(map(plain, scopes[0].read(self.uses)[1:]))
            return Mark("wrong", f"Work it out further, until it uses only {uses}.", tex(node))
        if not failure or any(self._matches(node, other, scopes) for other in others):
            return Mark("right", "", tex(node))
        slips = self._slips(first, scopes[0])
        hints = (hint for hint, slip in slips if self._matches(node, slip, scopes))
        return Mark("wrong", f"{next(hints, '')} {failure}".strip(), tex(node))

    def _slips(self, left: Node, scope: Scope) -> Iterator[tuple[str, Node]]:
        yield from ((hint, scope.read(slip)) for hint, slip in self.mistakes.items())
        yield from ((hint, ("times", scope.read(k), left)) for k, hint in _FACTORS.items())
        for symbol in filter(letter, scope.read(self.uses)[1:]):
            yield f"A factor of 1/{letter(symbol)} is lost.", ("times", symbol, left)
            yield f"A factor of {letter(symbol)} is lost.", ("divide", left, symbol)

    def _matches(self, answer: Node, left: Node, scopes: list[Scope]) -> bool:
        with suppress(Undefined, _OtherSymbols):
            # One entry rules out nearly every usual mistake, at a fraction of the cost.
            scope, truth = next(scopes[0].afresh().everywhere(lambda scope: scope(left)))
            _, found = next(scope.afresh().everywhere(lambda scope: _with_any_index(scope, answer)))
            return agree(found, truth) and not self._failure(answer, left, scopes)
        return False

    def _failure(self, answer: Node, left: Node, scopes: list[Scope]) -> str:
        """A small instance on which `answer` is not `left`, in words, or nothing."""
        uses, allowed = (scopes[0].read(s)[1:] for s in (self.uses, f"{self.uses}, {self.also}"))
        for instance in scopes:
            for scope, truth in instance.afresh().everywhere(lambda scope: scope(left)):
                trial = scope.afresh()
                results = list(trial.everywhere(lambda scope: _with_any_index(scope, answer)))
                _require(allowed, trial, answer, scope.read(self.left)[1])
                for where, found in results:
                    if not agree(found, truth):
                        values = f"yours is {shown([found])}, but should be {shown([truth])}"
                        return f"With {where.describe(uses)}, {values}."
        return ""


def _defined(text: str, scope: Scope) -> Node:
    """An answer, with the letters that it defines after a "where" written out."""
    unwrapped = re.sub(r"\\text\{\s*(where|with|and)\s*\}", r" \1 ", text)
    formula, *rest = re.split(r"\b(?:where|with)\b", unwrapped, maxsplit=1)
    definitions = scope.read(re.sub(r"\band\b", ",", rest[0]))[1:] if rest else ()
    own = {claim[1]: claim[-1] for claim in definitions if claim[0] == "compare"}

    def written_out(node: Any) -> Any:
        return own.get(node) or tuple(map(written_out, node)) if isinstance(node, tuple) else node

    return tuple(written_out(scope.read(_right_side(formula))))


class _OtherSymbols(Exception):
    """An answer uses a symbol that the question does not offer, such as its own left side."""


def _with_any_index(scope: Scope, answer: Node) -> Any:
    """The answer's value. It may call the left side's one index by another letter."""
    try:
        return scope(answer)
    except Unbound as free:
        if len(scope.indices) != 1 or scope.meanings.get(*scope.indices) != free.values:
            raise
        return scope.at(**dict.fromkeys([free.index], *scope.indices.values()))(answer)


def _require(allowed: tuple[Node, ...], trial: Scope, answer: Node, left: Node) -> None:
    """Of the left side's own symbol, only the entries listed may be used: ε₀, say, for εₙ."""
    offered, own = trial.afresh(), trial.afresh()
    for symbol in allowed:
        offered.values(symbol)
    own.values(bare(left))
    keys = {key for key, _ in offered.trace.used} | {"e", "π"}
    limited = {key for key, _ in own.trace.used if callable(trial.meanings[key])}
    others = [key for key, _ in trial.trace.used - offered.trace.used if key not in keys - limited]
    if others or any(node[0] == "derivative" for node in walk(answer)):
        raise _OtherSymbols
