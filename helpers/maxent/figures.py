"""Figures for the MaxEnt classifier."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from helpers.figures.style import BLUE, ORANGE, legend_below, mark, panels, styled
from helpers.maxent.selection import ALPHAS


@styled()
def against_alpha(values: pd.Series, part: str, best: float | None = None) -> Figure:
    """One column of a `selection.curve`. A chosen α is starred, and shown close up too."""
    views = [values]
    if best is not None:
        place = values.index.get_loc(best)
        views.append(values.iloc[max(place - 4, 0) : place + 3])
    figure, grid = panels(1, len(views), height=2.6)
    for axes, view in zip(grid, views, strict=True):
        axes.semilogx(view, marker="o")
        axes.set(xlabel="penalty α", ylabel=f"{part} {values.name}")
        axes.minorticks_off()
        if values.name == "accuracy":
            axes.yaxis.set_major_formatter(PercentFormatter(1))
        if best is not None:
            mark(axes, best, values[best], f"best at α = {best:.3g}")
    if best is not None:
        grid[1].set(title="close up", ylabel="")
        grid[1].set_xticks(view.index[::2], [f"{alpha:.2g}" for alpha in view.index[::2]])
        legend_below(figure, grid[0])
    return figure


@styled()
def choices(picks: pd.DataFrame) -> Figure:
    """How often each α of the grid was chosen, by each of the two rules."""
    figure, (axes,) = panels(height=2.4)
    left, right = {"color": BLUE}, {"color": ORANGE, "hatch": "////", "edgecolor": "white"}
    for rule, width, look in zip(picks, (-0.2, 0.25), (left, right), strict=True):
        times = picks[rule].value_counts().reindex(ALPHAS, fill_value=0)
        axes.bar(ALPHAS, times, width * ALPHAS, align="edge", linewidth=0, label=rule, **look)
    axes.set(xscale="log", xlabel="chosen penalty α", ylabel="number of splits")
    axes.minorticks_off()
    axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    legend_below(figure, axes)
    return figure
