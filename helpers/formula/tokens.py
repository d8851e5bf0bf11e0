"""Cutting TeX, plain text or Unicode into tokens of one spelling, and telling words from them."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from typing import NamedTuple

TILDE, HAT, BAR = "\u0303", "\u0302", "\u0304"  # each combines with the letter before it


class Token(NamedTuple):
    kind: str  # a key of _KINDS, NUMBER, NAME or WORD; or else the text itself
    text: str
    start: int  # where it was typed
    end: int

    def becoming(self, kind: str, text: str = "") -> "Token":
        return self._replace(kind=kind, text=text or kind)


_GREEK = "alpha beta gamma delta eta theta kappa mu nu pi rho sigma tau phi Delta Lambda"
_LETTERS = dict(zip("αβγδηθκμνπρστφΔΛ", _GREEK.split(), strict=True))
_LETTERS |= {"ε": "epsilon varepsilon eps", "λ": "lambda lambda_ lam lmbda", "l": r"\ell"}

# A token, and the other ways to write it. A word may have a backslash or not, unless shown.
_SPELLINGS = _LETTERS | {
    "Σ": "sum Sum SUM Sigma ∑",
    "Π": "prod ∏",
    "mean": r"mean \overline",
    "∞": "infinity Infinity infty inf Inf oo",
    "…": r"... \dots \ldots \cdots ⋯",
    "∂": r"\partial",
    "∇": "nabla",
    "T": r"\top \intercal ⊤",
    "-": "− – ‑ ‐",
    "±": r"\pm +- +/-",
    "*": r"\times \ast \star × ∗ ⋆",
    "·": r"\cdot @ ⋅ •",
    "∘": r"\odot .* ⊙",
    "/": r"\div ./ ÷ ⁄",
    "^": "** .^",
    "=": r"== := \equiv \coloneqq \triangleq ≡",
    "≈": r"\approx ~=",
    "∝": "propto",
    "∼": r"\sim ~",
    "≠": r"\neq \ne !=",
    "<": r"\lt",
    ">": r"\gt",
    "≤": r"\le \leq <=",
    "≥": r"\ge \geq >=",
    "∈": "in",
    "∉": r"\notin",
    "⇔": "iff Longleftrightarrow Leftrightarrow <=> <==> <-> ⟺",
    "⇒": "implies Longrightarrow Rightarrow therefore => ==> ⟹ ∴",
    "→": r"\to \rightarrow -> -->",
    ",": r"; \qquad",
    "gap": r"\quad",
    "(": r"[ \{ 〖",
    ")": r"] \} \rvert \rVert \rangle ⟩ 〗",
    "|": r"\mid \vert",
    "‖": r"\| \Vert ||",
    "abs (": r"\lvert",
    "norm (": r"\lVert",
    "dot (": r"\langle ⟨",
    "if": "if for when",
    "else": "else otherwise",
    "frac": "frac dfrac tfrac",
    "log": "log ln",
    "sqrt": "sqrt √",
    "sign": "sign sgn",
    "max": "max maximum",
    "min": "min minimum",
    "pow": "pow power",
    "#Var": "Var var",
    "#Cov": "Cov cov",
    "#const": "const",
    **{word: word for word in ("and", "or", "exp", "abs", "norm", "dot", "square", "len", "range")},
    TILDE: r"\tilde \widetilde",
    HAT: r"\hat \widehat",
    BAR: r"\bar",
    "": r"""\left \right \middle \big \Big \bigg \Bigg \bigl \bigr \Bigl \Bigr \biggl \biggr
        \, \; \: \! \displaystyle \textstyle \limits \nonumber \notag \boxed \mathbf \mathbb \vec
        \mathcal \mathit \mathsf \mathscr \mathrm \boldsymbol \bm \rm \bf \cal \sf \it ▒"""
    + " \N{FUNCTION APPLICATION}",
}
SPELLED = {way: token for token, ways in _SPELLINGS.items() for way in ways.split()}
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
_SPELT_LETTER = _any_of([way for ways in _LETTERS.values() for way in ways.split()])
_SHORT_WORDS = "am an as at be by do go he if in is it me my no of ok on or so to up us we vs"
_PRIMES = r"(?:'|″|\\prime)+"

# What stands for several tokens, or none. The first rule that fits applies.
_SHORTHANDS = [
    (r"(?<=[\w)])\.T\b", "^ T"),  # w.T
    (r"(?<=[\w)}]) \. (?=[\w(]|\\math|\\vec)|(?<=[^\W\d])\.(?=[^\W\d])", "·"),  # w.x, and w . x
    (
        r"(?<=\})\s+(?=\{)|[^\S\n]+|\\ |\\(?:left|right)\.|(?:np|numpy|math)\.(?:linalg\.)?",
        "",
    ),  # np.exp
    (r"\\(?:label|tag\*?|color|eqref|ref|hspace)\{[^{}]*\}", ""),  # \tag{1}
    (r"\\begin\{d?cases\}|\\left\\\{\s*\\begin\{array\}\{\w+\}", "cases"),
    (r"\\end\{d?cases\}|\\end\{array\}\s*\\right\b\.?", ")"),
    (r"\\(?:begin|end)\{\w+\*?\}|\\[][()]|\$\$?|`+", "$"),  # the edge of some mathematics
    (
        r"\\\\\s*&(?![^\n]*(?<!_\{\w)[=<>⇔⇒]|[^\n]*\\(?:[lg]e|approx|Long|iff|Right|implies))",
        "",
    ),  # a line that runs on
    (r"\\\\(?:\[\d\w+\])?", r"\\\\"),  # \\[2pt]
    (r"\\[dt]?frac *(\d) *(\d)", r"frac \1 \2"),  # \frac12
    (r"(?<=\w)(?:_?tilde(?![a-z])|~(?!P))", f"after{TILDE}"),  # w_tilde, w~
    (r"(?<=\w)_hat(?![a-z])", f"after{HAT}"),  # w_hat
    (r"(?<=\w)_?star(?![a-z])", "_ *"),  # x_star
    (r"sum over (\w'*) of", r"Σ _ \1"),
    (r"\bS([xty])([xty])\b", r"S _ { \1 \2 }"),  # Sxx
    (r"(?<=\w)\.\.(?=\w+\})", "} ^ {"),  # sum_{i=1..N}
    (r"(?:(?<=\|\|)|(?<=\\\|)|(?<=‖)|(?<=Vert))(?:_2|_\{2\}|₂)", ""),  # ||w||_2
    (r"_\{([a-z])([a-z])\}|_([a-z])([a-z])(?![a-z_]|\^\{?\()", r"_ { \1\3 \2\4 }"),  # y_it
    (r"_([a-z])(?=[a-z][_^])", r"_ \1"),  # w_jx_j
    (r"_L(\d)", r"_ { L _ \1 }"),  # E_L2
    (r"(?<=log)(2|10)(?=\()", r"_ \1"),  # log10(x)
]
_RULES = [(re.compile(pattern), tokens) for pattern, tokens in _SHORTHANDS]
_PIECE = re.compile(
    rf"""(?P<number> (?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+) (?:[eE][-+]?[0-9]+)? )
       | _ (?P<brace>\{{)? (?: \\(?:text|mathrm) \{{ (?P<label>[a-zA-Z ]{{2,}}) \}}
                             | (?:\\rm\ |\\(?=max|min))? (?P<plain_label>[a-zA-Z]{{3,}})
                           ) (?(brace)\}})
       | \\(?:text[a-z]*|intertext|mathrm|operatorname|mbox|emph) \s* \{{ (?P<text>[^{{}}]*) \}}
       | (?P<primes> {_PRIMES} | \^\{{{_PRIMES}\}} | \^{_PRIMES} )
       | (?P<raised>[{_RAISED}]+) | (?P<lowered>[{_LOWERED}]+) | (?P<fraction>[¼-¾⅓-⅞])
       | (?P<command>\\[a-zA-Z]+)
       | (?P<word> lambda_(?![\w{{]) | [a-zA-Z]+?(?=tilde|star\b) | [a-zA-Z]+(?:'[st]\b)? )
         (?![{TILDE}{HAT}{BAR}])
       | {_any_of([way for way in SPELLED if not way[-1].isalpha()])}
       | [^{TILDE}{HAT}{BAR}] [{TILDE}{HAT}{BAR}]? | .""",
    re.VERBOSE | re.DOTALL,
)


def _word(word: str, names: Collection[str]) -> list[str]:
    """A run of letters: something spelled out, a product such as wx or Nlambda, or else prose."""
    if word in SPELLED:
        return SPELLED[word].split()
    if word in names and not word.islower():  # MSE
        return [f"#{word}"]
    pieces = re.findall(f"{_SPELT_LETTER}|.", word)
    single = "".join(piece for piece in pieces if len(piece) == 1)
    is_spelt_out = len(single) < len(word) and re.fullmatch("d|[A-Z]?", single)
    is_english = word.lower() in _SHORT_WORDS.split() or re.search("(?=.{3}).*[aeiouy']", word)
    if is_english and not is_spelt_out:
        return [f"?{word}"]
    return [SPELLED.get(piece, piece) for piece in pieces]


def _pieces(found: re.Match[str], names: Collection[str] | None) -> list[str]:
    """The tokens for one match. A name of several letters starts with #, and prose with ?."""
    typed = found[0]
    if label := found["label"] or found["plain_label"]:  # η_max, but also eps_inf and w_alpha
        spelled = SPELLED.get(label, "")
        return ["_", spelled if len(spelled) == 1 else f"#{label}"]
    if (text := found["text"]) is not None:
        return [f"#{text.strip()}"] if names is None or text.strip() in names else []
    if found["raised"] or found["lowered"] or found["fraction"]:
        around = "^{%s}" if found["raised"] else "_{%s}" if found["lowered"] else "(%s)"
        return list(_texts(around % unicodedata.normalize("NFKC", typed), names))
    if found["primes"]:
        return ["'"] * len(re.findall("'|prime", typed.replace("″", "''")))
    if found["word"]:
        return _word(typed, names or ())
    if found["command"] and typed not in SPELLED:
        return SPELLED.get(typed[1:], typed).split()
    return SPELLED.get(typed, typed).split(" ") if SPELLED.get(typed) != "" else []


def _spans(text: str, names: Collection[str] | None, at: int = 0) -> Iterator[tuple[str, int, int]]:
    """Each piece of `text` from `at` on, with its start and its end."""
    while at < len(text):
        for rule, tokens in _RULES:
            if found := rule.match(text, at):
                pieces = found.expand(tokens).split() if tokens else []
                break
        else:
            found = _PIECE.match(text, at)
            assert found  # its last alternative takes any character
            pieces = _pieces(found, names)
            if found["text"] and not pieces:  # prose, which may have formulas in it
                yield from _spans(text[: found.end("text")], names, found.start("text"))
        yield from ((piece, at, found.end()) for piece in pieces)
        at = found.end()


def _texts(text: str, names: Collection[str] | None) -> Iterator[str]:
    return (piece for piece, _, _ in _spans(text, names))


def _plain(character: str) -> str:
    """An italic, bold or look-alike character as the ordinary one: 𝐰 is w, and ϵ is ε."""
    plain = unicodedata.normalize("NFKC", character.replace("′", "'").replace("’", "'"))
    return plain if len(plain) == 1 and character not in _RAISED + _LOWERED else character


def tokenize(text: str, names: Collection[str] | None = ()) -> list[Token]:
    r"""The tokens of `text`. What is in a \text{…} is prose, unless it is among the `names`."""
    tokens: list[Token] = []
    accent = ""  # waiting for its letter, as after \tilde
    for piece, start, end in _spans("".join(map(_plain, text)), names):
        after_letter = bool(tokens) and tokens[-1].kind == "NAME"
        if piece in (TILDE, HAT, BAR):
            accent = piece
        elif after_letter and (piece == "'" or piece.startswith("after")):
            name = tokens[-1].text + piece.removeprefix("after")
            tokens[-1] = tokens[-1]._replace(text=name, end=end)
        elif piece in _KIND:
            tokens.append(Token(_KIND[piece], piece, start, end))
        elif re.match(r"\.?[0-9]", piece):
            tokens.append(Token("NUMBER", piece, start, end))
        elif re.fullmatch(r"\?.+", piece):
            tokens.append(Token("WORD", piece[1:], start, end))
        elif re.fullmatch(rf"#.+|[^\W\d_][{TILDE}{HAT}{BAR}]?'*|[∞…]", piece):
            name = unicodedata.normalize("NFD", piece.removeprefix("#")) + accent
            tokens.append(Token("NAME", name, start, end))
            accent = ""
        else:
            tokens.append(Token(piece, piece, start, end))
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
