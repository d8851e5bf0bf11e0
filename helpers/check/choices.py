"""Judging an answer that is one word."""

import html
import re
from collections.abc import Collection, Mapping

from helpers.check.remarks import is_hedged, without_bold
from helpers.check.verdicts import Mark
from helpers.formula.errors import Unreadable


def mark(
    text: str, right: Mapping[str, str], options: Collection[str], mistakes: Mapping[str, str]
) -> Mark:
    """With no `options`, any one token is an answer."""
    typed = html.unescape(without_bold(text)).strip().casefold()
    aside = re.search(r" \(([^()]*)\)\.?$", typed)
    if aside and not is_hedged(aside[1]) and not any(o in aside[1] for o in options):
        typed = typed[: aside.start()]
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
