"""Figures for the language model."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from helpers.figures.style import mark, panels, styled, with_legend
from helpers.ngram.model import best_mixture, log_likelihood, mixture


@styled()
def mixture_curve(x: pd.Series, y: pd.Series) -> Figure:
    """A sentence's log-likelihood against λ, and its maximum, from its words' probabilities."""
    figure, (axes,) = panels(height=2.5)
    grid, (weight, peak) = np.linspace(0, 1, 201), best_mixture(x, y).values()
    axes.plot(grid, [log_likelihood(mixture(x, y, lam)) for lam in grid])
    axes.set_xlabel(rf"$\lambda$, the weight of the {x.name} model")
    axes.set(xlim=(0, 1), ylabel=r"log-likelihood $M(\lambda)$")
    if weight is None:
        axes.set(ylim=(0, 1), yticks=[])
        axes.text(0.5, 0.5, r"$M(\lambda) = -\infty$ for every $\lambda$", ha="center")
    else:
        mark(axes, weight, peak, rf"maximum at $\lambda$ = {weight:#.2g}")
        with_legend(figure)
    return figure
