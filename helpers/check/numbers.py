"""Reading and judging an answer that is a number, or arithmetic on numbers."""

import cmath
import math
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from unicodedata import normalize

from helpers.check.remarks import is_hedged, without_bold, without_remark
from helpers.check.verdicts import Mark, spoilt
from helpers.formula import grammar, tree
from helpers.formula.errors import Unreadable
from helpers.formula.evaluation import Scope
from helpers.formula.printing import tex
from helpers.formula.tokens import Token, outermost, tokenize
from helpers.formula.tree import Node

Mistakes = Mapping[str, Callable[[Any], Any]]  # a hint, and what the mistake does to the value
_DAYS_OF_OUR_TIME = range(45_000, 50_000)  # as a spreadsheet numbers them
_GROUPED = re.compile(  # 42,522 and 42 522, but not 0,463 or 7,804e-4
    r"(?<![\d.,]) [1-9]\d{0,2} ([,'’\s]|\\,|\{,\}) \d{3} (\1\d{3})* (?![\d,]|[eE][-+\d])",
    re.VERBOSE,
)
_SPELLINGS = {
    r"[−–‑]|\b(minus|negative) ": "-",
    r" ?(\\?%|per ?cent\b)": "/100",
    r"^(\$?)('|=|≈|~|\\approx|about|approx(imately|\.)?|roughly|exactly)": r"\1",
    r"""\b(np\.)?(array|tensor|float\d*|int\d*)\(['"]?([^'"()]*)['"]?\)""": r"(\3)",
    r"(?<=\d) ?x ?(?=\d)": "*",  # 3x16
    r"(?<=\d) e(?=[-+]?\d)": "e",  # 3.91 e9
    r"(?<=\d)j\b": "i",  # as Python writes it
}
_DOTS = r"(…|\.\.\.|\\l?dots)"
_PART_OF_A_NAME = re.compile(
    r"""(?<=\w) \(.*\)                  # P(a | b)
      | \^? \{? \* \}? $                # λ^*
      | (?<=[a-z]{2}) - (?=[a-z]{2})    # log-likelihood""",
    re.VERBOSE,
)
_ARITHMETIC = re.compile(
    r"""[-+*/·!<>≠≤≥²] | \^\{?\d | ^\W*\d | exp | sqrt | frac | \\[lgn]e
      | (log|ln) (?! [ -]? ([Pp]\b|[Pp]_|lik|prob|loss) )  # but "log P" is a name""",
    re.VERBOSE,
)


def _spellings(text: str) -> Iterator[str]:
    """The usual way to take the separators in some numbers, and then each other way."""
    for pattern, plain in _SPELLINGS.items():
        text = re.sub(pattern, plain, text.strip(), flags=re.IGNORECASE)
    text = without_remark(without_bold(text), units=True)
    if re.search(r"(?i)(\d|inf|∞)\s+\(", text):
        raise Unreadable("a bracket stands after a number; give one number, or put a * between")
    grouped = _GROUPED.sub(lambda found: re.sub(r"\D", "", found[0]), text)
    with_points = re.sub(r"(?<=[1-9])\.(?=\d{3}\b)", "", text)  # 42.522 may be whole
    recurring = re.sub(rf"(\d)(?={_DOTS})", r"\1" * 9, grouped)  # 0.555… may go on
    for way in grouped, text, with_points, recurring:  # any comma that is left is a decimal one
        yield re.sub(rf"(?<=\d){_DOTS}", "", re.sub(r"(?<=\d)(,|\{,\})(?=\d)", ".", way))


def _is_label(typed: str) -> bool:
    """Whether a side only names the result, as "w1", "test MSE" and "log P(a | b)" do."""
    name = _PART_OF_A_NAME.sub("", typed)
    return not _ARITHMETIC.search(name) and not is_hedged(re.sub("least|most", "", name))


def _require_no_rival(label: str, rivals: Collection[str]) -> None:
    plain = re.sub(r"[_{}]", "", normalize("NFKC", label)).lower()  # w_{1} and w₁ are w1
    words = re.findall(r"log|ln|\w+", plain)
    if any(rival.lower() in words for rival in rivals):
        raise Unreadable(f"“{label}” is not what this row asks for")


def _pieces(text: str) -> Iterator[tuple[list[Token], str]]:
    """The tokens of each side of a chain, and the sign that follows them."""
    tokens, start = [token for token in tokenize(text) if token.kind != "$"], 0
    for at in outermost(tokens):
        if tokens[at].text in ("=", "≈", ":", "is"):
            yield tokens[start:at], tokens[at].text
            start = at + 1
    yield tokens[start:], ""


def _side(tokens: list[Token], sign: str, text: str, scope: Scope) -> Node:
    side = grammar.parse(tokens, text, scope.vocabulary)
    is_claim = any(isinstance(node, tree.Chain | tree.Logic) for node in tree.walk(side))
    if is_claim or len(side.items) > 1 or sign == ":":
        raise Unreadable("it is a comparison, a list or a ratio; give one number")
    return side


def _sides(text: str, scope: Scope, rivals: Collection[str]) -> list[Node]:
    """The sides of a chain of equal numbers. Labels before them are left out."""
    pieces = list(_pieces(text))
    while len(pieces) > 1:
        tokens, _ = pieces[0]
        letters = {token.text for token in tokens if token.kind in ("NAME", "WORD")}
        if letters <= scope.meanings.keys():  # it has a value
            break
        if not _is_label(label := text[tokens[0].start : tokens[-1].end]):
            break
        _require_no_rival(label, rivals)
        del pieces[0]
    sides = [_side(tokens, sign, text, scope) for tokens, sign in pieces]
    allowed = {"∞", "i"} & scope.meanings.keys()  # i is there if the answer is complex
    if letters := tree.names(sides[-1]) - allowed:
        raise Unreadable(f"“{min(letters)}” is a letter, and this row asks for a number")
    return sides


def _readings(text: str, scope: Scope, rivals: Collection[str]) -> Iterator[list[Node]]:
    """The sides of the answer in its usual reading, and then in each other."""
    usual, *others = dict.fromkeys(_spellings(text))
    yield _sides(usual, scope, rivals)
    for spelling in others:
        with suppress(Unreadable):
            yield _sides(spelling, scope, rivals)


def _rounds_to(value: Any, truth: Any, digits: int) -> bool:
    """Whether both round alike, or are within half a unit of the last digit. A count is exact."""
    if isinstance(truth, int) or not truth or not cmath.isfinite(truth):
        return bool(value == truth or cmath.isclose(value, truth, rel_tol=1e-14, abs_tol=1e-14))
    unit = 10.0 ** (math.floor(math.log10(abs(truth))) + 1 - digits)

    def close(ours: float, theirs: float) -> bool:
        round_alike = f"{ours:.{digits}g}" == f"{theirs:.{digits}g}"
        return round_alike or abs(ours - theirs) <= unit / 2 * (1 + 1e-9)

    return close(truth.real, value.real) and close(truth.imag, value.imag)


@dataclass
class Question:
    """What an `asks.Number` accepts, by the remark on each, and how it may be missed."""

    accepted: Mapping[str, Any]
    digits: int
    mistakes: Mistakes
    rivals: Collection[str]

    def is_right(self, value: Any, digits: int = 0) -> bool:
        truths = self.accepted.values()
        return any(_rounds_to(value, truth, digits or self.digits) for truth in truths)

    def _mistake(self, value: Any) -> str:
        """The hint for the usual mistake that gives a wrong value. Of several, the nearest."""
        distances = {}
        for hint, slip in {**self.mistakes, "Check the sign.": lambda x: -x}.items():
            results = [slip(truth) for truth in self.accepted.values()]
            if any(_rounds_to(value, result, self.digits) for result in results):
                distances[hint] = abs(results[0] - value)
        return min(distances, key=distances.__getitem__, default="")

    def _too_few_digits(self, value: Any) -> str:
        """A hint for a value that is right as far as it goes, as 0.3 is for 0.333."""
        for fewer in range(1, self.digits):
            is_short = not value.imag and float(f"{value.real:.{fewer}g}") == value
            if is_short and self.is_right(value, fewer):
                return f"Give it to {self.digits} significant digits."
        return ""

    def _missed(self, value: Any, reading: str) -> Mark:
        """The mark for another value than ours. It may only have been typed badly."""
        size = abs(next(iter(self.accepted.values())))
        if 0 < size < 1 and self.is_right(value / 100):
            return Mark("unreadable", "If this is a percentage, put a % after it.", reading)
        if 0 < size < 32 and isinstance(value, int) and value in _DAYS_OF_OUR_TIME:
            return spoilt(str(value))
        mistake = self._mistake(value) or self._too_few_digits(value)
        return Mark("wrong", mistake or "That is not the value.", reading, mistake=mistake)

    def _mark(self, sides: list[Node], scope: Scope) -> Mark:
        values = [value for side in sides for value in scope.values(side)]  # ± gives two
        right, reading = list(map(self.is_right, values)), " = ".join(map(tex, sides))
        for remark, truth in self.accepted.items():
            if all(right) and _rounds_to(values[-1], truth, self.digits):
                return Mark("right", remark, reading)
        if any(right) or len(values) > len(sides):
            return Mark("unreadable", "This gives numbers that differ. Give one.", reading)
        return self._missed(values[-1], reading)

    def marks(self, text: str, given: dict[str, float]) -> Iterator[Mark]:
        """The mark of each reading of an answer."""
        is_complex = any(value.imag for value in self.accepted.values())
        scope = Scope.of(given | ({"i": 1j} if is_complex else {}))
        return (self._mark(sides, scope) for sides in _readings(text, scope, self.rivals))
