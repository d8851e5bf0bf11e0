"""The look that all figures share."""

import io
from typing import Any

import matplotlib.style
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.figure import Figure

# Okabe and Ito's colour-blind-safe palette. Each colour comes with a dash pattern of its own.
COLOURS = BLUE, ORANGE, GREEN, PINK = "#0072B2", "#D55E00", "#009E73", "#CC79A7"
GREY, INK = "#8a8a8a", "#1a1a1a"
DASHES = "-", "--", "-.", ":"

_STYLE: dict[Any, Any] = {
    "axes.prop_cycle": cycler(color=COLOURS, linestyle=DASHES),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.titlesize": 9.5,
    "axes.formatter.useoffset": False,
    "font.size": 9,
    "grid.color": "#ececec",
    "legend.frameon": False,
    "lines.linewidth": 1.5,
    "lines.markersize": 4,
    "mathtext.fontset": "dejavusans",
}


def styled() -> Any:
    """A context or decorator in which figures get our style, whatever the user's settings are."""
    return matplotlib.style.context(_STYLE, after_reset=True)


@styled()
def panels(
    rows: int = 1, columns: int = 1, height: float = 2.9, **options: Any
) -> tuple[Figure, list[Axes]]:
    """A figure as wide as the page's text, and its axes in reading order."""
    figure = Figure((6.4, height), layout="constrained")
    return figure, list(figure.subplots(rows, columns, squeeze=False, **options).flat)


@styled()
def mark(axes: Axes, x: Any, y: float, label: str) -> None:
    """Star the answer, and name it in the legend."""
    axes.plot(
        [x],
        [y],
        "*",
        color=INK,
        markersize=11,
        markeredgecolor="white",
        markeredgewidth=0.5,
        label=label,
        clip_on=False,
        zorder=5,
    )


def rule(axes: Axes, y: float = 0) -> None:
    """A thin horizontal reference line."""
    axes.axhline(y, color=GREY, linewidth=0.8, linestyle="-", zorder=1)


@styled()
def with_legend(figure: Figure, columns: int = 4) -> Figure:
    """The figure, with its first panel's legend under it, where that can hide no data."""
    entries = figure.axes[0].get_legend_handles_labels()
    figure.legend(*entries, loc="outside lower center", ncols=columns)
    return figure


@styled()
def png(figure: Figure) -> bytes:
    """The figure at print resolution, on white so that it reads in a dark theme too."""
    buffer = io.BytesIO()
    figure.savefig(buffer, format="png", dpi=220, facecolor="white", metadata={"Software": None})
    return buffer.getvalue()
