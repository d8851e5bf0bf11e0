"""Verifying the equations that a reader sees, from their own TeX."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from nbconvert.filters.markdown_mistune import MarkdownWithMath

from helpers import cells
from helpers.check import notation
from helpers.check.steps import Step, counterexample, difference, steps
from helpers.errors import InputError
from helpers.formula.errors import Undefined, Unreadable
from helpers.formula.evaluation import Scope, Trace
from helpers.show.recorded import solved

MAX_EXEMPT = 5
_MARKDOWN: Any = MarkdownWithMath(None)  # type: ignore[arg-type]
_TAGS = re.compile(r"(?s)<!--.*?-->|<(script|style|pre|code)\b.*?</\1>|</?[a-zA-Z][^<>$]*>|^<")
_EXEMPTION = re.compile(r"% unchecked: *(\S.*)")
_SETTING = re.compile(r"(\\?[a-zA-Z]+|\w) *= *(\\?[a-zA-Z]+|\w|-?[\d./]+|\\frac\{\d+\}\{\d+\})")


class FalseStep(ArithmeticError):
    """Two sides that differ. The message shows both, and their values."""


def _is_step(inline: str) -> bool:
    """Inline mathematics counts if it has an equals sign, unless it just sets a letter: k = 0."""
    return "=" in re.sub(r"_\{[^{}]*\}", "", inline) and not _SETTING.fullmatch(inline)


@cache
def mathematics(markdown: str) -> list[tuple[str, bool]]:
    """The TeX of each equation and whether it is displayed, found as the HTML export finds it."""

    def within(tokens: list[dict[str, Any]]) -> Iterator[tuple[str, bool]]:
        for token in tokens:
            source = (token.get("raw") or token.get("attrs", {}).get("body", "")).strip()
            if token["type"] in ("block_math", "latex_environment"):
                yield source, True
            elif token["type"] == "inline_math" and _is_step(source):
                yield source, False
            elif token["type"] == "block_html":  # Jupyter typesets what is between the tags
                yield from mathematics(_TAGS.sub("\n\n", source).replace("\n    ", "\n"))
            yield from within(token.get("children", []))

    return list(within(_MARKDOWN(markdown))) if re.search(r"[$\\]", markdown) else []


class Equation(NamedTuple):
    """Some TeX and its notation. It may hold in general, or only at the values that are `given`."""

    source: str
    notation: notation.Notation
    given: tuple[tuple[str, float], ...] = ()

    def instances(self, in_general: bool) -> list[Scope]:
        return notation.instances(self.notation, {} if in_general else dict(self.given), Trace())


def _test(step: Step, equation: Equation) -> None:
    for in_general in (True, False) if equation.given else (True,):
        if not (scope := counterexample(step, equation.instances(in_general))):
            return
        failure = FalseStep(difference(step, scope))
    raise failure


@cache  # the variants of a notebook share most of their equations
def check(equation: Equation) -> int:
    """Raise unless every step of an equation holds on every instance. Returns how many it has."""
    claims = equation.instances(in_general=True)[0].read(equation.source)
    found = [step for claim in claims for step in steps(claim)]
    for step in found:
        _test(step, equation)
    return len(found)


def equations(notebook: Any) -> Iterator[tuple[str, Any, Equation, bool]]:
    """Every equation with its part and cell, and whether it is displayed.

    What is typed must hold in general. What is computed may hold only at the question's values.
    """
    solution = solved(notebook)
    if not (module := notation.declared(solution["notation"])):
        return
    for part, cell in cells.with_parts(notebook):
        meanings = notation.of_part(module, cells.first_tagged(cell, "notation") or part)
        texts, given = [cell.source], {}
        if cell.cell_type != "markdown":
            outputs = cell.get("outputs", [])
            texts = [output.get("data", {}).get("text/markdown", "") for output in outputs]
            given = notation.fixed(solution["given"].get(part, {}))
        for source, displayed in (found for text in texts for found in mathematics(text)):
            yield part, cell, Equation(source, meanings, tuple(given.items())), displayed


def _steps_in(equation: Equation, where: str) -> int:
    """As `check`, with a message for the notebook's author."""
    try:
        return check(equation)
    except FalseStep as error:
        raise InputError(f"{where}: a step is false: {error}") from None
    except (Unreadable, Undefined) as error:
        raise InputError(f"{where}: cannot check ${equation.source}$: {error}") from None


def verify(notebook: Any, name: str) -> None:
    """Check an executed notebook against its notation, if it has one, and note what was checked."""
    total, exempt = 0, []
    for place in notebook, *notebook.cells:  # what an earlier build noted
        place.metadata.get("ml_report", {}).pop("verified", None)
    for part, cell, equation, displayed in equations(notebook):
        source, where = equation.source, f"{name}, part {part}" if part else name
        if reason := _EXEMPTION.search(source):
            exempt.append({"part": part, "tex": source.replace(reason[0], ""), "reason": reason[1]})
        else:
            total += _steps_in(equation, where)
        if len(exempt) > MAX_EXEMPT:
            raise InputError(f"{where}: over {MAX_EXEMPT} equations are marked as unchecked")
        if displayed and not reason:
            cell.metadata.setdefault("ml_report", {}).setdefault("verified", []).append(source)
    if solved(notebook)["notation"]:
        notebook.metadata["ml_report"]["verified"] = {"steps": total, "exempt": exempt}
