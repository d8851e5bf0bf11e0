"""Marking a student's answer. The practice notebooks and `--check` both come through here."""

import re
from typing import Any, NamedTuple

from helpers.check import notation
from helpers.check.asks import Mark, Problem, Words
from helpers.check.scope import Undefined
from helpers.check.spelling import MAX_LENGTH, WORDS, Unreadable
from helpers.show import recorded


class Ask(NamedTuple):
    """One row of an answer sheet. Its prompt is Markdown, and gives nothing away."""

    name: str
    prompt: str
    kind: Words
    problem: Problem


def asked(notebook: Any) -> dict[str, list[Ask]]:
    """What each part of an executed notebook asks for, with its main result first."""
    module, given = notation.declared(notebook), notation.given(notebook)
    values = {part: answer["values"] for part, answer in recorded.answers(notebook).items()}
    kinds = module.asked(values) if module and hasattr(module, "asked") else {}
    rows = {}
    for part in (part for part in values if part != "further"):
        problem = Problem(notation.of_part(module, part), given.get(part, {}))
        listed = kinds.get(part, [Words("answer", about="Your answer")])
        rows[part] = [Ask(kind.name, kind.prompt, kind, problem) for kind in listed]
    return rows


def _same(name: str) -> str:
    """A row's name however it is spelled: λ, Lambda or \\lambda."""
    spelled = (WORDS.get(word, word) for word in re.findall(r"[^\W_]+", name.casefold()))
    return "".join(spelled).removesuffix("tilde")


def _is_prose(text: str) -> bool:
    words = re.findall(r"(?<!\S)[^\W\d_]{2,}(?=[.,;:!?]?(?:\s|$))", text)
    return sum(word not in WORDS and not word.isupper() for word in words) >= 2


def mark(asks: list[Ask], name: str, text: str) -> Mark:
    """The verdict on `text` as the answer to the row `name` of a part, or to its first row."""
    name, text = name.strip(), " ".join(text.replace("\n", " ; ").split()).strip("; ")
    rows = [ask for ask in asks if name in ("", ask.name)]
    rows += [ask for ask in asks if _same(name) == _same(ask.name)]
    if not text:
        return Mark("blank")
    if not rows:
        return Mark("unreadable", f"This part asks for: {', '.join(ask.name for ask in asks)}.")
    try:
        if len(text) > MAX_LENGTH and type(rows[0].kind) is not Words:
            raise Unreadable(f"it is longer than {MAX_LENGTH:,} characters")
        return rows[0].kind.judge(text, rows[0].problem)
    except (Unreadable, Undefined, OverflowError) as error:
        if _is_prose(text):
            return Words.judge(rows[0].kind, text, rows[0].problem)
        return Mark("unreadable", f"This could not be read: {error}.")
