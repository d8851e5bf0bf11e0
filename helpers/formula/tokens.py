"""Cutting text into tokens of one spelling, and telling words from them.

The text is first cut into pieces, which are strings. A piece that is a name of several letters
starts with #, as in #MSE, and one that is prose starts with ?, as in ?since.
"""

import re
import unicodedata
from collections.abc import Collection, Iterator
from typing import NamedTuple

from helpers.formula.spellings import BAR, HAT, LETTERS, SHORTHANDS, SPELLED, TILDE


class Token(NamedTuple):
    kind: str  # a key of _KINDS, NUMBER, NAME or WORD; or else the text itself
    text: str
    start: int  # where it was typed
    end: int

    def becoming(self, kind: str, text: str = "") -> "Token":
        return self._replace(kind=kind, text=text or kind)


_KINDS = {
    "FUNCTION": "exp log sqrt abs norm sign max min pow dot square len range",
    "BIG": "Σ Π mean",
    "RELATION": "= ≈ ∝ ∼ ≠ < > ≤ ≥ ∈ ∉",
    "TIMES": "* · ∘ /",
    "SIGN": "+ - ±",
}
_KIND = {text: kind for kind, texts in _KINDS.items() for text in texts.split()}


def _any_of(ways: Collection[str]) -> str:
    return "|".join(map(re.escape, sorted(ways, key=len, reverse=True)))


def _shifted(tag: str) -> str:
    """All the raised characters, or all the lowered ones."""
    characters = map(chr, [*range(0xB2, 0x2E5), *range(0x1D2C, 0x209D), 0x2C7C])
    return "".join(c for c in characters if unicodedata.decomposition(c).startswith(tag))


_RAISED, _LOWERED = _shifted("<super>"), _shifted("<sub>")
_SPELT_LETTER = _any_of([way for ways in LETTERS.values() for way in ways.split()])
_SHORT_WORDS = "am an as at be by do go he if in is it me my no of ok on or so to up us we vs"
_PRIMES = r"(?:'|″|\\prime)+"

_RULES = [(re.compile(pattern), tokens) for pattern, tokens in SHORTHANDS]
_TEXT = re.compile(
    r"\\(?:text[a-z]*|intertext|mathrm|operatorname|mbox|emph)\s*\{(?P<text>[^{}]*)\}"
)
_PIECE = re.compile(
    rf"""(?P<number> (?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+) (?:[eE][-+]?[0-9]+)? )
       | _ (?P<brace>\{{)? (?: \\(?:text|mathrm) \{{ (?P<label>[a-zA-Z ]{{2,}}) \}}
                             | (?:\\rm\ |\\(?=max|min))? (?P<plain_label>[a-zA-Z]{{3,}})
                           ) (?(brace)\}})
       | {_TEXT.pattern}
       | (?P<primes> {_PRIMES} | \^\{{{_PRIMES}\}} | \^{_PRIMES} )
       | (?P<raised>[{_RAISED}]+) | (?P<lowered>[{_LOWERED}]+) | (?P<fraction>[¼-¾⅓-⅞])
       | (?P<command>\\[a-zA-Z]+)
       | (?P<word> lambda_(?![\w{{]) | [a-zA-Z]+?(?=tilde|star\b) | [a-zA-Z]+(?:'[st]\b)? )
         (?![{TILDE}{HAT}{BAR}])
       | {_any_of([way for way in SPELLED if not way[-1].isalpha()])}
       | [^{TILDE}{HAT}{BAR}] [{TILDE}{HAT}{BAR}]? | .""",
    re.VERBOSE | re.DOTALL,
)


def _looks_english(word: str) -> bool:
    """Two letters must be a known word. More need only a vowel, or the apostrophe of "it's"."""
    if len(word) < 3:
        return word.lower() in _SHORT_WORDS.split()
    return any(letter in word for letter in "aeiouy'")


def _word(word: str, names: Collection[str]) -> list[str]:
    """A run of letters: something spelled out, a product such as wx or Nlambda, or else prose."""
    if word in SPELLED:
        return SPELLED[word].split()
    if word in names and not word.islower():  # MSE
        return [f"#{word}"]
    pieces = re.findall(f"{_SPELT_LETTER}|.", word)
    # Greek letters that are run together may have one capital or d with them: Nlambda, dalpha.
    others = "".join(piece for piece in pieces if len(piece) == 1)
    is_greek = others != word and re.fullmatch("d|[A-Z]?", others)
    if _looks_english(word) and not is_greek:
        return [f"?{word}"]
    return [SPELLED.get(piece, piece) for piece in pieces]


def _pieces(found: re.Match[str], names: Collection[str] | None) -> list[str]:
    r"""The pieces for one match of _PIECE, by the name of the group that matched.

    SPELLED maps what is typed to its pieces, with spaces between: \times to "*", \lvert to
    "abs (", and \left to none. `names` are the problem's names of several letters, if known.
    """
    typed = found[0]
    unshifted = unicodedata.normalize("NFKC", typed)  # ² is 2, and ½ is 1⁄2
    match found.lastgroup:
        case "label" | "plain_label" as group:  # η_max, but also eps_inf and w_alpha
            symbol = SPELLED.get(found[group], "")  # inf is the symbol ∞, but max stays a label
            return ["_", symbol if len(symbol) == 1 else f"#{found[group]}"]
        case "text":  # \text{MSE}
            return [f"#{found['text'].strip()}"]
        case "raised":  # x²
            return _pieces_of(f"^{{{unshifted}}}", names)
        case "lowered":  # xᵢ
            return _pieces_of(f"_{{{unshifted}}}", names)
        case "fraction":  # ½
            return _pieces_of(f"({unshifted})", names)
        case "primes":  # ', ″ or ^\prime
            return ["'"] * len(re.findall("'|prime", typed.replace("″", "''")))
        case "word":
            return _word(typed, names or ())
        case "command" if typed not in SPELLED:  # \alpha is spelled as alpha is
            return SPELLED.get(typed[1:], typed).split()
    # What is left is a number, a sign, a single letter, or a command that SPELLED lists.
    return SPELLED[typed].split() if typed in SPELLED else [typed]


def _next_pieces(text: str, at: int, names: Collection[str] | None) -> tuple[list[str], int]:
    """The pieces for what is typed at one place, and where that ends."""
    for rule, pieces in _RULES:
        if found := rule.match(text, at):
            return found.expand(pieces).split() if pieces else [], found.end()
    found = _PIECE.match(text, at)
    assert found  # its last alternative takes any character
    return _pieces(found, names), found.end()


def _spans(text: str, names: Collection[str] | None, at: int = 0) -> Iterator[tuple[str, int, int]]:
    """Each piece of `text` from `at` on, with its start and its end."""
    while at < len(text):
        inside = _TEXT.match(text, at)
        if inside and names is not None and inside["text"].strip() not in names:
            # Prose, which may have formulas in it.
            yield from _spans(text[: inside.end("text")], names, inside.start("text"))
            at = inside.end()
        else:
            pieces, end = _next_pieces(text, at, names)
            yield from ((piece, at, end) for piece in pieces)
            at = end


def _pieces_of(text: str, names: Collection[str] | None) -> list[str]:
    return [piece for piece, _, _ in _spans(text, names)]


def _plain(character: str) -> str:
    """An italic, bold or look-alike character as the ordinary one: 𝐰 is w, and ϵ is ε."""
    plain = unicodedata.normalize("NFKC", character.replace("′", "'").replace("’", "'"))
    return plain if len(plain) == 1 and character not in _RAISED + _LOWERED else character


def _classified(piece: str) -> tuple[str, str]:
    """The kind and the text of a piece's token."""
    if piece in _KIND:
        return _KIND[piece], piece
    if re.match(r"\.?[0-9]", piece):
        return "NUMBER", piece
    if re.fullmatch(r"\?.+", piece):
        return "WORD", piece[1:]
    if re.fullmatch(rf"#.+|[^\W\d_][{TILDE}{HAT}{BAR}]?'*|[∞…]", piece):
        return "NAME", unicodedata.normalize("NFD", piece.removeprefix("#"))
    return piece, piece


def tokenize(text: str, names: Collection[str] | None = ()) -> list[Token]:
    r"""The tokens of `text`. What is in a \text{…} is prose, unless it is among the `names`.

    If `names` is None, each \text{…} is a name.
    """
    tokens: list[Token] = []
    accent = ""  # waiting for its letter, as after \tilde
    for piece, start, end in _spans("".join(map(_plain, text)), names):
        is_suffix = piece == "'" or piece.startswith("after")  # as in w' and w_tilde
        if piece in (TILDE, HAT, BAR):
            accent = piece
        elif is_suffix and tokens and tokens[-1].kind == "NAME":
            name = tokens[-1].text + piece.removeprefix("after")
            tokens[-1] = tokens[-1]._replace(text=name, end=end)
        else:
            kind, spelled = _classified(piece)
            if kind == "NAME":
                spelled, accent = spelled + accent, ""
            tokens.append(Token(kind, spelled, start, end))
    return tokens


def closers(tokens: list[Token]) -> dict[int, int]:
    """For the place of each bracket that is closed, the place of its partner."""
    found, waiting = {}, []
    for at, token in enumerate(tokens):
        if token.kind in ("(", "{", "cases"):
            waiting.append(at)
        elif token.kind in (")", "}") and waiting:
            found[waiting.pop()] = at
    return found


def outermost(tokens: list[Token]) -> Iterator[int]:
    """The places of the tokens that no bracket encloses. A bracket counts by its opening."""
    ends, at = closers(tokens), 0
    while at < len(tokens):
        yield at
        at = ends.get(at, at) + 1


def outer(tokens: list[Token]) -> list[Token]:
    """The tokens at those places."""
    return [tokens[at] for at in outermost(tokens)]
