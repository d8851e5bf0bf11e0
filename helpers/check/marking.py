"""Marking a student's answer. The command, the notebooks and the page all come through here."""

import re
from dataclasses import replace
from typing import Any, NamedTuple

from helpers.check import notation
from helpers.check.asks import FOR_A_PERSON, Kind, Number, Words, Working
from helpers.check.remarks import is_prose
from helpers.check.verdicts import Mark, Setting, spoilt, unreadable
from helpers.formula.errors import Undefined, Unreadable
from helpers.formula.grammar import MAX_LENGTH
from helpers.formula.spellings import SPELLED

_MONTH = r"(jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
_SPOILT = re.compile(  # by a spreadsheet
    rf"""\#[\w/]+[?!]? | err:\d+                                # #NAME?
       | \d{{4}}-\d\d?-\d\d? ([ T].*)?                          # 2027-01-03
       | \d\d? ([./-]) \d\d? \2 (19|20)?\d\d (\ .*)?            # 1/3/2027
       | \d\d?\.?[ -]?{_MONTH} ([ -]\d+)? | {_MONTH}[ -]\d+ (,\ \d+)?  # 3-Jan
       | \d\d?:\d\d (:\d\d)?""",
    re.VERBOSE | re.IGNORECASE,
)


class Ask(NamedTuple):
    """One row of an answer sheet. Its prompt is Markdown, and gives nothing away."""

    name: str
    prompt: str
    kind: Kind
    setting: Setting


def _with_bugs(kind: Kind, values: dict[str, Any]) -> Kind:
    """A number also knows what the notebook found that the usual bugs would give."""
    if not isinstance(kind, Number):
        return kind
    recorded = values.get("mistakes", {}).get(kind.name, {})
    bugs = {hint: lambda _, x=value: float(x) for hint, value in recorded.items()}
    return replace(kind, mistakes={**kind.mistakes, **bugs})


def asked(solved: dict[str, Any]) -> dict[str, list[Ask]]:
    """What each part of a solved problem asks for, with its main result first."""
    module, values = notation.declared(solved["notation"]), solved["values"]
    questions = notation.questions(solved["notation"])
    kinds = questions.asked(values) if questions else {}
    rows = {}
    for part in (part for part in values if part != "further"):
        given = notation.fixed(solved["given"].get(part, {}))
        setting = Setting(notation.of_part(module, part), given)
        listed = kinds.get(part, [Words("answer", about="Your answer")])
        rows[part] = [Ask(k.name, k.prompt, _with_bugs(k, values[part]), setting) for k in listed]
    return rows


def _same(name: str) -> str:
    """A row's name however it is spelled: λ, Lambda or \\lambda."""
    spelled = (SPELLED.get(word, word) for word in re.findall(r"[^\W_]+", name.casefold()))
    return "".join(spelled).removesuffix("tilde")


def row(asks: list[Ask], name: str) -> Ask | None:
    """The row of a part that has this name in any spelling. No name means the first."""
    rows = [ask for ask in asks if name.strip() in ("", ask.name)]
    rows = rows or [ask for ask in asks if _same(name) == _same(ask.name)]
    return rows[0] if rows else None


def _is_sentence(text: str) -> bool:
    return len(text.split()) > 3 and len(text) <= MAX_LENGTH and is_prose(text)


def mark(asks: list[Ask], name: str, text: str) -> Mark:
    """The verdict on `text` as the answer to the row `name` of a part, or to its first row."""
    if not text.strip():
        return Mark("blank")
    if not (ask := row(asks, name)):
        return Mark("unreadable", f"This part asks for: {', '.join(ask.name for ask in asks)}.")
    if len(text) > MAX_LENGTH and not isinstance(ask.kind, Words | Working):
        return Mark("unreadable", f"This is longer than {MAX_LENGTH:,} characters.")
    if _SPOILT.fullmatch(text.strip()):
        return spoilt(text)
    try:
        return ask.kind.judge(re.sub(r"\r\n?", "\n", text), ask.setting)
    except (Unreadable, Undefined, OverflowError) as error:
        return FOR_A_PERSON if _is_sentence(text) else unreadable(error)
