"""Settling the tokens whose part depends on their neighbours: braces, bars, commas and letters.

Square brackets already have the kinds "(" and ")".
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from helpers.formula.tokens import Token, closers, outer, outermost
from helpers.formula.tree import Symbol
from helpers.formula.vocabulary import EXPECTATIONS, Vocabulary

_EDGE = Token("", "", -1, -1)
_BREAKS = "\n", "\\\\", "$", "gap"  # a gap is TeX's \quad
_PUNCTUATION = *_BREAKS, ",", ".", "if", "else"
_OBJECTIVES = "J", "L", "R", "Z"  # letters that people write with their variable, or without
_ARITHMETIC = "SIGN", "TIMES", "BIG", "frac"
_JOINING = "RELATION", "TIMES", "⇔", "⇒", "and", "or"


@dataclass
class Doubts:
    """The places where people differ over what a formula means. Each kind has a name."""

    unusual: tuple[str, ...] = ()  # the kinds to settle the less usual way
    met: list[str] = field(default_factory=list)

    def other_way(self, kind: str) -> bool:
        """Note that a doubt of this kind was met, and say whether to take the less usual side."""
        if kind not in self.met:
            self.met.append(kind)
        return kind in self.unusual


def _at(tokens: list[Token], at: int) -> Token:
    return tokens[at] if 0 <= at < len(tokens) else _EDGE


def _neighbours(tokens: list[Token]) -> Iterator[tuple[Token, Token, Token]]:
    """Each token, between the one before it and the one after."""
    return zip([_EDGE, *tokens], tokens, [*tokens[1:], _EDGE], strict=False)


def _must_group(before: Token, inside: list[Token], after: Token, doubts: Doubts) -> bool:
    """Whether braces that are no command's argument are meant as brackets all the same."""
    kinds = [token.kind for token in outer(inside)]
    if {",", "RELATION", "if"}.intersection(kinds):  # max{a, b}
        return True
    if "SIGN" in kinds:  # -{a + 1}
        return doubts.other_way("braces")
    if "^" in kinds and after.kind == "^":  # {x^2}^3
        return True
    factors = len(kinds) - 2 * (kinds.count("_") + kinds.count("^"))  # x _ j is one
    return before.kind == "FUNCTION" and factors > 1  # \exp{w x}


def _argument_places(tokens: list[Token], closer_of: dict[int, int]) -> set[int]:
    r"""Where a command of TeX takes an argument: after _, ^ or \sqrt, and twice after \frac."""
    places = set()
    for at, token in enumerate(tokens):
        if token.text in ("_", "^", "frac", "sqrt", "mean"):
            places.add(at + 1)
        if token.kind == "frac":
            numerator_end = closer_of.get(at + 1, at + 1)
            places.add(numerator_end + 1)
    return places


def _braces(tokens: list[Token], doubts: Doubts) -> list[Token]:
    """TeX's braces are not seen, so -{a + 1} is -a + 1. Those that stay become brackets."""
    closer_of = closers(tokens)
    arguments = _argument_places(tokens, closer_of)
    unseen: set[int] = set()
    for start, end in sorted(closer_of.items()):
        if tokens[start].kind == "{" and start not in arguments:
            before, after = _at(tokens, start - 1), _at(tokens, end + 1)
            if not _must_group(before, tokens[start + 1 : end], after, doubts):
                unseen |= {start, end}
    brackets = {"{": "(", "}": ")"}
    kept = (token for at, token in enumerate(tokens) if at not in unseen)
    return [token._replace(kind=brackets.get(token.kind, token.kind)) for token in kept]


def _bar(bar: Token, number: int, count: int) -> list[Token]:
    """One of `count` bars, counted from 0. A pair is an absolute value, and a lone one "given"."""
    if count == 1 and bar.kind == "|":
        return [bar.becoming(",", "|")]
    if number % 2:
        return [bar.becoming(")")]
    return [bar.becoming("FUNCTION", "abs" if bar.kind == "|" else "norm"), bar.becoming("(")]


def _bars_and_breaks(tokens: list[Token], bracket: str = "") -> Iterator[Token]:
    """Settle the bars, & and line ends inside one bracket, and then inside each that it holds.

    `bracket` is its kind: "(", "cases" for TeX's environment, or nothing for the whole formula.
    """
    closer_of, places = closers(tokens), list(outermost(tokens))
    bars = [at for at in places if tokens[at].kind in ("|", "‖")]
    dropped = {"&"}  # TeX's mark for alignment
    has_if = any(tokens[at].kind == "if" for at in places)
    if bracket == "(" and not has_if:  # with no cases to separate, a line's end means nothing
        dropped.update(_BREAKS)
    for at in places:
        token = tokens[at]
        if at in closer_of:
            yield token._replace(kind="(")  # "cases" is an ordinary bracket from here on
            yield from _bars_and_breaks(tokens[at + 1 : closer_of[at]], token.kind)
            yield tokens[closer_of[at]]
        elif at in bars:
            yield from _bar(token, bars.index(at), len(bars))
        elif token.kind == "&" and bracket == "cases":  # between a value and its condition
            yield token.becoming("if")
        elif token.kind not in dropped:
            yield token


def _runs_on(before: Token, after: Token) -> bool:
    """Whether a formula carries on from one token to the other, as from "a +" to "b"."""
    return before.kind in (*_JOINING, "SIGN") or after.kind in _JOINING or after.text == "+"


def _separator(before: Token, run: list[Token], after: Token, previous: str) -> str:
    """What a run of punctuation, such as ", if", comes to: a comma, "if", "else" or nothing.

    `previous` is what the run before it came to.
    """
    kinds = {token.kind for token in run}
    if after.kind in ("", ")"):  # at the end of the formula or of a bracket
        return ""
    if before.kind in ("", "("):  # at the start of one
        return "if" if "if" in kinds else ""
    if "else" in kinds:
        # It leads to the other value in "1 if c, else 0", and only ends one in "0 otherwise".
        follows_condition = previous == "if" and run[0].kind != "if"
        return "else" if follows_condition else ","
    if "if" in kinds:
        return "if"
    return "" if _runs_on(before, after) else ","


def _punctuation(tokens: list[Token]) -> Iterator[Token]:
    """Each run of punctuation as one token, or as none where a formula runs on."""
    before, run, previous = _EDGE, [], ""
    for token in [*tokens, _EDGE]:
        if token.kind in _PUNCTUATION:
            run.append(token)
            continue
        if run and (separator := _separator(before, run, token, previous)):
            yield run[0]._replace(kind=separator)
            previous = separator
        if token != _EDGE:
            yield token
        before, run = token, []


def _differentials(tokens: list[Token], vocabulary: Vocabulary) -> Iterator[Token]:
    """The d of dL/dw is a ∂, and the slash before a ∂ is no division."""
    pairs = {(before.text, token.text) for before, token, _ in _neighbours(tokens)}
    d_is_partial = pairs & {("/", "d"), ("{", "d")} and not vocabulary.knows("d")
    partials = {"∂", "d"} if d_is_partial else {"∂"}
    for _, token, after in _neighbours(tokens):
        if token.text == "/" and after.text in partials:
            yield token.becoming("by")
        elif token.text in partials:
            yield token.becoming("∂")
        else:
            yield token


def _is_subscript(name: Token, token: Token, after: Token, vocabulary: Vocabulary) -> bool:
    """Whether what is typed straight after a letter is its subscript: x2, xi, or x* - 1."""
    if token.text == "*" and after.text == "-":  # x*-1 is x times -1, unless there is an x_*
        return bool(vocabulary.find(Symbol(name.text, (Symbol("*"),))))
    if token.text == "*":  # that multiplies nothing
        return after.kind not in ("NAME", "NUMBER", "FUNCTION", "BIG", "(", "frac", "∂", "∇")
    letters = vocabulary.slots(name.text)  # those that are its usual subscripts: i, for an x_i
    if letters and name.text not in vocabulary.indices:
        letters |= vocabulary.indices  # any other index may stand in that place, as in xj
    return token.text.isdigit() or (token.text in letters and after.kind != "_")


def _touches_a_letter(tokens: list[Token], at: int) -> bool:
    """Whether a token is typed straight after a letter which is not itself a script."""
    before = _at(tokens, at - 1)
    is_script = _at(tokens, at - 2).kind in ("_", "^", "frac")
    return before.kind == "NAME" and before.end >= tokens[at].start and not is_script


def _is_index_mark(before: Token, token: Token, after: Token) -> bool:
    """Whether a : or · or * stands in the place of an index, as in x_* and c[w, :]."""
    is_alone = before.kind in ("(", ",") and after.kind in (")", ",")
    return token.text in (":", "·", "*") and (is_alone or before.kind in ("_", "^"))


def _subscripts(tokens: list[Token], vocabulary: Vocabulary) -> Iterator[Token]:
    """Make a name of each mark that is an index, and put in the _ that x2 and x* leave out."""
    for at, (before, token, after) in enumerate(_neighbours(tokens)):
        if _is_index_mark(before, token, after):
            yield token._replace(kind="NAME")
        elif _touches_a_letter(tokens, at) and _is_subscript(before, token, after, vocabulary):
            yield token.becoming("_")
            yield token._replace(kind="NAME") if token.text == "*" else token
        else:
            yield token


def _colons(tokens: list[Token]) -> list[Token]:
    """Outside brackets, a colon is an equals sign: w: 1/3, but not the slice x[1:T]."""
    tokens = list(tokens)
    for at in list(outermost(tokens)):
        if tokens[at].kind == ":":
            tokens[at] = tokens[at].becoming("RELATION", "=")
    return tokens


def _long_subscripts(tokens: list[Token], doubts: Doubts) -> list[Token]:
    """eps_n-1, typed with no spaces, may be meant as eps_{n-1}."""
    tokens = list(tokens)
    for at in reversed(range(len(tokens) - 3)):
        mark, index, sign, shift = tokens[at : at + 4]
        fits = (mark.kind, index.kind, sign.kind) == ("_", "NAME", "SIGN")
        is_tight = index.end == sign.start and sign.end == shift.start
        is_shift = shift.text in tuple("12ijk") and _at(tokens, at + 4).kind not in ("_", "^")
        if fits and is_tight and is_shift and doubts.other_way("subscript"):
            tokens[at + 1 : at + 4] = mark.becoming("("), index, sign, shift, mark.becoming(")")
    return tokens


def _bounds(name: Token, interval: list[Token], text: str) -> list[Token]:
    """From η and (a, b], the tokens of "> a and η ≤ b". There are none if it is no interval."""
    opening, *inside, closing = interval
    commas = [at for at in outermost(inside) if inside[at].kind == ","]
    above = {"(": ">", "[": "≥"}.get(text[opening.start])
    below = {")": "<", "]": "≤"}.get(text[closing.start])
    if not (above and below and len(commas) == 1 and name.kind == "NAME"):
        return []
    low = [opening.becoming("RELATION", above), *inside[: commas[0]]]
    high = [closing.becoming("RELATION", below), *inside[commas[0] + 1 :]]
    return [*low, name.becoming("and"), name, *high]


def _intervals(tokens: list[Token], text: str) -> list[Token]:
    """η ∈ (a, b] is η > a and η ≤ b."""
    closer_of, tokens = closers(tokens), list(tokens)
    for at in reversed(list(outermost(tokens))):  # so that the earlier places stay as they are
        if tokens[at].text == "∈" and at + 1 in closer_of:
            stop = closer_of[at + 1] + 1
            if bounds := _bounds(_at(tokens, at - 1), tokens[at + 1 : stop], text):
                tokens[at:stop] = bounds
    return tokens


def _is_index(name: str, inside: list[Token], vocabulary: Vocabulary) -> bool:
    """Whether the bracket after a letter that has entries picks one: x(i), but not x(1 - p)."""
    first = inside[0].text
    is_unknown = first.islower() and not vocabulary.knows(first)
    if inside[0].kind == "NAME" and (first in vocabulary.indices or is_unknown):
        return True
    if len(inside) == 1 and first.isdigit():
        return True
    return not vocabulary.find(Symbol(name))  # the letter means nothing alone


def _takes(name: str, inside: list[Token], vocabulary: Vocabulary, has_scripts: bool) -> bool:
    """Whether a letter takes the bracket after it, as in f(x) and x[i], but not in p(1 - p)."""
    is_simple = not any(token.kind in _ARITHMETIC for token in outer(inside))
    if name.rstrip("'") in vocabulary.functions:  # the problem writes it with arguments, as f(x)
        # f(a + b) and E_y[a + b] are calls, but p_{it} (1 - p_{it}) is a product.
        return is_simple or not has_scripts or name in EXPECTATIONS
    if not vocabulary.knows(name) or name in _OBJECTIVES:  # g(w), and R(w) for R
        return is_simple
    if has_scripts or not vocabulary.slots(name) or not inside:
        return False
    return _is_index(name, inside, vocabulary)


def _after_scripts(tokens: list[Token], at: int, closer_of: dict[int, int]) -> int:
    """The next place after a token and any subscript and superscript that it has."""
    at += 1
    while _at(tokens, at).kind in ("_", "^"):
        at = closer_of.get(at + 1, at + 1) + 1
    return at


def _is_call(big: Token, text: str) -> bool:
    """Whether a sum sign is written as a call, which ends at its bracket as it does in Python."""
    return big.text == "mean" or text[big.start : big.end + 1].lower() in ("sum(", "prod(")


def _has_bar(inside: list[Token]) -> bool:
    """Whether a bracket has a lone |. By now that has the kind of a comma, but still its text."""
    return any(token.text == "|" for token in outer(inside))


def _calls(tokens: list[Token], vocabulary: Vocabulary, text: str) -> list[Token]:
    """Give a kind of its own to each letter or sum sign that takes the bracket after it.

    The f of f(x) becomes CALLED, the P of P(y | x) GIVEN, and the sum of sum(x) a FUNCTION.
    """
    closer_of, marked = closers(tokens), list(tokens)
    for at, (before, token, _) in enumerate(_neighbours(tokens)):
        if before.kind in ("_", "^"):  # in f_j(x), the bracket is for the f and not for the j
            continue
        opening_at = _after_scripts(tokens, at, closer_of)
        if opening_at not in closer_of:  # no bracket follows
            continue
        inside = tokens[opening_at + 1 : closer_of[opening_at]]
        has_scripts = opening_at > at + 1
        if token.kind == "NAME" and _takes(token.text, inside, vocabulary, has_scripts):
            marked[at] = token._replace(kind="GIVEN" if _has_bar(inside) else "CALLED")
        elif token.kind == "BIG" and not has_scripts and _is_call(token, text):
            marked[at] = token._replace(kind="FUNCTION")
    return marked


def settled(tokens: list[Token], text: str, vocabulary: Vocabulary, doubts: Doubts) -> list[Token]:
    """The tokens of one formula, or of a list of them, as the grammar takes them."""
    tokens = _braces(tokens, doubts)
    tokens = list(_bars_and_breaks(tokens))
    tokens = list(_differentials(tokens, vocabulary))
    tokens = list(_subscripts(tokens, vocabulary))
    tokens = _colons(tokens)
    tokens = list(_punctuation(tokens))
    tokens = _long_subscripts(tokens, doubts)
    tokens = _intervals(tokens, text)
    return _calls(tokens, vocabulary, text)
