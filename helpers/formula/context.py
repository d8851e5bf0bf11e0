"""Settling the tokens whose part depends on their neighbours: braces, bars, commas and letters."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from helpers.formula.tokens import Token, closers, outermost
from helpers.formula.tree import Symbol
from helpers.formula.vocabulary import EXPECTATIONS, Vocabulary

_EDGE = Token("", "", -1, -1)
_BREAKS = "\n", "\\\\", "$", "gap"
_PUNCTUATION = *_BREAKS, ",", ".", "if", "else"
_JOINING = "RELATION", "TIMES", "⇔", "⇒", "and", "or"


@dataclass
class Doubts:
    """The places where people differ over what a formula means. Each kind has a name."""

    unusual: tuple[str, ...] = ()  # the kinds to settle the less usual way
    met: list[str] = field(default_factory=list)

    def other_way(self, kind: str) -> bool:
        if kind not in self.met:
            self.met.append(kind)
        return kind in self.unusual


def _neighbours(tokens: list[Token]) -> Iterator[tuple[Token, Token, Token]]:
    """Each token, between the one before it and the one after."""
    return zip([_EDGE, *tokens], tokens, [*tokens[1:], _EDGE], strict=False)


def _braces(tokens: list[Token], doubts: Doubts) -> list[Token]:
    """TeX's braces are not seen, so -{a + 1} is -a + 1. Those of a script or \\frac stay."""
    ends, unseen, denominators = closers(tokens), set(), set()
    for at, (before, token, _) in enumerate(_neighbours(tokens)):
        if before.kind == "frac":
            denominators.add(ends.get(at, at) + 1)
        is_argument = before.text in ("_", "^", "frac", "sqrt", "mean") or at in denominators
        if token.kind != "{" or at not in ends or is_argument:
            continue
        inside = tokens[at + 1 : ends[at]]
        outer = [inside[place].kind for place in outermost(inside)]
        kinds, factors = set(outer), len(outer) - 2 * (outer.count("_") + outer.count("^"))
        is_raised = any(token.kind == "^" for token in tokens[ends[at] + 1 : ends[at] + 2])
        if kinds & {",", "RELATION", "if"}:  # max{a, b}
            seen = True
        elif "SIGN" in kinds:
            seen = doubts.other_way("braces")
        else:  # \exp{w x}, and {x^2}^3
            seen = (before.kind == "FUNCTION" and factors > 1) or ("^" in kinds and is_raised)
        if not seen:
            unseen |= {at, ends[at]}
    brackets = {"{": "(", "}": ")"}
    kept = (token for at, token in enumerate(tokens) if at not in unseen)
    return [token._replace(kind=brackets.get(token.kind, token.kind)) for token in kept]


def _within_brackets(tokens: list[Token], bracket: str = "") -> Iterator[Token]:
    """Bars that pair up are absolute values, and a lone one is "given". In cases, & is "if"."""
    ends, places = closers(tokens), list(outermost(tokens))
    bars = [at for at in places if tokens[at].kind in ("|", "‖")]
    has_rows = bracket != "(" or any(tokens[at].kind == "if" for at in places)
    for at in places:
        token = tokens[at]
        if at in ends:
            yield token._replace(kind="(")
            yield from _within_brackets(tokens[at + 1 : ends[at]], token.kind)
            yield tokens[ends[at]]
        elif bars == [at] and token.kind == "|":
            yield token.becoming(",", "|")
        elif at in bars[::2]:
            yield token.becoming("FUNCTION", "abs" if token.kind == "|" else "norm")
            yield token.becoming("(")
        elif at in bars:
            yield token.becoming(")")
        elif token.kind == "&":
            yield from [token.becoming("if")] if bracket == "cases" else []
        elif has_rows or token.kind not in _BREAKS:
            yield token


def _mark(before: Token, run: list[Token], after: Token, last_mark: str) -> str:
    """What a run of commas, line ends, "if" and "else" comes to between two other tokens."""
    kinds = {token.kind for token in run}
    if before.kind in ("", "(") or after.kind in ("", ")"):
        return "if" if "if" in kinds and after.kind not in ("", ")") else ""
    if "else" in kinds:  # "… if c, else 0" has a case before it, and "0 otherwise" has not
        return "else" if last_mark == "if" and run[0].kind != "if" else ","
    if "if" in kinds:
        return "if"
    runs_on = before.kind in (*_JOINING, "SIGN") or after.kind in _JOINING or after.text == "+"
    return "" if runs_on else ","


def _punctuation(tokens: list[Token]) -> Iterator[Token]:
    """Each run of punctuation as one token, or as none where a formula runs on."""
    before, run, last_mark = _EDGE, [], ""
    for token in [*tokens, _EDGE]:
        if token.kind in _PUNCTUATION:
            run.append(token)
            continue
        if run and (mark := _mark(before, run, token, last_mark)):
            yield run[0]._replace(kind=(last_mark := mark))
        if token != _EDGE:
            yield token
        before, run = token, []


def _differentials(tokens: list[Token], vocabulary: Vocabulary) -> Iterator[Token]:
    """The d of dL/dw is a ∂, and the slash before a ∂ is no division."""
    is_below = (
        token.text == "d" and before.text in ("/", "{") for before, token, _ in _neighbours(tokens)
    )
    partials = {"∂", "d"} if any(is_below) and "d" not in vocabulary.forms else {"∂"}
    for _, token, after in _neighbours(tokens):
        if token.text == "/" and after.text in partials:
            yield token.becoming("by")
        else:
            yield token.becoming("∂") if token.text in partials else token


def _is_subscript(name: Token, token: Token, after: Token, vocabulary: Vocabulary) -> bool:
    """Whether what is typed straight after a letter is its subscript: x2, xi, or x* - 1."""
    if token.text == "*" and after.text == "-":
        return bool(vocabulary.find(Symbol(name.text, (Symbol("*"),))))
    if token.text == "*":  # that multiplies nothing
        return after.kind not in ("NAME", "NUMBER", "FUNCTION", "BIG", "(", "frac", "∂", "∇")
    indices = vocabulary.slots(name.text)
    if indices and name.text not in vocabulary.indices:
        indices |= vocabulary.indices
    return token.text.isdigit() or (token.text in indices and after.kind != "_")


def _indices(tokens: list[Token], vocabulary: Vocabulary) -> Iterator[Token]:
    """Signs that are indices, as in x_* and c[w, :], and subscripts that have no _."""
    outer = set(outermost(tokens))
    for at, (before, token, after) in enumerate(_neighbours(tokens)):
        is_alone = before.kind in ("(", ",") and after.kind in (")", ",")
        is_attached = before.kind == "NAME" and before.end >= token.start
        is_attached = is_attached and tokens[at - 2].kind not in ("_", "^", "frac")
        if token.text in (":", "·", "*") and (is_alone or before.kind in ("_", "^")):
            yield token._replace(kind="NAME")
        elif is_attached and _is_subscript(before, token, after, vocabulary):
            yield token.becoming("_")
            yield token._replace(kind="NAME") if token.text == "*" else token
        elif token.kind == ":" and at in outer:  # w: 1/3, but not the slice x[1:T]
            yield token.becoming("RELATION", "=")
        else:
            yield token


def _long_subscripts(tokens: list[Token], doubts: Doubts) -> list[Token]:
    """eps_n-1, typed with no spaces, may be meant as eps_{n-1}."""
    tokens = list(tokens)
    for at in reversed(range(len(tokens) - 3)):
        mark, index, sign, shift, *rest = tokens[at : at + 5]
        is_shift = shift.text in tuple("12ijk") and not (rest and rest[0].kind in ("_", "^"))
        is_tight = index.end == sign.start and sign.end == shift.start
        fits = (mark.kind, index.kind, sign.kind) == ("_", "NAME", "SIGN")
        if fits and is_shift and is_tight and doubts.other_way("subscript"):
            tokens[at + 1 : at + 4] = mark.becoming("("), index, sign, shift, mark.becoming(")")
    return tokens


def _intervals(tokens: list[Token], text: str) -> list[Token]:
    """η ∈ (a, b] is η > a and η ≤ b."""
    ends = closers(tokens)
    for at in reversed(list(outermost(tokens))[1:]):
        if tokens[at].text != "∈" or at + 1 not in ends:
            continue
        name, opening, closing = tokens[at - 1], tokens[at + 1], tokens[ends[at + 1]]
        inside = tokens[at + 2 : ends[at + 1]]
        commas = [place for place in outermost(inside) if inside[place].kind == ","]
        above = {"(": ">", "[": "≥"}.get(text[opening.start])
        below = {")": "<", "]": "≤"}.get(text[closing.start])
        if above and below and len(commas) == 1 and name.kind == "NAME":
            low = [opening.becoming("RELATION", above), *inside[: commas[0]]]
            high = [closing.becoming("RELATION", below), *inside[commas[0] + 1 :]]
            rest = tokens[ends[at + 1] + 1 :]
            tokens = [*tokens[:at], *low, name.becoming("and"), name, *high, *rest]
    return tokens


def _takes(name: str, inside: list[Token], vocabulary: Vocabulary, has_scripts: bool) -> bool:
    """Whether a letter takes the bracket after it, as in f(x) and x[i], but not in p(1 - p)."""
    is_list = all(
        inside[at].kind not in ("SIGN", "TIMES", "BIG", "frac") for at in outermost(inside)
    )
    if name.rstrip("'") in vocabulary.functions:  # but p_it (1 - p_it) is a product
        return is_list or not has_scripts or name in EXPECTATIONS
    if name not in vocabulary.forms or name in "JLRZ":  # g(w), and R(w) for R
        return is_list
    if has_scripts or not vocabulary.slots(name) or not inside:
        return False
    first = inside[0].text
    is_index = first in vocabulary.indices or (first.islower() and first not in vocabulary.forms)
    is_index = is_index and inside[0].kind == "NAME"
    return is_index or (len(inside) == 1 and first.isdigit()) or not vocabulary.find(Symbol(name))


def _calls(tokens: list[Token], vocabulary: Vocabulary, text: str) -> Iterator[Token]:
    """Mark the letters that take a bracket, and sum(…) written as a call, which ends there."""
    ends = closers(tokens)
    for at, (before, token, _) in enumerate(_neighbours(tokens)):
        bracket = at + 1
        while bracket < len(tokens) and tokens[bracket].kind in ("_", "^"):
            bracket = ends.get(bracket + 1, bracket + 1) + 1
        inside, has_scripts = tokens[bracket + 1 : ends.get(bracket)], bracket > at + 1
        if bracket not in ends or before.kind in ("_", "^"):
            yield token
        elif token.kind == "NAME" and _takes(token.text, inside, vocabulary, has_scripts):
            has_bar = any(inside[place].text == "|" for place in outermost(inside))
            yield token._replace(kind="GIVEN" if has_bar else "CALLED")
        elif token.kind == "BIG" and not has_scripts:
            is_call = text[token.start].isascii() and text[token.start : token.end + 1].lower() in (
                "sum(",
                "prod(",
            )
            yield token._replace(kind="FUNCTION") if is_call or token.text == "mean" else token
        else:
            yield token


def settled(tokens: list[Token], text: str, vocabulary: Vocabulary, doubts: Doubts) -> list[Token]:
    """The tokens of one formula, or of a list of them, as the grammar takes them."""
    tokens = list(_within_brackets(_braces(tokens, doubts)))
    tokens = list(_indices(list(_differentials(tokens, vocabulary)), vocabulary))
    tokens = list(_punctuation(tokens))
    tokens = _intervals(_long_subscripts(tokens, doubts), text)
    return list(_calls(tokens, vocabulary, text))
