"""Figures for the language model."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from helpers.figures.style import legend_below, mark, panels, styled
from helpers.ngram import model as ngram


@styled()
def mixture_curve(scores: pd.DataFrame, best: float | None) -> Figure:
    """The sentence's log-likelihood against λ."""
    figure, (axes,) = panels()
    weights = np.linspace(0, 1, 201)
    axes.plot(weights, [ngram.log_likelihood(ngram.mixture(scores, weight)) for weight in weights])
    axes.set(
        xlim=(0, 1),
        xlabel=r"$\lambda$, the weight of the unigram model",
        ylabel=r"log-likelihood $M(\lambda)$",
    )
    if best is None:
        axes.text(
            0.5,
            0.5,
            r"$M(\lambda) = -\infty$ for every $\lambda$",
            ha="center",
            transform=axes.transAxes,
        )
        axes.set_yticks([])
    else:
        mark(
            axes,
            best,
            ngram.log_likelihood(ngram.mixture(scores, best)),
            rf"maximum at $\lambda$ = {best:#.2g}",
        )
        legend_below(figure, axes)
    return figure
