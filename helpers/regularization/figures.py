"""Figures for regularisation and dropout."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from helpers.figures.style import mark, panels, styled, with_legend


@styled()
def losses(l2: pd.DataFrame, l1: pd.DataFrame) -> Figure:
    """Both penalised losses against w, with a curve for each λ and its lowest point starred."""
    figure, (left, right) = panels(1, 2, sharey=True)
    for axes, curves in (left, l2), (right, l1):
        for lam, loss in curves.items():
            axes.plot(loss, label=rf"$\lambda$ = {lam:.2f}")
            mark(axes, loss.idxmin(), loss.min(), "minimum" if lam == curves.columns[-1] else "")
    left.set(xlabel="weight $w$", ylabel="loss", title=r"$\mathcal{E}_{L_2}$")
    right.set(xlabel="weight $w$", title=r"$\mathcal{E}_{L_1}$")
    return with_legend(figure)


@styled()
def paths(penalties: np.ndarray, l2: np.ndarray, l1: np.ndarray, threshold: float) -> Figure:
    """The best weight against λ under each penalty."""
    figure, (axes,) = panels(height=2.6)
    axes.plot(penalties, l2, label="$L_2$ penalty")
    axes.plot(penalties, l1, label="$L_1$ penalty")
    mark(axes, threshold, 0, rf"$\lambda = |b|$ = {threshold:.2f}")
    axes.set(xlabel=r"penalty $\lambda$", ylabel="best weight $w$")
    return with_legend(figure)
