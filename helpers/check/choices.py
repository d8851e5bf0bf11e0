"""Judging an answer that is one word."""

import html
import re
from collections.abc import Collection, Mapping

from helpers.check.remarks import without_bold
from helpers.check.verdicts import Mark
from helpers.formula.errors import Unreadable

# Words beside a choice can always take it back, so only a figure is passed over.
_FIGURE = re.compile(r" \((p ?= ?)?[\d.,]+ ?(%|parameters|weights|units)?\)\.?$")
_TEX_TEXT = re.compile(r"\\text[a-z]*\{([^{}]*)\}")


def mark(
    text: str, right: Mapping[str, str], options: Collection[str], mistakes: Mapping[str, str]
) -> Mark:
    """With no `options`, any one token is an answer."""
    plain = _TEX_TEXT.sub(r"\1", html.unescape(without_bold(text)))
    typed = _FIGURE.sub("", plain.strip().casefold())
    word = re.sub(r"^the (?=\S)| (model|layer)$", "", typed.strip("\"'“”‘’`$.,! "))
    for listed, remark in right.items():
        if listed.casefold() in (typed, word):  # the answer may itself be a full stop
            return Mark("right", remark)
    for listed, hint in mistakes.items():
        if listed.casefold() in (typed, word):
            return Mark("wrong", hint, mistake=hint)
    is_token = not options and re.fullmatch(r"\w+|</?\w+>|\W", word or typed)
    if is_token or word in map(str.casefold, options):
        return Mark("wrong", "It is another one.")
    wanted = " or ".join(options) or "one word"
    raise Unreadable(f"“{text.strip()}” is not one of the answers; give just {wanted}")
