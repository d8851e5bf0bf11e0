"""Parsing tokens into a tree, in the usual reading and in any other that people might mean."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import accumulate, combinations

import lark

from helpers.formula.building import Builder
from helpers.formula.disambiguation import Doubts, settled
from helpers.formula.errors import Unreadable
from helpers.formula.tokens import Token, tokenize
from helpers.formula.tree import (
    Group,
    Node,
)
from helpers.formula.vocabulary import Vocabulary

MAX_LENGTH, MAX_DEPTH = 1000, 60
_NESTING = {"(": 1, "{": 1, "cases": 1, ")": -1, "}": -1}

# Where a rule could end or go on, it goes on: a sum sign takes all of the product after it.
_GRAMMAR = r"""
start: item ("," item)*                                          // a = 1, b = 2
group: "(" item ("," item)* ")"                                  // (a + b)
?item: claim
    | claim "if" condition                      -> when          // a if b > 0
    | claim "if" condition "else" item          -> otherwise     // a if b > 0 else 0
?claim: condition
    | condition ("⇔" condition)+                -> iff           // a < b ⇔ 0 < b - a
    | condition "⇒" claim                       -> implies       // a < 0 ⇒ |a| = -a
?condition: clause
    | condition "or" clause                     -> either        // a < 0 or a > 2
?clause: chain
    | clause "and" chain                        -> both          // a > 0 and a < 2
?chain: sum | sum (RELATION sum)+                                // 0 < a ≤ b
?sum: term | sum SIGN term                                       // a - b
?term: product | SIGN term                      -> signed        // -a b
product: factor (factor | TIMES operand)*                        // 2 a / b
?operand: factor | SIGN operand                 -> signed        // the -b of a * -b
?factor: power
    | FUNCTION [sub] factor                     -> call          // log_2 x, max(a, b)
    | BIG scripts term                          -> big           // Σ_{i=1}^N x_i t_i
    | "∂" [sup] "by" variable term              -> operator      // d/dw (w - a)^2
    | "frac" "(" "∂" [sup] ")" "(" variable+ ")" term -> operator
    | "∇" [sub] term                            -> gradient      // ∇_w L
    | "∂" sub term                              -> gradient
?power: atom
    | power sup                                                  // (a + b)^2
?atom: number | symbol | group | fraction
    | "∂" [sup] product "by" variable           -> derivative    // dL/dw
    | "frac" "(" "∂" [sup] product ")" "(" variable+ ")" -> derivative
fraction: "frac" script script                                   // \frac{a}{2}
variable: "∂" symbol
symbol: NAME scripts | CALLED scripts group                      // x_j^(i), f_j(y, x)
    | GIVEN scripts group                       -> conditional   // P_w(y | x)
scripts: [sub] [sup] | sup sub                  -> swapped       // x^(i)_j
sub: "_" script
sup: "^" script
?script: number | group | fraction | SIGN script -> signed | NAME -> symbol
number: NUMBER
%declare NUMBER NAME CALLED GIVEN FUNCTION BIG RELATION TIMES SIGN
"""


@cache
def _parser() -> tuple[lark.Lark, dict[str, str]]:
    """The parser, and its name for each token that the grammar writes in quotation marks."""
    parser = lark.Lark(_GRAMMAR, parser="lalr", lexer="basic")
    return parser, {terminal.pattern.value: terminal.name for terminal in parser.terminals}


def _require_short(tokens: list[Token]) -> None:
    if tokens and tokens[-1].end - tokens[0].start > MAX_LENGTH:
        raise Unreadable(f"it is longer than {MAX_LENGTH:,} characters")
    depths = accumulate(_NESTING.get(token.kind, 0) for token in tokens)
    if max(depths, default=0) > MAX_DEPTH:
        raise Unreadable(f"it has over {MAX_DEPTH} brackets inside one another")


def _require_shallow(matched: lark.Tree) -> None:
    """Refuse a tree that would be too deep to walk. A long product becomes a deep tree too."""
    level = [matched]
    for _ in range(2 * MAX_DEPTH):  # a term takes up to two levels, or two children
        level = [child for node in level for child in getattr(node, "children", ())]
    widest = max(len(node.children) for node in matched.iter_subtrees())
    if level or widest > 2 * MAX_DEPTH:
        raise Unreadable(f"it has over {MAX_DEPTH} terms in a row or inside one another")


def _misplaced(token: Token, text: str, start: int) -> Unreadable:
    """The complaint about a token that no rule allows, in the formula that begins at `start`."""
    typed = text[token.start : token.end].strip() or "a line break"
    if token.kind == "WORD" or token.kind.startswith("\\"):
        return Unreadable(f"“{typed}” is not known; use the question's symbols")
    if before := text[max(start, token.start - 12) : token.start].strip():
        return Unreadable(f"“{typed}” is out of place after “{before}”")
    return Unreadable(f"“{typed}” is out of place")


def _match(tokens: list[Token], text: str, vocabulary: Vocabulary, doubts: Doubts) -> lark.Tree:
    """The rules of the grammar that the tokens match."""
    parser, terminals = _parser()
    state = parser.parse_interactive()
    for token in settled(tokens, text, vocabulary, doubts):
        try:
            state.feed_token(lark.Token(terminals.get(token.kind, token.kind), token.text))
        except lark.UnexpectedInput:
            raise _misplaced(token, text, tokens[0].start) from None
    try:
        return state.feed_eof()
    except lark.UnexpectedInput:
        ending = text[: tokens[-1].end][-12:].strip() if tokens else text
        raise Unreadable(f"a bracket or a term is missing after “{ending}”") from None


def parse(
    tokens: list[Token], text: str, vocabulary: Vocabulary, doubts: Doubts | None = None
) -> Group:
    """The formulas that some of the tokens of `text` list."""
    doubts = doubts or Doubts()
    _require_short(tokens)
    matched = _match(tokens, text, vocabulary, doubts)
    _require_shallow(matched)
    try:
        return Builder(doubts).transform(matched)
    except lark.exceptions.VisitError as error:
        raise error.orig_exc from None


def readings(tokens: list[Token], text: str, vocabulary: Vocabulary) -> Iterator[Group]:
    """The usual reading, and then each other one."""
    yield parse(tokens, text, vocabulary, usual := Doubts())
    for count in range(1, len(usual.met) + 1):
        for unusual in combinations(usual.met, count):
            with suppress(Unreadable):
                yield parse(tokens, text, vocabulary, Doubts(unusual))


@lru_cache(4096)
def read(text: str, vocabulary: Vocabulary) -> tuple[Node, ...]:
    """The formulas that `text` lists, in their usual reading."""
    text = text.replace("\n", " ")  # as TeX does
    return parse(tokenize(text, vocabulary.forms), text, vocabulary).items if text else ()
