"""Taking an answer apart into its definitions, its chain of equal sides, and its conditions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from helpers.check.verdicts import is_hedged
from helpers.formula import grammar, tree
from helpers.formula.errors import NoMeaning, Unreadable
from helpers.formula.scope import Scope
from helpers.formula.tokens import tokenize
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


def readings(text: str, vocabulary: Vocabulary) -> Iterator[Group]:
    """The statements of an answer, less any label in words, in each reading."""
    text = _FOR_EVERY_INDEX.sub("", text).lstrip("'=")  # as it is typed in a spreadsheet
    tokens = tokenize(text, vocabulary.forms)
    prose = (token.kind == "WORD" or text[token.start :].startswith("mean ") for token in tokens)
    words = next((at for at, is_word in enumerate(prose) if not is_word), 0)
    if words and not is_hedged(text[: tokens[words].start]):
        if tokens[words].text in ("=", ":"):  # gradient = …
            tokens = tokens[words + 1 :]
        elif tokens[words - 1].text == "is":  # the gradient is …
            tokens = tokens[words:]
    tokens = [t.becoming(",") if t.text.lower() in _CONNECTIVES else t for t in tokens]
    return grammar.readings(tokens, text, vocabulary)


def head(left: Node) -> Symbol:
    """The symbol that bears a left side's indices."""
    if isinstance(left, tree.Derivative):
        return left.variable
    return next(iter(tree.symbols(left)), Symbol(""))


def _is_claim(node: Node) -> bool:
    return isinstance(tree.bare(node), Chain | Logic)


def _is_equation(node: Node) -> bool:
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
        is_ours = isinstance(left, Symbol) and left.name in scope.vocabulary.forms
        return not (is_ours and tree.names(*head(left).sub) & scope.vocabulary.indices)
    return False


def _defines(statement: Chain, others: list[Node], asked: Node) -> bool:
    """Whether an equation gives a symbol its meaning, for the other statements to use."""
    symbol = statement.sides[0]
    nodes = [node for other in others for node in tree.walk(other)]
    lefts = [node.sides[0] for node in nodes if isinstance(node, Chain) and node.is_equation]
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


def taken_apart(reading: Group, asked: Node, scope: Scope) -> Answer:
    answer, results = Answer(scope.vocabulary), []
    statements = [statement for item in reading.items for statement in _statements(item)]
    for statement in statements:
        others = [other for other in statements if other is not statement]
        if (
            isinstance(statement, Chain)
            and statement.is_equation
            and _defines(statement, others, asked)
        ):
            symbol, definition = head(statement.sides[0]), statement.sides[1]
            if answer.definitions.setdefault(symbol, definition) != definition:
                raise Unreadable(f"it defines “{symbol.name}” twice")
            answer.vocabulary = answer.vocabulary.defining(symbol, definition)
            answer.conditions += [statement] if len(statement.sides) > 2 else []
        elif _is_claim(statement) and not _is_equation(statement):
            answer.conditions.append(statement)
        else:
            results.append(statement)
    if answer.conditions and not results:  # 0 < η < 2/α
        return replace(answer, sides=[Logic("and", tuple(answer.conditions))], conditions=[])
    if not results or sum(not isinstance(result, When) for result in results) > 1:
        raise Unreadable("it has several results, or none; give one")
    result = _right_side(Group(tuple(results)), answer)
    theirs = replace(scope, vocabulary=answer.vocabulary)
    lefts = [left for left in answer.lefts if not _is_label(left, asked, theirs)]
    return replace(answer, lefts=lefts, sides=[*answer.sides, result])
