"""Figures for the language model."""

import pandas as pd
from matplotlib.figure import Figure

from helpers.figures.style import legend_below, mark, panels, styled


@styled()
def mixture_curve(
    curve: pd.Series, weighted: str, weight: float | None, log_likelihood: float
) -> Figure:
    """The sentence's log-likelihood against λ, and its maximum."""
    figure, (axes,) = panels(height=2.5)
    axes.plot(curve.index, curve)
    axes.set_xlabel(rf"$\lambda$, the weight of the {weighted} model")
    axes.set(xlim=(0, 1), ylabel=r"log-likelihood $M(\lambda)$")
    if weight is None:
        axes.set(ylim=(0, 1), yticks=[])
        axes.text(0.5, 0.5, r"$M(\lambda) = -\infty$ for every $\lambda$", ha="center")
    else:
        mark(axes, weight, log_likelihood, rf"maximum at $\lambda$ = {weight:#.2g}")
        legend_below(figure, axes)
    return figure
