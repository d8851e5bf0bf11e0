"""Taking a formula answer apart: its definitions, its chain of equal sides, and its conditions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import TypeGuard

from helpers.check.remarks import is_hedged, is_own_claim
from helpers.formula import grammar, tree
from helpers.formula.errors import NoMeaning, Unreadable
from helpers.formula.evaluation import Scope
from helpers.formula.tokens import Token, closers, tokenize
from helpers.formula.tree import Chain, Group, Logic, Node, Symbol, When, letter
from helpers.formula.vocabulary import Vocabulary

_CONNECTIVES = "where", "with", "let", "define", "here", "then", "so", "thus", "hence", "therefore"
_FOR_EVERY_INDEX = re.compile(
    r"""(?: , | \\q?quad | \\text\{ | \s ){1,9}
        (?: (?: for\ (?:all|each|every) | \\forall | ∀ ) [ }]* [ijnkt]                # for all j
          | (?:for[ }]+)? (?:i,\ ?)? [ijn]\ ?=\ ?[01] [ ,\d]* (?:\.\.+|…|\\l?dots) [ ,]* [A-Zkm]?
        ) [$. ]* $""",
    re.VERBOSE,
)


@dataclass
class Answer:
    vocabulary: Vocabulary  # with the student's own letters
    lefts: list[Node] = field(default_factory=list)  # what stands before the first =, but no label
    sides: list[Node] = field(default_factory=list)  # the last is the result
    conditions: list[Node] = field(default_factory=list)
    definitions: dict[Symbol, Node] = field(default_factory=dict)

    @property
    def result(self) -> Node:
        return self.sides[-1]

    @property
    def is_equation(self) -> bool:
        return len(self.lefts + self.sides) > 1

    @property
    def is_one_step(self) -> bool:
        """Whether it gives just a result, and is not an equation with its sides swapped."""
        is_swapped = self.lefts and isinstance(tree.bare(self.result), Symbol | tree.Derivative)
        return len(self.sides) == 1 and len(self.lefts) <= 1 and not is_swapped

    def define(self, equation: Chain) -> None:
        symbol, definition = head(equation.sides[0]), equation.sides[1]
        if self.definitions.setdefault(symbol, definition) != definition:
            raise Unreadable(f"it defines “{symbol.name}” twice")
        self.vocabulary = self.vocabulary.defining(symbol, definition)
        if len(equation.sides) > 2:  # "a = b = c" also claims that b = c
            self.conditions.append(equation)


def _without_label(tokens: list[Token], text: str) -> list[Token]:
    """The tokens less any opening words that only name the result."""
    prose = (token.kind == "WORD" or text[token.start :].startswith("mean ") for token in tokens)
    words = next((at for at, is_word in enumerate(prose) if not is_word), 0)
    if not words or is_hedged(text[: tokens[words].start]):
        return tokens
    if tokens[words].text in ("=", ":"):  # gradient = …
        return tokens[words + 1 :]
    return tokens[words:] if tokens[words - 1].text == "is" else tokens  # the gradient is …


def _with_last_bracket_apart(tokens: list[Token], text: str) -> list[Token]:
    """The bracket that ends "p w (where p = 1/2)" is one more statement, and no factor."""
    for start, end in closers(tokens).items():
        is_last = all(token.kind in ("$", ".") for token in tokens[end + 1 :])
        if is_last and is_own_claim(tokens, start, end, text):
            return [*tokens[:start], tokens[start].becoming(","), *tokens[start + 1 : end]]
    return tokens


def readings(text: str, vocabulary: Vocabulary) -> Iterator[Group]:
    """The statements of an answer, in each reading."""
    text = _FOR_EVERY_INDEX.sub("", text).lstrip("'=")  # as it is typed in a spreadsheet
    tokens = _without_label(tokenize(text, vocabulary.forms), text)
    tokens = _with_last_bracket_apart(tokens, text)
    tokens = [t.becoming(",") if t.text.lower() in _CONNECTIVES else t for t in tokens]
    return grammar.readings(tokens, text, vocabulary)


def head(left: Node) -> Symbol:
    """The symbol that bears a left side's indices."""
    if isinstance(left, tree.Derivative):
        return left.variable
    return next(iter(tree.symbols(left)), Symbol(""))


def _is_claim(node: Node) -> bool:
    return isinstance(tree.bare(node), Chain | Logic)


def _is_equation(node: Node) -> TypeGuard[Chain]:
    return isinstance(node, Chain) and node.is_equation


def _statements(node: Node) -> Iterator[Node]:
    match tree.bare(node):
        case Group(items) | Logic("and", items) if all(map(_is_claim, items)):
            for item in items:
                yield from _statements(item)
        case other:
            yield other


def _is_label(left: Node, asked: Node, scope: Scope) -> bool:
    """Whether a left side only names the result, so that it claims nothing."""
    if letter(left) and letter(left) in (head(asked).name, *scope.vocabulary.indices):  # w for w_*
        return True
    if not isinstance(left, Symbol | tree.Derivative):
        return False
    try:
        next(scope.everywhere(lambda scope: scope(left)))
    except NoMeaning:  # but ε_{2n} is a claim, which we cannot read
        is_ours = isinstance(left, Symbol) and scope.vocabulary.knows(left.name)
        return not (is_ours and tree.names(*head(left).sub) & scope.vocabulary.indices)
    return False


def _defines(equation: Chain, statements: list[Node], asked: Node) -> bool:
    """Whether an equation gives a symbol its meaning, for the other statements to use."""
    symbol, others = equation.sides[0], [each for each in statements if each is not equation]
    lefts = [node.sides[0] for node in tree.walk(*others) if _is_equation(node)]
    used = [each for each in tree.symbols(*others) if each not in lefts]
    if not isinstance(symbol, Symbol) or symbol.name == head(asked).name:
        return symbol in used  # ε_0 may be defined, but not the ε_n that is asked for
    return symbol.name in {each.name for each in used}


def _right_side(node: Node, answer: Answer) -> Node:
    """The result, with what stood before it noted. Each case may have the left side again."""
    match node:
        case Group(items):
            return Group(tuple(_right_side(item, answer) for item in items))
        case When(value, condition):
            return When(_right_side(value, answer), condition)
        case Chain((left, *middle, last)) if node.is_equation:
            answer.lefts.append(left)
            answer.sides += middle
            return last
    return node


def _sorted(reading: Group, asked: Node, answer: Answer) -> list[Node]:
    """Note the definitions and conditions in `answer`, and return the other statements."""
    statements = [statement for item in reading.items for statement in _statements(item)]
    results: list[Node] = []
    for statement in statements:
        if _is_equation(statement) and _defines(statement, statements, asked):
            answer.define(statement)
        elif _is_claim(statement) and not _is_equation(statement):
            answer.conditions.append(statement)
        else:
            results.append(statement)
    return results


def taken_apart(reading: Group, asked: Node, scope: Scope) -> Answer:
    """One reading of an answer to the question "what is `asked`?"."""
    answer = Answer(scope.vocabulary)
    results = _sorted(reading, asked, answer)
    if answer.conditions and not results:  # then they are the result, as 0 < η < 2/α is
        return replace(answer, sides=[Logic("and", tuple(answer.conditions))], conditions=[])
    unconditional = [result for result in results if not isinstance(result, When)]
    if not results or len(unconditional) > 1:  # cases make one result
        raise Unreadable("it has several results, or none; give one")
    result = _right_side(Group(tuple(results)), answer)
    theirs = replace(scope, vocabulary=answer.vocabulary)
    lefts = [left for left in answer.lefts if not _is_label(left, asked, theirs)]
    return replace(answer, lefts=lefts, sides=[*answer.sides, result])
