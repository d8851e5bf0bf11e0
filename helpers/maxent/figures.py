"""Figures for the MaxEnt classifier."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, NullFormatter, PercentFormatter

from helpers.figures.style import BLUE, ORANGE, legend_below, mark, panels, styled
from helpers.maxent.selection import ALPHAS

_PENALTY = r"penalty $\alpha$"


@styled()
def against_alpha(values: pd.Series, part: str, best: float | None = None) -> Figure:
    """One column of a `selection.curve`, "NLL" or "accuracy".

    A chosen α is starred, and a second panel shows the curve close up around it.
    """
    views = [values]
    if best is not None:
        place = values.index.get_loc(best)
        views.append(values.iloc[max(place - 5, 0) : place + 3])
    figure, grid = panels(1, len(views), height=2.6)
    for axes, view in zip(grid, views, strict=True):
        axes.semilogx(view, marker="o")
        axes.set(xlabel=_PENALTY, ylabel=f"{part} {values.name}")
        axes.xaxis.set_minor_formatter(NullFormatter())
        if values.name == "accuracy":
            axes.yaxis.set_major_formatter(PercentFormatter(1))
        if best is not None:
            mark(axes, best, values[best], rf"best at $\alpha$ = {best:.3g}")
    if best is not None:
        grid[1].set(title="close up", ylabel="")
        legend_below(figure, grid[0])
    return figure


@styled()
def choices(picks: pd.DataFrame) -> Figure:
    """How often each α of the grid was chosen, by each of the two rules."""
    figure, (axes,) = panels(height=2.4)
    for rule, edge, colour, hatch in zip(
        picks, (0.8, 1.25), (BLUE, ORANGE), ("", "////"), strict=True
    ):
        times = picks[rule].value_counts().reindex(ALPHAS, fill_value=0)
        axes.bar(
            ALPHAS,
            times,
            ALPHAS * (edge - 1),
            align="edge",
            color=colour,
            hatch=hatch,
            edgecolor="white",
            linewidth=0,
            label=rule,
        )
    axes.set(xscale="log", xlabel=f"chosen {_PENALTY}", ylabel="number of splits")
    axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    legend_below(figure, axes)
    return figure
