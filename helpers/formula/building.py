"""Building a formula's tree from the rules of the grammar that matched."""

from dataclasses import replace
from functools import reduce
from itertools import takewhile
from typing import Any

import lark

from helpers.formula.disambiguation import Doubts
from helpers.formula.errors import Unreadable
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
    When,
    bare,
    letter,
    names,
)

WEIGHTS = Symbol("w")  # what a ∇ with no subscript varies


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
class Builder(lark.Transformer):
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
        """Multiply and divide from left to right. `rest` has the factors, and any signs between.

        A sum sign may put factors back among those `pending`, and a denominator may take more.
        """
        pending = list(rest)
        terms = [("", self._reach(first, "", pending))]  # each factor, after its operator
        while pending:
            operator, factor = self._next_factor(pending)
            last_operator, last = terms[-1]
            if not operator and isinstance(factor, Number) and isinstance(last, Number):
                raise Unreadable("two numbers stand side by side; put a sign between them")
            operator = operator or "*"
            if isinstance(last, Call) and self._joins_argument(last, operator, factor):
                argument = Operation(operator, last.arguments[0], factor)
                terms[-1] = last_operator, Call(last.name, (argument,))
            else:
                terms.append((operator, factor))
        _, result = terms[0]
        for operator, factor in terms[1:]:
            result = Operation(operator, result, factor)
        return result

    def _next_factor(self, pending: list[Any]) -> tuple[str, Node]:
        """Take the next factor, with the sign before it if one was typed."""
        operator = str(pending.pop(0)) if isinstance(pending[0], str) else ""
        factor = self._reach(pending.pop(0), operator, pending)
        return operator, self._denominator(factor, pending) if operator == "/" else factor

    def _joins_argument(self, call: Call, operator: str, factor: Node) -> bool:
        """exp w·x is exp(w·x), and log a b is (log a) b. Either may be meant the other way."""
        if call not in self.unbracketed or isinstance(factor, Call):
            return False
        usually_joins = operator == "·"
        return not usually_joins if self.doubts.other_way("function") else usually_joins

    def _reach(self, factor: Node, operator: str, pending: list[Any]) -> Node:
        """The b of Π_i a_i b, or of 1 / Σ_i a_i b, may be meant to stand outside.

        In that less usual reading, b goes back to the front of the factors that are `pending`.
        """
        match factor:
            case Big(name, _, _, Operation("*" | "·" as sign, body, last)):
                is_apart = isinstance(last, Big) or factor.index not in names(last)
                if is_apart and (name == "Π" or operator == "/") and self.doubts.other_way("reach"):
                    pending[:0] = sign, last
                    return self._reach(replace(factor, body=body), operator, pending)
        return factor

    def _denominator(self, first: Node, pending: list[Any]) -> Node:
        """a/b c is (a/b) c, except that 1/2N is 1/(2N). Either may be meant the other way."""
        run = list(takewhile(lambda factor: isinstance(factor, Symbol | Number), pending))
        if not run:
            return first
        joins = isinstance(first, Number) and len(run) == 1 and letter(run[0]) in tuple("NnT")
        if self.doubts.other_way("slash" if all(map(letter, run)) else "long slash"):
            joins = not joins
        if not joins:
            return first
        del pending[: len(run)]
        return _times(first, *run)

    def call(self, name: str, subscript: tuple[Node, ...] | None, argument: Node) -> Node:
        """A function such as exp, with its argument: a bracket, or a single factor as in log x."""
        match argument:
            case Operation("^", Group() as bracket, exponent):  # log(x)^2 squares the logarithm
                return Operation("^", self.call(name, subscript, bracket), exponent)
        match str(name), subscript, _items(argument):
            case "log", (base,), arguments:  # log_2(x) is log(x) / log(2)
                return Operation("/", Call("log", arguments), Call("log", (base,)))
            case "pow", None, (value, exponent):
                return Operation("^", value, exponent)
            case "square", None, (value,):
                return Operation("^", value, Number(2))
            case "Σ" | "Π" | "mean", None, (term,):  # sum(x*t), or sum(x[i] for i in …)
                return self._comprehension(str(name), term)
            case "Σ" | "Π" | "mean", _, _:
                raise Unreadable("write a sum as sum_i x_i, or as sum_{i=1}^N x_i")
            case _, None, arguments:
                call = Call(str(name), arguments)
                if isinstance(argument, Symbol | Number) and name != "sqrt":
                    self.unbracketed.append(call)  # `product` decides where log x y ends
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
        order = bare(order or Number(1))
        if len(variables) == 1 and variables[0].sup == order == Number(2):  # d²E/dw²
            variables = (replace(variables[0], sup=None),) * 2
        if order != Number(len(variables)):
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
