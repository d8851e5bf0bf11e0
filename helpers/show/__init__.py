"""How a question, sentence, table, figure, answer or source listing appears in a notebook.

Computed text is always shown as typed. Only a template, which the notebook's author writes, is
Markdown.
"""

import base64
import inspect
from collections.abc import Callable, Collection, Iterable, Mapping
from numbers import Real
from pathlib import Path
from typing import Any

import pandas as pd
from IPython.display import display
from matplotlib.figure import Figure

from helpers.bundled import DATA, sha256
from helpers.figures.fingerprint import fingerprint
from helpers.figures.style import png
from helpers.show import markup
from helpers.show.freshness import keep_fresh as keep_fresh
from helpers.show.literal import answer_body, literal
from helpers.show.recorded import as_json
from helpers.show.sliders import sliders as sliders


def _markdown(source: str, **facts: Any) -> None:
    display({"text/markdown": source}, metadata={"ml_report": facts}, raw=True)


def text(sentence: str, kind: str = "text") -> None:
    """A computed sentence. An empty one shows nothing."""
    if sentence:
        _markdown(literal(sentence), kind=kind)


def markdown(template: str, /, **values: Any) -> None:
    """Markdown with each value in the place of its <<name>>."""
    _markdown(markup.fill(template, values), kind="text")


def question(part: str, template: str, /, **values: Any) -> None:
    """A part's question, as for `markdown`. A number among the values fixes the symbol so named."""
    numbers = {name: value for name, value in values.items() if isinstance(value, Real)}
    source = f"**Question.** {markup.fill(template, values)}"
    _markdown(source, kind="question", part=part, given=as_json(numbers))


def data(sentence: str, files: Iterable[Path], made: Mapping[str, str] | None = None) -> None:
    """A sentence about the input, whose files the report lists and a question sheet hands out.

    `made` holds more files to hand out, as name: text.
    """
    paths = list(files)
    _markdown(
        literal(sentence),
        kind="text",
        files={path.name: sha256(path) for path in paths},
        bundled=[path.relative_to(DATA).as_posix() for path in paths if DATA in path.parents],
        paths=[path.as_posix() for path in paths if DATA not in path.parents],
        made=dict(made or {}),
    )


def table(
    frame: pd.DataFrame | pd.Series,
    formats: markup.Formats = "",
    chosen: Collection[Any] = (),
    caption: str = "",
) -> None:
    """A whole table, with the `chosen` rows in bold. An empty one shows nothing."""
    if len(frame):
        folds = 3 if frame.ndim == 1 and len(frame) > 20 else 1
        above = f"*{literal(caption)}*\n\n" if caption else ""
        rows = markup.table(pd.DataFrame(frame), formats, chosen, folds)
        _markdown(above + rows, kind="table", folds=folds)


def answer(
    part: str, sentence: str, formulas: dict[str, Any] | None = None, /, **values: Any
) -> None:
    """The answer to a part: a sentence, equations as {left side: right side} in TeX, and values."""
    equations = [markup.equation(left, right) for left, right in (formulas or {}).items()]
    heading = "Finding" if part == "further" else f"Answer {part}"
    _markdown(
        f"> **{heading}.** {answer_body(sentence, equations)}",
        kind="answer",
        part=part,
        text=sentence,
        values=as_json(values) | ({"formulas": equations} if equations else {}),
    )


def source(*functions: Callable[..., Any]) -> None:
    """The live source of the functions being taught."""
    listing = "\n\n".join(map(inspect.getsource, functions))
    _markdown(f"```python\n{listing}```", kind="source")


def figure(plot: Figure, alt: str) -> None:
    """A figure, with words for readers who cannot see it.

    Its plain-text form holds a fingerprint of the plotted data, which nbval compares.
    """
    plain = f"<Figure {fingerprint(plot)}: {alt}>"
    image = {"alt": alt, "width": round(100 * plot.get_figwidth())}
    display(
        {"image/png": base64.b64encode(png(plot)).decode(), "text/plain": plain},
        metadata={"image/png": image},
        raw=True,
    )
