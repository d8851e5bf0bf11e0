"""Verifying the equations that a reader sees, from their own TeX."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any

from nbconvert.filters.markdown_mistune import MarkdownWithMath

from helpers import cells
from helpers.check import notation
from helpers.check.grammar import Node, walk
from helpers.check.printing import plain, shown
from helpers.check.scope import Scope, Undefined, instances
from helpers.check.spelling import Unreadable
from helpers.errors import InputError
from helpers.show.recorded import solved

MAX_EXEMPT = 5
_MARKDOWN: Any = MarkdownWithMath(None)  # type: ignore[arg-type]
_EXEMPTION = re.compile(r"% unchecked: *(\S.*)")
_SETTING = re.compile(r"(\\?[a-zA-Z]+|\w) *= *(\\?[a-zA-Z]+|\w|-?[\d./]+|\\frac\{\d+\}\{\d+\})")


class FalseStep(ArithmeticError):
    """Two sides that differ. The message shows both, and their values."""


def _is_step(inline: str) -> bool:
    """Inline mathematics counts if it has an equals sign, unless it just sets a letter: k = 0."""
    return "=" in re.sub(r"_\{[^{}]*\}", "", inline) and not _SETTING.fullmatch(inline)


def mathematics(markdown: str) -> Iterator[tuple[str, bool]]:
    """The TeX of each equation and whether it is displayed, found as the HTML export finds it."""

    def within(tokens: list[dict[str, Any]]) -> Iterator[tuple[str, bool]]:
        for token in tokens:
            source = (token.get("raw") or token.get("attrs", {}).get("body", "")).strip()
            if token["type"] in ("block_math", "latex_environment"):
                yield source, True
            elif token["type"] == "inline_math" and _is_step(source):
                yield source, False
            yield from within(token.get("children", []))

    return within(_MARKDOWN(markdown) if re.search(r"[$\\]", markdown) else [])


def steps(claim: Node, premise: Node | None = None) -> Iterator[tuple[Node, Node | None]]:
    """Each link of each chain in a claim, with the condition under which it is claimed."""
    match claim:
        case ("group" | "both", *claims):
            for one in claims:
                yield from steps(one, premise)
        case ("when", then, condition) | ("implies", condition, then):
            yield from steps(then, condition)
        case "iff", *sides:
            yield from ((("compare", a, "=", b), premise) for a, b in pairwise(sides))
        case "compare", *parts:
            links = range(0, len(parts) - 1, 2)
            yield from ((("compare", *parts[n : n + 3]), premise) for n in links)
        case _:
            raise Unreadable(f"{plain(claim)} claims nothing")


def _test(step: Node, premise: Node | None, scopes: list[Scope]) -> None:
    def holds(scope: Scope) -> bool | None:
        return None if premise and not scope(premise) else scope(step)

    tried = False
    for scope, held in (one for each in scopes for one in each.afresh().everywhere(holds)):
        tried = tried or held is not None
        if held is False:
            sides = (f"{plain(side)} is {shown(scope.values(side))}" for side in step[1::2])
            symbols = [node for node in walk(step) if node[0] == "symbol" and node not in step]
            instance = scope.describe(symbols)
            raise FalseStep(" but ".join(sides) + (instance and f", with {instance}"))
    if premise and not tried:
        raise FalseStep(f"its condition {plain(premise)} never holds on the instances tried")


def check(source: str, scopes: list[Scope]) -> int:
    """Raise unless every step of an equation holds on every instance. Returns how many it has."""
    found = list(steps(scopes[0].read(source)))
    for step, premise in found:
        _test(step, premise, scopes)
    return len(found)


def equations(notebook: Any) -> Iterator[tuple[str, Any, str, bool, list[list[Scope]]]]:
    """Every equation's part, cell, TeX and display, and the sets of instances it may hold on.

    What is typed must hold in general. What is computed may hold only at the question's values.
    """
    solution = solved(notebook)
    if not (module := notation.declared(solution["notation"])):
        return
    given = {part: notation.fixed(values) for part, values in solution["given"].items()}
    for part, cell in cells.with_parts(notebook):
        meanings = notation.of_part(module, cells.first_tagged(cell, "notation") or part)
        texts = [cell.source]
        settings: list[dict[str, float]] = [{}]
        if cell.cell_type != "markdown":
            outputs = cell.get("outputs", [])
            texts = [output.get("data", {}).get("text/markdown", "") for output in outputs]
            settings += filter(None, [given.get(part)])
        if found := [equation for text in texts for equation in mathematics(text)]:
            scopes = [instances(meanings, *s.items()) for s in settings]
            yield from ((part, cell, source, displayed, scopes) for source, displayed in found)


def check_any(source: str, choices: list[list[Scope]]) -> int:
    """As `check`, on whichever set of instances the equation holds."""
    for scopes in choices[:-1]:
        with suppress(FalseStep, Undefined):
            return check(source, scopes)
    return check(source, choices[-1])


def verify(notebook: Any, name: str) -> None:
    """Check an executed notebook against its notation, if it has one, and note what was checked."""
    total, exempt = 0, []
    for place in notebook, *notebook.cells:  # what an earlier build noted
        place.metadata.get("ml_report", {}).pop("verified", None)
    for part, cell, source, displayed, choices in equations(notebook):
        where = f"{name}, part {part}" if part else name
        if reason := _EXEMPTION.search(source):
            exempt.append({"part": part, "tex": source.replace(reason[0], ""), "reason": reason[1]})
            if len(exempt) > MAX_EXEMPT:
                raise InputError(f"{where}: over {MAX_EXEMPT} equations are marked as unchecked")
            continue
        try:
            total += check_any(source, choices)
        except FalseStep as error:
            raise InputError(f"{where}: a step is false: {error}") from None
        except (Unreadable, Undefined) as error:
            raise InputError(f"{where}: cannot check ${source}$: {error}") from None
        if displayed:
            cell.metadata.setdefault("ml_report", {}).setdefault("verified", []).append(source)
    if solved(notebook)["notation"]:
        notebook.metadata["ml_report"]["verified"] = {"steps": total, "exempt": exempt}
