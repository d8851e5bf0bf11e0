"""Figures for the MaxEnt classifier."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from helpers.figures.style import mark, panels, styled, with_legend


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
        with_legend(figure)
    return figure
