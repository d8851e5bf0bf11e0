"""A figure that the reader steers."""

from collections.abc import Callable

from IPython.display import display
from matplotlib.figure import Figure

from helpers.figures.style import png

WIDGET = "application/vnd.jupyter.widget-view+json"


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
