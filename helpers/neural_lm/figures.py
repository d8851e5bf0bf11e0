"""Figures for the neural language model."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from helpers.figures.style import BLUE, GREY, INK, ORANGE, panels, styled, with_legend
from helpers.neural_lm.model import Architecture


@styled()
def diagram(sizes: Architecture) -> Figure:
    """The layers from the context words up to the softmax, with the parameters between them."""
    figure, (axes,) = panels(height=3.3)
    V, C, D, H = sizes
    slots = [str(n + 1) for n in range(C)] if C <= 3 else ["1", "…", f"{C:,}"]
    places = 3.2 + 2.1 * (np.arange(len(slots)) - (len(slots) - 1) / 2)

    def box(x: float, y: float, label: str) -> None:
        frame = {"boxstyle": "round,pad=0.55", "facecolor": "#e3f0f8", "edgecolor": BLUE}
        axes.text(x, y, label, ha="center", va="center", bbox=frame)

    def arrow(x: float, y: float, to: float) -> None:
        axes.annotate(
            "", (to, y + 0.8), (x, y + 0.2), arrowprops={"arrowstyle": "-|>", "color": INK}
        )

    for x, slot in zip(places, slots, strict=True):
        box(x, 0, slot if slot == "…" else f"word {slot}")
        box(x, 1, slot if slot == "…" else f"$D$ = {D:,}")
        arrow(x, 0, x)
        arrow(x, 1, (x + 3.2) / 2)
    box(3.2, 2, f"logistic hidden layer, $H$ = {H:,} units")
    box(3.2, 3, f"softmax over $V$ = {V:,} words")
    arrow(3.2, 2, 3.2)
    notes = [
        "one embedding table, $V × D$,\nshared by all positions",
        "weights $CD × H$, bias $H$",
        "weights $H × V$, bias $V$",
    ]
    for level, note in enumerate(notes):
        axes.text(6.6, level + 0.5, note, va="center")
    axes.set(xlim=(0, 10), ylim=(-0.35, 3.35))
    axes.set_axis_off()
    return figure


@styled()
def learning_curve(curve: pd.Series, rivals: pd.Series) -> Figure:
    """Dev perplexity during training, against that of n-gram models."""
    figure, (axes,) = panels()
    axes.plot(curve, marker="o", label="network")
    for (name, perplexity), colour, dash in zip(
        rivals.items(), (ORANGE, GREY), ("--", ":"), strict=False
    ):
        axes.axhline(perplexity, color=colour, linestyle=dash, label=str(name))
    axes.set(xlabel="step", ylabel="dev perplexity", xlim=(0, None))
    return with_legend(figure)
