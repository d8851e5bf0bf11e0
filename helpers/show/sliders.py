"""A figure that the reader steers: live in JupyterLab, and from stored traces on the page."""

import base64
import json
import zlib
from collections.abc import Callable, Iterable, Mapping
from itertools import product
from math import isfinite

from IPython.display import display
from matplotlib.figure import Figure

from helpers.figures.style import png

_STEPS = 40  # of each slider on the page
_NOTE = "If you see no sliders, run this cell and those above in JupyterLab, or open report.html."
# A saved widget outlives its kernel only as an error message, which the note takes the place of.
_STYLE = ".jp-OutputArea:has(.sliders-note) .jp-OutputArea-output.jupyter-widgets {display: none}"

Range = tuple[float, float, float]
Trace = Callable[..., tuple[Mapping[str, Iterable[float]], str]]


def _widget(draw: Callable[..., Figure], ranges: dict[str, Range]) -> str:
    from ipywidgets import FloatSlider, Image, VBox  # slow, and only one notebook needs them

    image = Image(format="png", layout={"width": "640px", "max_width": "100%"})
    options = {"readout_format": ".3g", "continuous_update": False}
    controls = [
        FloatSlider(start, min=low, max=high, step=(high - low) / 200, description=name, **options)
        for name, (low, start, high) in ranges.items()
    ]

    def redraw(_: object = None) -> None:
        image.value = png(draw(*(control.value for control in controls)))

    for control in controls:
        control.observe(redraw, "value")
    redraw()
    return str(VBox([*controls, image]).model_id)


def _grid(trace: Trace, axes: tuple[str, str], ranges: dict[str, Range]) -> str:
    """The trace at every stop of the sliders, packed to about the size of one figure."""
    controls = []
    for name, (low, start, high) in ranges.items():
        even = (float(f"{low + (high - low) * n / _STEPS:.6g}") for n in range(_STEPS + 1))
        stops = sorted({float(start), *even})
        controls.append((name, stops, stops.index(float(start))))
    traces = []
    for values in product(*(stops for _, stops, _ in controls)):
        curves, sentence = trace(*values)
        short = {
            name: [float(f"{y:.3g}") if isfinite(y) else None for y in curve]
            for name, curve in curves.items()
        }
        traces.append((list(short.items()), sentence))
    text = json.dumps({"axes": axes, "controls": controls, "traces": traces}, separators=(",", ":"))
    return base64.b64encode(zlib.compress(text.encode())).decode()


def sliders(
    draw: Callable[..., Figure], trace: Trace, axes: tuple[str, str], **ranges: Range
) -> None:
    """A figure that is redrawn as its one or two sliders move. Each range is (low, start, high).

    `draw(*values)` is the figure for JupyterLab. `trace(*values)` serves the page: it returns
    named curves of y at x = 0, 1, 2, …, with the reader's own first, and a sentence about them.
    `axes` has the titles of x and y.
    """
    view = {"model_id": _widget(draw, ranges), "version_major": 2, "version_minor": 0}
    display({"application/vnd.jupyter.widget-view+json": view}, raw=True)
    note = {
        "text/html": f'<style>{_STYLE}</style><i class="sliders-note">{_NOTE}</i>',
        "text/markdown": f"*{_NOTE}*",
    }
    facts = {"kind": "sliders", "grid": _grid(trace, axes, ranges)}  # nbval skips metadata
    display(note, metadata={"ml_report": facts}, raw=True)
