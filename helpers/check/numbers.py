"""Reading an answer that is a number, or arithmetic on numbers."""

import cmath
import math
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any

from helpers.check.verdicts import is_hedged, without_bold, without_remark
from helpers.formula import grammar, tree
from helpers.formula.scope import Scope
from helpers.formula.tokens import Token, outermost, tokenize
from helpers.formula.tree import Node, Unreadable

_MONTH = r"(jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
_SPOILT = re.compile(  # by a spreadsheet
    rf"(?i)#[\w/]+[?!]?|err:\d+|\d{{4}}-\d\d?-\d\d?([ T].*)?|\d\d?([./-])\d\d?\2(19|20)?\d\d( .*)?"
    rf"|\d\d?\.?[ -]?{_MONTH}([ -]\d+)?|{_MONTH}[ -]\d+(, \d+)?|\d\d?:\d\d(:\d\d)?"
)
_GROUPED = re.compile(
    r"(?<![\d.,])[1-9]\d{0,2}([,' \xa0\u202f\u2009’]|\\,|\{,\})\d{3}(\1\d{3})*(?![\d,]|[eE][-+\d])"
)
_SPELLINGS = {
    r"[−–‑]": "-",
    r"(?i)\b(minus|negative) ": "-",
    r"(?i) ?(\\?%|per ?cent\b)": "/100",
    r"(?i)^(\W*)(≈|~|\\approx|about|approx(imately|\.)?|roughly|exactly)|^=": r"\1",
    r"""(?i)\b(np\.)?(array|tensor|float\d*|int\d*)\(['"]?|['"](?=\))""": lambda m: (
        "(" * ("(" in m[0])
    ),
    r"(?<=\d) ?x ?(?=\d)": "*",  # 3x16
    r"(?<=\d) e(?=[-+]?\d)": "e",  # 3.91 e9
    r"(?<=\d)j\b": "i",
}


def _spellings(text: str) -> Iterator[str]:
    """The usual way to take the separators in some numbers, and then each other way."""
    for pattern, plain in _SPELLINGS.items():
        text = re.sub(pattern, plain, text)  # type: ignore[call-overload]
    text = without_remark(without_bold(text), units=True)
    if re.search(r"(?i)(\d|inf|∞)\s+\(", text):
        raise Unreadable("a bracket stands after a number; give one number, or put a * between")

    def decimal(text: str) -> str:  # 0,46 and 0.333…
        text = re.sub(r"(?<=\d)(,|\{,\})(?=\d)", ".", text)
        return re.sub(r"(?<=\d)(…|\.\.\.|\\l?dots)", "", text)

    grouped = _GROUPED.sub(lambda found: re.sub(r"\D", "", found[0]), text)
    yield decimal(grouped)
    yield decimal(text)  # 56,736 may have decimals
    yield decimal(re.sub(r"(?<=[1-9])\.(?=\d{3}\b)", "", text))  # and 42.522 may have none
    yield decimal(re.sub(r"(\d)(?=…|\.\.\.|\\l?dots)", r"\1" * 9, grouped))  # 0.555… goes on


def _is_label(tokens: list[Token], text: str) -> bool:
    """Whether a side only names the result, as "w1", "test MSE" and "log P(a | b)" do."""
    typed = text[tokens[0].start : tokens[-1].end]
    outer = [tokens[at] for at in outermost(tokens)]
    has_name = any(token.kind in ("NAME", "WORD") and token.text != "∞" for token in outer)
    has_arithmetic = re.search(
        r"(?<![a-z]{2})-|-(?![a-z]{2})|[+/!<>]|\*.|\^\{?\d|²|^\W*\d|exp|sqrt|frac",
        re.sub(r"(?<=\w)\(.*\)|\^\{?\*\}?", "", typed),
    )
    has_relation = any(token.kind == "RELATION" and token.text != "∈" for token in outer)
    return has_name and not (
        has_arithmetic or has_relation or is_hedged(re.sub(r"(?i)least|most", "", typed))
    )


def _sides(text: str, scope: Scope, rivals: Collection[str]) -> list[Node]:
    """The sides of a chain of equal numbers. Names before them are left out."""
    tokens, sides = tokenize(text), list[Node]()
    cuts = [at for at in outermost(tokens) if tokens[at].text in ("=", "≈", ":", "is")]
    for start, end in zip([-1, *cuts], [*cuts, len(tokens)], strict=True):
        piece = [token for token in tokens[start + 1 : end] if token.kind != "$"]
        is_first = piece and not sides and end < len(tokens)
        letters = {token.text for token in piece if token.kind in ("NAME", "WORD")}
        if is_first and _is_label(piece, text) and not letters <= scope.meanings.keys():
            name = "".join(token.text for token in piece if token.kind in ("NAME", "NUMBER"))
            if name in rivals:
                raise Unreadable(f"“{name}” is not what this row asks for")
            continue
        if end < len(tokens) and tokens[end].text == ":":
            raise Unreadable("a “:” stands after a number; write a ratio with /")
        side, *more = next(grammar.readings(piece, text, scope.vocabulary)).items
        if more or any(isinstance(n, tree.Chain | tree.Logic | tree.When) for n in tree.walk(side)):
            raise Unreadable("it is a comparison or a list; give one number")
        sides.append(side)
    if left_in := sorted(tree.names(sides[-1]) - {"∞", "e", "π", *scope.meanings.keys() & {"i"}}):
        raise Unreadable(f"“{left_in[0]}” is a letter, and this row asks for a number")
    return sides


def readings(text: str, scope: Scope, rivals: Collection[str]) -> Iterator[list[Node]]:
    """The sides of the answer in its usual reading, and then in each other."""
    if _SPOILT.fullmatch(text.strip()):
        raise spoilt(text)
    usual, *others = dict.fromkeys(_spellings(text))
    yield _sides(usual, scope, rivals)
    for spelling in others:
        with suppress(Unreadable):
            yield _sides(spelling, scope, rivals)


def spoilt(text: str) -> Unreadable:
    return Unreadable(
        f"“{text.strip()}” looks like a date or an error that a spreadsheet made of your answer; "
        "type an apostrophe first, as in '1/3, or format the column as text"
    )


def rounds_to(value: Any, truth: Any, digits: int) -> bool:
    """Whether both round alike, or are within half a unit of the last digit. A count is exact."""
    if isinstance(truth, int) or not truth or not cmath.isfinite(truth):
        return bool(value == truth or cmath.isclose(value, truth, rel_tol=1e-14, abs_tol=1e-14))
    place = digits - 1 - math.floor(math.log10(abs(truth)))

    def close(ours: float, theirs: float) -> bool:
        rounded = (float(f"{x:.{digits - 1}e}") for x in (ours, theirs))
        return abs(ours - theirs) <= 10.0**-place / 2 * (1 + 1e-9) or len(set(rounded)) == 1

    return close(truth.real, value.real) and close(truth.imag, value.imag)
