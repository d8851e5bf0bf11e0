"""Parsing tokens into a tree, in the usual reading and in any other that people might mean."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache, reduce
from itertools import accumulate, combinations
from typing import Any

import lark

from helpers.formula.context import Doubts, settled
from helpers.formula.tokens import Token, tokenize
from helpers.formula.tree import (
    Big,
    Call,
    Chain,
    Derivative,
    Group,
    Logic,
    Negative,
    Node,
    Number,
    Operation,
    Symbol,
    Unreadable,
    When,
    bare,
    letter,
    names,
)
from helpers.formula.vocabulary import Vocabulary

MAX_LENGTH, MAX_DEPTH = 1000, 60
_NESTING = {"(": 1, "{": 1, "cases": 1, ")": -1, "}": -1}
WEIGHTS = Symbol("w")  # what a ∇ with no subscript varies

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
?condition: chain
    | condition "and" chain                     -> both          // a > 0 and a < 2
    | condition "or" chain                      -> either        // a < 0 or a > 2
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


def _items(node: Node) -> tuple[Node, ...]:
    return node.items if isinstance(node, Group) else (node,)


def _indices(node: Node) -> tuple[Node, ...]:
    """The indices in a subscript, in which both ij and i,j are two."""
    match node:
        case Group(parts):
            return tuple(index for part in parts for index in _indices(part))
        case Operation("*", left, right):
            return _indices(left) + _indices(right)
    return (node,)


def _times(*factors: Node) -> Node:
    return reduce(lambda left, right: Operation("*", left, right), factors)


@lark.v_args(inline=True)
class _Builder(lark.Transformer):
    """Makes the node for each rule of the grammar, in the method of that rule's name."""

    def __init__(self, doubts: Doubts) -> None:
        self.doubts = doubts
        self.unbracketed: list[Node] = []  # calls such as log x, whose end is in doubt

    def __default__(self, rule: str, parts: list[Any], _: Any) -> Any:
        words = {"iff": "⇔", "implies": "⇒", "both": "and", "either": "or"}
        return Logic(words[rule], tuple(parts)) if rule in words else Group(tuple(parts))

    def when(self, value: Node, condition: Node) -> Node:
        return When(value, condition)

    def otherwise(self, value: Node, condition: Node, rest: Node) -> Node:
        return Group((When(value, condition), rest))

    def chain(self, *parts: Any) -> Node:
        return Chain(parts[::2], tuple(map(str, parts[1::2])))

    def sum(self, left: Node, sign: str, right: Node) -> Node:
        return Operation(str(sign), left, right)

    def signed(self, sign: str, operand: Node) -> Node:
        return {"+": operand, "-": Negative(operand), "±": Operation("±", Number(0), operand)}[sign]

    def product(self, first: Node, *rest: Any) -> Node:
        """Left to right. A sum sign may give back factors, and a denominator may take more."""
        pending = list(rest)
        factors, operators = [self._reach(first, "", pending)], []
        while pending:
            operator = str(pending.pop(0)) if isinstance(pending[0], str) else ""
            factor, last = self._reach(pending.pop(0), operator, pending), factors[-1]
            if not operator and isinstance(factor, Number) and isinstance(last, Number):
                raise Unreadable("two numbers stand side by side; put a sign between them")
            if operator == "/":
                factor = self._denominator(factor, pending)
            if isinstance(last, Call) and self._joins_argument(last, operator, factor):
                argument = Operation(operator or "*", last.arguments[0], factor)
                factors[-1] = Call(last.name, (argument,))
            else:
                factors.append(factor)
                operators.append(operator or "*")
        result = factors[0]
        for operator, factor in zip(operators, factors[1:], strict=True):
            result = Operation(operator, result, factor)
        return result

    def _joins_argument(self, call: Call, operator: str, factor: Node) -> bool:
        """exp w·x is exp(w·x), and log a b is (log a) b. Either may be meant the other way."""
        if call not in self.unbracketed or isinstance(factor, Call):
            return False
        usually_joins = operator == "·"
        return not usually_joins if self.doubts.other_way("function") else usually_joins

    def _reach(self, factor: Node, operator: str, pending: list[Any]) -> Node:
        """The b of Π_i a_i b, or of 1 / Σ_i a_i b, may be meant to stand outside."""
        match factor:
            case Big(name, _, _, Operation("*" | "·" as sign, body, last)):
                is_apart = isinstance(last, Big) or factor.index not in names(last)
                if is_apart and (name == "Π" or operator == "/") and self.doubts.other_way("reach"):
                    pending[:0] = sign, last
                    return self._reach(replace(factor, body=body), operator, pending)
        return factor

    def _denominator(self, first: Node, pending: list[Any]) -> Node:
        """a/b c is (a/b) c, except that 1/2N is 1/(2N). Either may be meant the other way."""
        run: list[Node] = []
        while len(run) < len(pending) and isinstance(pending[len(run)], Symbol | Number):
            run.append(pending[len(run)])
        if not run:
            return first
        joins = isinstance(first, Number) and len(run) == 1 and letter(run[0]) in tuple("NnT")
        if self.doubts.other_way("slash" if all(map(letter, run)) else "long slash"):
            joins = not joins
        if not joins:
            return first
        del pending[: len(run)]
        return _times(first, *run)

    def call(self, name: str, base: tuple[Node, ...] | None, argument: Node) -> Node:
        match argument:
            case Operation("^", Group() as bracket, exponent):  # log(x)^2 squares the logarithm
                return Operation("^", self.call(name, base, bracket), exponent)
        match str(name), base, _items(argument):
            case "log", (base_of_log,), _:
                top, bottom = (self.call(name, None, Group((x,))) for x in (argument, base_of_log))
                return Operation("/", top, bottom)
            case "pow", None, (value, exponent):
                return Operation("^", value, exponent)
            case "square", None, (value,):
                return Operation("^", value, Number(2))
            case "Σ" | "Π" | "mean", None, (term,):
                return self._comprehension(str(name), term)
            case "Σ" | "Π" | "mean", _, _:
                raise Unreadable("write a sum as sum_i x_i, or as sum_{i=1}^N x_i")
            case _, None, arguments:
                call = Call(str(name), arguments)
                self.unbracketed += [call] * (
                    isinstance(argument, Symbol | Number) and name != "sqrt"
                )
                return call
        raise Unreadable(f"{name} takes no subscript")

    def _comprehension(self, name: str, term: Node) -> Node:
        """Python's sum(x[i] for i in range(1, N + 1)), which may count its entries from 0."""
        match term:
            case When(body, Chain((index, Call("range", (stop,) | (Number(0), stop))), ("∈",))):
                return Big(name, Chain((index, Number(1))), stop, body)
            case When(body, Chain((index, Call("range", (start, stop))), ("∈",))):
                if self.doubts.other_way("counting from 0"):
                    return Big(name, Chain((index, Operation("+", start, Number(1)))), stop, body)
                return Big(name, Chain((index, start)), Operation("-", stop, Number(1)), body)
            case When(body, members):
                return Big(name, members, None, body)
        return Big(name, None, None, term)

    def big(self, name: str, scripts: Any, body: Node) -> Node:
        below, above = scripts
        for index in reversed(below or [None]):  # Σ_{i,j} is Σ_i Σ_j
            body = Big(str(name), index, above and bare(above), body)
        return body

    def derivative(self, order: Node | None, body: Node, *variables: Symbol) -> Node:
        if (
            order and len(variables) == 1 and variables[0].sup == bare(order) == Number(2)
        ):  # d²E/dw²
            variables = (replace(variables[0], sup=None),) * 2
        if bare(order or Number(1)) != Number(len(variables)):
            raise Unreadable("the order of a derivative does not fit its variables")
        return reduce(Derivative, variables, body)

    def operator(self, order: Node | None, *rest: Any) -> Node:
        *variables, body = rest
        return self.derivative(order, body, *variables)

    def gradient(self, below: tuple[Node, ...] | None, body: Node) -> Node:
        match below or (WEIGHTS,):
            case (Symbol() as variable,):
                return Derivative(body, variable)
        raise Unreadable("a gradient needs one variable, as in ∇_w")

    def power(self, base: Node, exponent: Node) -> Node:
        if isinstance(base, Operation) and base.operator == "^":  # 2^3^4 is 2^(3^4)
            return replace(base, right=self.power(base.right, exponent))
        return Operation("^", base, bare(exponent))

    def fraction(self, top: Node, bottom: Node) -> Node:
        return Operation("/", top, bottom)

    def variable(self, symbol: Symbol) -> Node:
        return symbol

    def symbol(self, name: str, scripts: Any = ((), None), bracket: Group | None = None) -> Node:
        sub, sup = scripts
        symbol = Symbol(str(name), sub, None, bracket.items if bracket else ())
        match sup and bare(sup):
            case Symbol("*"):  # x^* is x_*
                return replace(symbol, sub=(*sub, Symbol("*")))
            case Operation("*", Group((Symbol() as index,)), Number() as exponent):  # x^{(i)2}
                return Operation("^", replace(symbol, sup=index), exponent)
            case raised:
                return replace(symbol, sup=raised)

    def conditional(self, name: str, scripts: Any, bracket: Group) -> Node:
        symbol = self.symbol(name, scripts, bracket)
        return replace(symbol, has_bar=True) if isinstance(symbol, Symbol) else symbol

    def scripts(self, sub: tuple[Node, ...] | None, sup: Node | None) -> Any:
        return sub or (), sup

    def swapped(self, sup: Node, sub: tuple[Node, ...]) -> Any:
        return sub, sup

    def sub(self, script: Node) -> tuple[Node, ...]:
        return _indices(script)

    def sup(self, script: Node) -> Node:
        return script

    def number(self, digits: str) -> Node:
        return Number(int(digits) if digits.isdigit() else float(digits))


@cache
def _parser() -> tuple[lark.Lark, dict[str, str]]:
    """The parser, and its name for each token that the grammar writes in quotation marks."""
    parser = lark.Lark(_GRAMMAR, parser="lalr", lexer="basic")
    return parser, {terminal.pattern.value: terminal.name for terminal in parser.terminals}


def parse(
    tokens: list[Token], text: str, vocabulary: Vocabulary, doubts: Doubts | None = None
) -> Group:
    """The formulas that some of the tokens of `text` list."""
    if tokens and tokens[-1].end - tokens[0].start > MAX_LENGTH:
        raise Unreadable(f"it is longer than {MAX_LENGTH:,} characters")
    if max(accumulate(_NESTING.get(token.kind, 0) for token in tokens), default=0) > MAX_DEPTH:
        raise Unreadable(f"it has over {MAX_DEPTH} brackets inside one another")
    (parser, terminals), doubts = _parser(), doubts or Doubts()
    state = parser.parse_interactive()
    for token in settled(tokens, text, vocabulary, doubts):
        try:
            state.feed_token(lark.Token(terminals.get(token.kind, token.kind), token.text))
        except lark.UnexpectedInput:
            typed = text[token.start : token.end].strip() or "a line break"
            if token.kind == "WORD" or token.kind.startswith("\\"):
                raise Unreadable(f"“{typed}” is not known; use the question's symbols") from None
            before = text[max(tokens[0].start, token.start - 12) : token.start].strip()
            raise Unreadable(
                f"“{typed}” is out of place" + (before and f" after “{before}”")
            ) from None
    try:
        tree = state.feed_eof()
    except lark.UnexpectedInput:
        ending = text[: tokens[-1].end][-12:].strip() if tokens else text
        raise Unreadable(f"a bracket or a term is missing after “{ending}”") from None
    level = [tree]
    for _ in range(2 * MAX_DEPTH):
        level = [child for node in level for child in getattr(node, "children", ())]
    if level or any(len(node.children) > 2 * MAX_DEPTH for node in tree.iter_subtrees()):
        raise Unreadable(f"it has over {MAX_DEPTH} terms in a row or inside one another")
    try:
        return _Builder(doubts).transform(tree)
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
