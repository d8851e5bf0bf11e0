"""The words around an answer: which can be passed over, and which may change it."""

import re

from helpers.formula.tokens import Token, outer, tokenize

# Words that take back or change what stands beside them, so that they are no mere remark.
_HEDGES = re.compile(
    r"""n't\b | \b(
        not? | cannot | never | neither | n?or | either | but
      | wrong | false | incorrect | impossible | opposite
      | maybe | perhaps | unless | except | instead | rather | else | otherwise | without
      | if | when | only | provided | assum\w+ | count(ing|ed) | index\w* | based?
      | than | least | most | more | less | over | under | above | below | up | each | per
      | minus | negat\w+ | plus | times | twice | half | doubled | tripled | halved
      | squared? | cubed | inver\w+ | recipro\w+ | divided | multiplied | scaled | summed
      | averaged | normali\w+ | mod | factorial | bits? | deviation | std
      | zero | two | three | mil+ | [mb]l?n
      | (hundred | thousand | [mb]illion | trillion | dozen | tenth | third | quarter)\w*
    )\b""",
    re.VERBOSE | re.IGNORECASE,
)
# A remark may change the answer in ways that no list of hedges holds, so few are passed over.
_HARMLESS = re.compile(
    r"""\ ?(since|because)\ .*                               # a reason
      | ( ([A-Z]{3,}|and) \b\W* )+                           # words of the corpus
      | (?i: \W* ( the | an? | at | in | one | single | step | converges | fastest | optim(um|al)
                 | (double|repeated)\ root | approx(imately)? | rounded | exact(ly)? ) \b )+ \W*
    """,
    re.VERBOSE,
)
_TEX_TEXT = r"(?:\\[ ,;]| |~)*\\text\w*"  # with the space before it
_REMARKS = (
    r" \(([^()]+)\)",  # 1/3 (double root)
    r"(?:[,;.]| [-–—]|\n) *([^\W\d][^,;()]+)",  # 1/α, the fastest
    _TEX_TEXT + r"\{([^{}]+)\}",  # 1/α \text{ at the optimum}
)
_UNIT = (
    r"((?:[A-Za-z-]+ ){0,4}(?:[A-Za-z-]{2,}s|total|all|overall|approx|exactly|accuracy|MSE|NLL))"
)
_UNITS = (
    rf" {_UNIT}",  # 42522 trainable weights in all
    _TEX_TEXT + rf"\{{ ?{_UNIT}\}}",  # 42522\text{ weights}
)
_BOLD = re.compile(r"(?<![\w)*])\*\*(?=\S)(.+?)(?<=\S)\*\*(?![\w(*])")


def without_bold(text: str) -> str:
    return _BOLD.sub(r"\1", text)


def is_hedged(text: str) -> bool:
    return bool(_HEDGES.search(text))


def is_prose(text: str) -> bool:
    """Whether some text is words, with no number or symbol among them."""
    words = re.sub(r"(?<=\w\w)-(?=\w\w)|\b(in|[aI](?= [a-z]{3}))\b|[,.!()]", " ", text.lower())
    kinds = {token.kind for token in tokenize(words)}
    return "WORD" in kinds and kinds <= {"WORD", "and", "if"}


def without_remark(text: str, units: bool) -> str:
    """An answer without the remark in words that ends it, or with `units` also a unit."""
    text = re.sub(r"(?<!\.)\.$", "", text.strip())
    for pattern in _REMARKS + _UNITS * units:
        found = re.search(pattern + "$", text)
        if not found or not is_prose(found[1]) or is_hedged(found[1]):
            continue
        if pattern in _UNITS or _HARMLESS.fullmatch(found[1]):
            return without_remark(text[: found.start()], units)
    return text


def is_own_claim(tokens: list[Token], start: int, end: int, text: str) -> bool:
    """Whether a bracket holds a statement and stands apart, as in "p w (p = 1/2)", or in a box."""
    inside, at = tokens[start + 1 : end], tokens[start].start
    has_relation = any(token.kind == "RELATION" for token in outer(inside))
    if not has_relation or any(token.kind == "if" for token in inside):
        return False
    follows_space = text[:at][-1:] in " \n$"
    is_operand = tokens[start - 1].kind in ("RELATION", "SIGN", "TIMES")
    return text[:at].endswith("boxed") or (follows_space and text[at] in "([" and not is_operand)
