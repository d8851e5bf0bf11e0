"""How a sentence, table, figure, answer or source listing appears in a notebook.

Text is always shown as typed. What the report needs at full precision rides in each output's
metadata, under "ml_report".
"""

import base64
import inspect
import math
from collections.abc import Callable, Collection, Iterable
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from IPython.display import display
from matplotlib.figure import Figure

from helpers.bundled import sha256
from helpers.figures.fingerprint import fingerprint
from helpers.figures.style import png
from helpers.formulas import latex
from helpers.show import markup
from helpers.show.literal import answer_body, literal

WIDGET = "application/vnd.jupyter.widget-view+json"


def _markdown(source: str, **facts: Any) -> None:
    display({"text/markdown": source}, metadata={"ml_report": facts} if facts else {}, raw=True)


def _json(value: Any) -> Any:
    """A value as strict JSON: a table is a list of rows, a formula TeX, and infinity a string."""
    if isinstance(value, pd.Series | pd.DataFrame):
        return _json(
            pd.DataFrame(value).reset_index(drop=value.index.name is None).to_dict("records")
        )
    if isinstance(value, dict):
        return {str(key): _json(item) for key, item in value.items()}
    if isinstance(value, np.ndarray | np.generic):
        return _json(value.tolist())
    if isinstance(value, list | tuple):
        return [_json(item) for item in value]
    if hasattr(value, "free_symbols"):
        if not value.is_comparable:
            return latex(value)
        return int(value) if value.is_Integer else float(value)
    if isinstance(value, float | Fraction):
        return None if math.isnan(value) else str(value) if math.isinf(value) else float(value)
    return value


def text(sentence: str, kind: str = "text") -> None:
    """A computed sentence. An empty one shows nothing."""
    if sentence:
        _markdown(literal(sentence), kind=kind)


def data(sentence: str, files: Iterable[Path]) -> None:
    """A sentence about the input. The report lists the checksums of its files."""
    _markdown(literal(sentence), kind="text", files={path.name: sha256(path) for path in files})


def table(
    frame: pd.DataFrame | pd.Series, formats: markup.Formats = "", chosen: Collection[Any] = ()
) -> None:
    """A whole table, with the `chosen` rows in bold. An empty one shows nothing."""
    if len(frame):
        folds = 3 if frame.ndim == 1 and len(frame) > 20 else 1
        _markdown(markup.table(pd.DataFrame(frame), formats, chosen, folds))


def answer(
    part: str, sentence: str, formulas: dict[str, Any] | None = None, /, **values: Any
) -> None:
    """The answer to a part: a sentence, equations as {left side in TeX: right side}, values."""
    equations = [f"{left} = {latex(right)}" for left, right in (formulas or {}).items()]
    heading = "Finding" if part == "further" else f"Answer {part}"
    recorded = _json(values) | ({"formulas": equations} if equations else {})
    _markdown(
        f"> **{heading}.** {answer_body(sentence, equations)}",
        kind="answer",
        part=part,
        text=sentence,
        values=recorded,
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


def sliders(draw: Callable[..., Figure], **ranges: tuple[float, float, float]) -> None:
    """A figure that is redrawn as its sliders move. Each range is (low, start, high)."""
    import ipywidgets  # slow to import, and only one notebook needs it

    image = ipywidgets.Image(format="png", layout={"width": "640px", "max_width": "100%"})
    controls = [
        ipywidgets.FloatSlider(
            start,
            min=low,
            max=high,
            step=(high - low) / 200,
            description=name,
            readout_format=".3g",
        )
        for name, (low, start, high) in ranges.items()
    ]

    def redraw(_: object = None) -> None:
        image.value = png(draw(*(control.value for control in controls)))

    for control in controls:
        control.continuous_update = False
        control.observe(redraw, "value")
    redraw()
    view = {
        "model_id": ipywidgets.VBox([*controls, image]).model_id,
        "version_major": 2,
        "version_minor": 0,
    }
    display(
        {WIDGET: view, "text/markdown": "*Run this cell in JupyterLab to get the sliders.*"},
        raw=True,
    )
