"""Judging an answer that is one word."""

import html
import re
from collections.abc import Collection, Mapping

from helpers.check.remarks import without_bold
from helpers.check.verdicts import Mark
from helpers.formula.errors import Unreadable

# A figure after a choice, such as (95%), is ignored. Words never are, as they could reverse it.
_FIGURE = re.compile(r" \((p ?= ?)?[\d.,]+ ?(%|parameters|weights|units)?\)\.?$")
_TEX_TEXT = re.compile(r"\\text[a-z]*\{([^{}]*)\}")


def mark(
    text: str, right: Mapping[str, str], options: Collection[str], mistakes: Mapping[str, str]
) -> Mark:
    """`right` maps each right word to a remark, and `mistakes` some wrong ones to a hint.

    Any other of the `options` is wrong, or with no options any other word. The rest is Unreadable.
    """
    plain = _TEX_TEXT.sub(r"\1", html.unescape(without_bold(text)))
    typed = _FIGURE.sub("", plain.strip().casefold())
    word = re.sub(r"^the (?=\S)| (model|layer)$", "", typed.strip("\"'“”‘’`$.,! "))
    for listed, remark in right.items():
        if listed.casefold() in (typed, word):  # the answer may itself be a full stop
            return Mark("right", remark)
    for listed, hint in mistakes.items():
        if listed.casefold() in (typed, word):
            return Mark("wrong", hint, mistake=hint)
    is_token = not options and re.fullmatch(r"\w+|</?\w+>|\W", word or typed)  # or <UNK>
    if is_token or word in map(str.casefold, options):
        return Mark("wrong", "It is another one.")
    wanted = " or ".join(options) or "one word"
    raise Unreadable(f"“{text.strip()}” is not one of the answers; give just {wanted}")
