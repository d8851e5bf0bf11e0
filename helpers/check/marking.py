"""Marking a student's answer. The practice notebooks and `--check` both come through here."""

import re
from typing import Any, NamedTuple

from helpers.check import notation
from helpers.check.asks import Mark, Problem, Words
from helpers.check.scope import Undefined
from helpers.check.spelling import MAX_LENGTH, WORDS, Unreadable


class Ask(NamedTuple):
    """One row of an answer sheet. Its prompt is Markdown, and gives nothing away."""

    name: str
    prompt: str
    kind: Words
    problem: Problem


def asked(solved: dict[str, Any]) -> dict[str, list[Ask]]:
    """What each part of a solved problem asks for, with its main result first."""
    module, values = notation.declared(solved["notation"]), solved["values"]
    questions = notation.questions(solved["notation"])
    kinds = questions.asked(values) if questions and hasattr(questions, "asked") else {}
    rows = {}
    for part in (part for part in values if part != "further"):
        given = notation.fixed(solved["given"].get(part, {}))
        problem = Problem(notation.of_part(module, part), given)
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


def row(asks: list[Ask], name: str) -> Ask | None:
    """The row of a part that has this name in any spelling. No name means the first."""
    rows = [ask for ask in asks if name.strip() in ("", ask.name)]
    rows += [ask for ask in asks if _same(name) == _same(ask.name)]
    return rows[0] if rows else None


def mark(asks: list[Ask], name: str, text: str) -> Mark:
    """The verdict on `text` as the answer to the row `name` of a part, or to its first row."""
    text = " ".join(text.replace("\n", " ; ").split()).strip("; ")
    if not text:
        return Mark("blank")
    if not (ask := row(asks, name)):
        return Mark("unreadable", f"This part asks for: {', '.join(ask.name for ask in asks)}.")
    try:
        if len(text) > MAX_LENGTH and type(ask.kind) is not Words:
            raise Unreadable(f"it is longer than {MAX_LENGTH:,} characters")
        return ask.kind.judge(text, ask.problem)
    except (Unreadable, Undefined, OverflowError) as error:
        if _is_prose(text):
            return Words.judge(ask.kind, text, ask.problem)
        return Mark("unreadable", f"This could not be read: {error}.")
