"""Finding the statements in a student's working, among its sentences and its markup."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from helpers.check.remarks import is_own_claim, without_bold
from helpers.formula.errors import Unreadable
from helpers.formula.tokens import Token, closers, outer, outermost, tokenize

MAX_LINES, MAX_CHARACTERS, MAX_RELATIONS = 200, 20_000, 500

_BRACED = r"\{((?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*)\}"  # up to four deep
_MACRO = re.compile(
    r"\\(?:(?:re)?newcommand|providecommand|DeclareMathOperator|def)\*?"
    rf"\{{?(\\[a-zA-Z]+)\}}? (?:\[(\d)\]|(?:\#(\d))*) \s* {_BRACED}",
    re.VERBOSE,
)
_MARKUP = re.compile(
    r"""(?<![\\\d]) %.*                                      # a comment in TeX
      | ^[ >\#]* (?: \d+[.)] | \(\w\) | [>\#] ) (?=\ )       # 1. or (a) or ## before a step
      | (?<=[\w)\]}$|.,]) \ + (?:\\q?quad\ *)? \((?:\d|\*+)\) (?=[ .,$\\]*$)  # (2) after one
      | (?<=[a-z]{2}\ ) \( (?:\d|[a-d]) \)                   # by (2)
      | = [ &]* (?: \.\.\. | … | ⋯ | \\[lc]?dots ) (?=[ &]*=)  # steps that are left out
      | </?[a-zA-Z]+>                                         # <br>, or the token <UNK>
      | \\ (?: item | noindent | (?:sub)*section | checkmark | qed | (?:black)?square ) \b""",
    re.VERBOSE | re.MULTILINE,
)
_LABELLED = re.compile(rf"\\(?:under|over)brace{_BRACED}[_^](?:{_BRACED}|\w)")
_DISPLAY = re.compile(r"(?s)\$\$.*?\$\$|\\\[.*?\\\]|\\begin\{((?:align|eq|gather)\S*?)\}.*?\{\1\}")
_LINE_ENDS = "\n", "\\\\", "gap"
_WORDS = "WORD", "if", "else", "and", "or"
_SEPARATORS = {*_LINE_ENDS, *_WORDS, r"\forall", *'$,.:⇒⇔→←?"“”—✓✔∎□■∀'}
_OPERATORS = "RELATION", "SIGN", "TIMES"


def _relations(tokens: list[Token]) -> list[Token]:
    return [token for token in outer(tokens) if token.kind == "RELATION"]


@dataclass
class Statement:
    """A formula with no word in it, and the words and marks between it and its neighbours."""

    tokens: list[Token]
    before: list[Token]
    after: list[Token] = field(default_factory=list)
    line: int = 0  # on which its second side starts
    rows: list[int] = field(default_factory=list)  # the line of each of its cases

    @property
    def relations(self) -> list[Token]:
        return _relations(self.tokens)

    @property
    def is_claim(self) -> bool:
        """It has a relation, and is no definition in words, such as "N = the text's length"."""
        return bool(self.relations) and not (self.relations == self.tokens[-1:] and self.trail)

    @property
    def lead(self) -> str:
        """The word just before it, if there is one."""
        marks = [token for token in self.before if token.kind not in ("$", "gap")]
        return marks[-1].text.lower() if marks and marks[-1].kind in _WORDS else ""

    @property
    def trail(self) -> str:
        """The word just after it."""
        return self.after[0].text if self.after and self.after[0].kind in _WORDS else ""

    @property
    def has_words(self) -> bool:
        return any(token.kind in _WORDS for token in self.before + self.after)

    def locate(self, text: str) -> None:
        """Set its `line` and its `rows`."""
        tokens, relations = self.tokens, self.relations
        lines = [text.count("\n", 0, token.start) + 1 for token in tokens]
        second = tokens.index(relations[0]) + 1 if relations else 0
        self.line = lines[min(second, len(tokens) - 1)]
        self.rows = [lines[at] for at, token in enumerate(tokens) if token.kind == "&"]


def _expanded(text: str) -> str:
    """With the student's own macros written out, on the lines that they were on."""
    macros = _MACRO.findall(text)
    text = _MACRO.sub(lambda found: "\n" * found[0].count("\n"), text)
    for name, count, last, body in 2 * macros[::-1]:  # twice, since one may use another
        arguments = rf" *(?:{_BRACED}|(\\[a-zA-Z]+|\w))" * int(count or last or 0)

        def written(use: re.Match[str], body: str = body.replace("\n", " ")) -> str:
            values = [group for group in use.groups() if group is not None]
            for number, value in enumerate(values, 1):
                body = body.replace(f"#{number}", value)[: 5 * MAX_CHARACTERS]
            return "{" + body + "}"

        use = re.compile(re.escape(name) + "(?![a-zA-Z])" + arguments)
        if sum(map(len, map(written, use.finditer(text)))) + len(text) > 3 * MAX_CHARACTERS:
            raise Unreadable("its macros make it too long")
        text = use.sub(written, text)
    return text


def _is_only_a_word(before: Token, token: Token, after: Token) -> bool:
    """Whether an operator that was typed as a word, such as "sum", has nothing to work on."""
    if after.kind in ("(", "{", "_") and after.start == token.end:  # max(a, b)
        return False
    if token.text not in ("Σ", "Π", "log", "exp", "∈"):  # only these can do without a bracket
        return True
    if token.text == "∈" and before.kind != "NAME":  # "plug in x"
        return True
    return after.kind in (*_SEPARATORS, *_OPERATORS, ")", "}")  # "take the log, and"


def _as_prose(tokens: list[Token], text: str) -> list[Token]:
    """Words such as "sum", "mean" and "in" are prose unless they have something to work on."""
    tokens = [*tokens, Token("\n", "\n", len(text), len(text))]
    for at in reversed(range(len(tokens) - 1)):  # backwards, since prose is nothing to work on
        token = tokens[at]
        typed = text[token.start : token.end]
        is_operator = token.kind in ("BIG", "FUNCTION", "RELATION")
        is_spelled_out = is_operator and typed.isalpha() and typed.isascii()
        if is_spelled_out and _is_only_a_word(tokens[at - 1], token, tokens[at + 1]):
            tokens[at] = token.becoming("WORD", typed)
    return tokens


def _without_asides(tokens: list[Token], text: str) -> list[Token]:
    """A bracket that holds words, or a statement of its own, is a remark and no factor."""
    tokens = list(tokens)
    for start, end in closers(tokens).items():
        has_words = any(token.kind == "WORD" for token in tokens[start:end])
        if (has_words and tokens[start].kind != "cases") or is_own_claim(tokens, start, end, text):
            tokens[start], tokens[end] = tokens[start].becoming(","), tokens[end].becoming(",")
    return tokens


def _pieces(tokens: list[Token]) -> Iterator[Statement]:
    ends, piece = closers(tokens), Statement([], [])
    for at in outermost(tokens):
        if tokens[at].kind in _SEPARATORS:
            if piece.tokens:
                yield piece
                piece = Statement([], before=piece.after)
            piece.before.append(tokens[at])
        elif tokens[at].kind != "&":
            piece.tokens += tokens[at : ends.get(at, at) + 1]


def _runs_on(last: Statement, piece: Statement, is_displayed: bool) -> bool:
    """Whether a piece only carries on a formula that a line's end has cut."""
    if any(token.kind not in _LINE_ENDS for token in piece.before):
        return False
    first, ending = piece.tokens[0], last.tokens[-1]
    if ending.kind in (*_OPERATORS, "BIG", "FUNCTION") and ending.text != "*":  # but w* is whole
        return first.kind != "RELATION"
    is_unseen = is_displayed and all(token.kind != "\\\\" for token in piece.before)
    return first.text == "+" or (not piece.relations and (is_unseen or first.kind in _OPERATORS))


def _joined(pieces: Iterator[Statement], text: str) -> list[Statement]:
    """The pieces, with each that only carries on the one before made a part of it."""
    displays = [range(*found.span()) for found in _DISPLAY.finditer(text)]
    joined: list[Statement] = []
    for piece in pieces:
        is_displayed = any(piece.tokens[0].start in display for display in displays)
        if joined and _runs_on(joined[-1], piece, is_displayed):
            joined[-1].tokens += piece.tokens
            joined[-1].after = piece.after
        else:
            joined.append(piece)
    return joined


def statements(text: str, names: Collection[str]) -> tuple[str, list[Statement]]:
    """The text as it was read, with its lines where they were, and its statements."""
    if len(text) > MAX_CHARACTERS or text.rstrip().count("\n") >= MAX_LINES:
        raise Unreadable(f"it has over {MAX_LINES} lines or {MAX_CHARACTERS:,} characters")
    text = _LABELLED.sub(r"{\1}", _expanded(text))
    text = _MARKUP.sub(" ", without_bold(text))
    tokens = _without_asides(_as_prose(tokenize(text, names), text), text)
    found = _joined(_pieces(tokens), text)
    if sum(len(statement.relations) for statement in found) > MAX_RELATIONS:
        raise Unreadable(f"it has over {MAX_RELATIONS} steps")
    for statement in found:
        statement.locate(text)
    return text, found
