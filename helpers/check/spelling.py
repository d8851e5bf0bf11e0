"""From TeX, plain text or Unicode to one spelling, so that one small grammar can read them all."""

import re
import unicodedata
from collections.abc import Collection
from typing import Any

MAX_LENGTH = 1000
TILDE = "\N{COMBINING TILDE}"


class Unreadable(ValueError):
    """Text that is no formula, or one past a limit. The message says which."""


_GREEK = "alpha beta gamma delta epsilon eta theta kappa lambda mu pi rho sigma tau"
_SAME = {  # a token, and the other ways to write it, with or without a backslash
    **dict(zip("αβγδεηθκλμπρστ", _GREEK.split(), strict=True)),
    "ε": "epsilon varepsilon eps",
    "λ": "lambda lam",
    "Σ": "sum Sum Sigma ∑",
    "Π": "prod ∏",
    "∞": "infinity Infinity infty inf Inf oo",
    "∂": "partial",
    "⊤": "top",
    "+": "plus",
    "-": "minus negative − –",
    "±": "pm +- +/-",
    "*": "cdot times ast star .* @ × · ⋅ ∗",
    "/": "div ./ ÷ ⁄",
    "^": "** .^",
    "=": "== approx ≈",
    "≠": "neq !=",
    "<": r"\lt",
    ">": r"\gt",
    "≤": r"\le leq <=",
    "≥": r"\ge geq >=",
    "∈": "in",
    "⇔": "iff Longleftrightarrow Leftrightarrow",
    "⇒": "implies Longrightarrow Rightarrow",
    ",": r"; : \\ mid qquad else otherwise",
    "(": r"[ { \{",
    ")": r"] } \} rvert rVert",
    "abs (": "lvert",
    "norm (": "lVert",
    "‖": r"\| ||",
    "if": "if for when",
    "and": "and",
    "or": "or",
    "frac": "frac dfrac tfrac",
    "log": "log ln",
    "sqrt": "sqrt √",
    "sign": "sign sgn",
    "@Var": "Var",
    **{name: name for name in ("exp", "abs", "norm", "mean")},
    "max": "max maximum",
    "min": "min minimum",
    "": r"left right Bigl Bigr Big bigl bigr big quad displaystyle limits \, \; \: \! $ & ~",
}
WORDS = {word: token for token, words in _SAME.items() for word in words.split()}
_WORD = "|".join(map(re.escape, sorted(WORDS, key=len, reverse=True)))
_LETTER = r"[^\W\d_]"
_TOKEN = re.compile(
    rf"""(?P<number> (?:\d+(?:\.\d+)?|\.\d+) (?:[eE][-+]?\d+)? )
       | \\(?:text|mathrm|operatorname) \s* \{{ \s* (?P<name>[a-zA-Z][-a-zA-Z\ ]*?) [\s.,]* \}}
       | \\(?P<command>[a-zA-Z]+)
       | (?P<word>{_WORD})
       | \S {TILDE}?""",
    re.VERBOSE | re.ASCII,
)
_AS_CASES = r"\\begin{cases}\1\\end{cases}"
_INDEXED = r"\s*\w(?:_\w|_\{\w+\})?\s*"
_COMPREHENSION = r"sum\(((?:(?!sum\().)+?) for (\w) in range\((?:([^,()]+),)?([^,()]+)\)\)"


def _as_sum(found: re.Match[str]) -> str:
    body, index, first, stop = found.groups()
    limits = f"_({index}={first})^({stop}-1)" if first else f"_({index}=1)^({stop})"
    return f"(Σ{limits} ({body}))"


_REWRITES: list[tuple[str, Any]] = [
    (r"(?s)\\left\\\{\s*\\begin\{array\}\{\w+\}(.*?)\\end\{array\}\s*\\right\.", _AS_CASES),
    (r"\\begin\{cases\}(?s:.*?)\\end\{cases\}", lambda cases: cases[0].replace("&", " if ")),
    (r"\\\\\s*&|\\(?:begin|end)\{align(?:ed)?\*?\}|(?<!\\)\\ ", " "),  # a line that runs on
    (r"\\begin\{cases\}|\\\[|\\\(", "("),
    (r"\\end\{cases\}|\\\]|\\\)", ")"),
    (r"\\(?:math(?:bf|bb|cal|it)|boldsymbol|bm|vec)\b\s*(?:\{\s*(\\?\w)\s*\})?", r" \1"),
    (r"\b(?:np|numpy|math)\.|\{,\}", ""),
    (r"(?:\\(?:wide)?|\b)tilde\s*(?:[{(]\s*(\w)\s*[})]|(\w))", rf" \1\2{TILDE}"),
    (r"\\(?:wide)?tilde\s*\{\s*(\w)", rf"{{\1{TILDE}"),
    (r"(\w)(?:_?tilde|~)|~(\w)", rf"\1\2{TILDE}"),
    (r"(\\[dt]?frac\s*\d)\s*(\d)", r"\1 \2 "),
    (rf"/(\d+{_LETTER})(?![\w^(\[{TILDE}])", r"/(\1)"),  # 1/2N, as people mean it
    *[(_COMPREHENSION, _as_sum)] * 2,  # Python's sum(… for i in range(…)), two deep
    (r"(?<=\w)(?<!E)(?<!Var)\[\w(?:[-+,] ?\w)?\]", r"_\g<0>"),  # x[i]
    (r"(?<![\\\w])([xytw])(\([ijnt](?:[-+,][ijkt\d])?\))", r"\1_\2"),  # x(i)
    (rf"(?<={_LETTER})\.(?={_LETTER})", "*"),  # w.x
    (rf"(?<![\\\w])(eps(?:ilon)?|log|[^\W\deE_]{TILDE}?)(\d+)\b(?!\.)", r"\1_\2"),  # w1, log2
    (rf"_(?!{_WORD})([a-z]{{2}})(?![\w{TILDE}]|(?<![ijk])\^)", r"_(\1)"),  # y_it, not w_jx_j
    (rf"exp({_INDEXED}(?:\\cdot|[·*]){_INDEXED})", r"exp(\1)"),  # exp w·x
    (r"\^\{(\(\w\))\s*(\d)\}", r"^\1^\2"),  # x^{(i)2}
    (r"(?<=\\\||\|\|)_2", ""),
    (r"\\?%", "/100"),
]
_PUNCTUATION = [  # among the tokens: what joins two of them, or separates nothing
    (" '", "'"),
    (r"\( \* \)", "*"),
    (r"( [,.])* if( if)*", " if"),
    (r"( if)?( [,.])+(?= )", " ,"),
    (r" , ([=<>≤≥⇔⇒)])", r" \1"),
]


def _unicode(text: str) -> str:
    """Raised, lowered and fancy characters as plain ones."""
    text = re.sub("[⁰¹²³⁴-⁾ⁱⁿᵀ]+", r"^(\g<0>)", text)
    text = re.sub("[₀-ₜᵢⱼ]+", r"_(\g<0>)", re.sub("[¼-¾⅓-⅞]", r"(\g<0>)", text))
    return unicodedata.normalize("NFKC", text).replace("ỹ", f"y{TILDE}").replace("′", "'")


def _token(found: re.Match[str]) -> str:
    if name := found["name"]:
        return WORDS.get(name, f"#{name.replace(' ', '-')}" if len(name) > 1 else name)
    if found["command"] and not {found[0], found["command"]} & WORDS.keys():
        raise Unreadable(f"the command {found[0]} is not known")
    return WORDS.get(found[0], WORDS.get(found["command"], found[0]))


def _bars(tokens: list[str]) -> list[str]:
    """Within one bracket, bars that pair up are absolute values, and a lone one is "given"."""
    levels: list[list[int]] = [[]]
    for at, token in enumerate(tokens):
        if token.endswith("("):
            levels.append([])
        elif token in ("|", "‖") and levels:
            levels[-1].append(at)
        elif token == ")" and levels:
            bars = levels.pop()
            for n, bar in enumerate(bars):
                opening = "abs (" if tokens[bar] == "|" else "norm ("
                tokens[bar] = "," if len(bars) == 1 else ")" if n % 2 else opening
    return tokens


def spell(text: str, functions: Collection[str] | None) -> str:
    """The tokens of `text` in one bracket. Those of `functions`, or all letters, get an @."""
    if len(text) > MAX_LENGTH:
        raise Unreadable(f"it is longer than {MAX_LENGTH:,} characters")
    text = _unicode(text)
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    spelled = " ".join(" ".join(_bars(["(", *map(_token, _TOKEN.finditer(text)), ")"])).split())
    if re.search(r"frac \( d ", spelled):
        spelled = spelled.replace("( d ", "( ∂ ")
    for pattern, replacement in _PUNCTUATION:
        spelled = re.sub(pattern, replacement, spelled)

    def mark(name: re.Match[str]) -> str:
        called = functions is None or name[0].rstrip("'") in functions
        return f"@{name[0]}" if called and name[0] not in "ΣΠ" else name[0]

    return re.sub(rf"(?<= )(?:#\S+|{_LETTER}{TILDE}?'*)(?= )", mark, spelled)
