"""Reading an answer that is a number, or arithmetic on numbers."""

import cmath
import math
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any
from unicodedata import normalize

from helpers.check.verdicts import is_hedged, without_bold, without_remark
from helpers.formula import grammar, tree
from helpers.formula.errors import Unreadable
from helpers.formula.scope import Scope
from helpers.formula.tokens import Token, outermost, tokenize
from helpers.formula.tree import Node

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


def _is_label(tokens: list[Token], text: str) -> bool:
    """Whether a side only names the result, as "w1", "test MSE" and "log P(a | b)" do."""
    typed = text[tokens[0].start : tokens[-1].end]
    name = re.sub(r"(?<=\w)\(.*\)|\^?\{?\*\}?$|(?<=[a-z]{2})-(?=[a-z]{2})", "", typed)
    has_arithmetic = re.search(r"[-+*/·!<>≠≤≥²]|\^\{?\d|^\W*\d|exp|sqrt|frac|\\[lgn]e", name)
    is_logarithm = re.search(r"(log|ln)(?![ -]?([Pp]\b|[Pp]_|lik|prob|loss))", name)
    return not (has_arithmetic or is_logarithm) and not is_hedged(re.sub("least|most", "", name))


def _pieces(text: str) -> Iterator[tuple[list[Token], str]]:
    """The tokens of each side of a chain, and the sign that follows them."""
    tokens, start = [token for token in tokenize(text) if token.kind != "$"], 0
    for at in outermost(tokens):
        if tokens[at].text in ("=", "≈", ":", "is"):
            yield tokens[start:at], tokens[at].text
            start = at + 1
    yield tokens[start:], ""


def _sides(text: str, scope: Scope, rivals: Collection[str]) -> list[Node]:
    """The sides of a chain of equal numbers. Labels before them are left out."""
    sides: list[Node] = []
    for tokens, sign in _pieces(text):
        letters = {token.text for token in tokens if token.kind in ("NAME", "WORD")}
        if sign and not sides and letters - scope.meanings.keys() and _is_label(tokens, text):
            label = text[tokens[0].start : tokens[-1].end]
            words = re.findall(
                r"log|ln|\w+", re.sub(r"[_{}]", "", normalize("NFKC", label)).lower()
            )
            if any(rival.lower() in words for rival in rivals):
                raise Unreadable(f"“{label}” is not what this row asks for")
            continue
        side = grammar.parse(tokens, text, scope.vocabulary)
        is_claim = any(isinstance(node, tree.Chain | tree.Logic) for node in tree.walk(side))
        if is_claim or len(side.items) > 1 or sign == ":":
            raise Unreadable("it is a comparison, a list or a ratio; give one number")
        sides.append(side)
    if letters := tree.names(sides[-1]) - {"∞"} - (scope.meanings.keys() & {"i"}):
        raise Unreadable(f"“{min(letters)}” is a letter, and this row asks for a number")
    return sides


def readings(text: str, scope: Scope, rivals: Collection[str]) -> Iterator[list[Node]]:
    """The sides of the answer in its usual reading, and then in each other."""
    usual, *others = dict.fromkeys(_spellings(text))
    yield _sides(usual, scope, rivals)
    for spelling in others:
        with suppress(Unreadable):
            yield _sides(spelling, scope, rivals)


def rounds_to(value: Any, truth: Any, digits: int) -> bool:
    """Whether both round alike, or are within half a unit of the last digit. A count is exact."""
    if isinstance(truth, int) or not truth or not cmath.isfinite(truth):
        return bool(value == truth or cmath.isclose(value, truth, rel_tol=1e-14, abs_tol=1e-14))
    unit = 10.0 ** (math.floor(math.log10(abs(truth))) + 1 - digits)

    def close(ours: float, theirs: float) -> bool:
        round_alike = f"{ours:.{digits}g}" == f"{theirs:.{digits}g}"
        return round_alike or abs(ours - theirs) <= unit / 2 * (1 + 1e-9)

    return close(truth.real, value.real) and close(truth.imag, value.imag)
