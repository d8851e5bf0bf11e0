"""Figures for regularisation and dropout."""

import numpy as np
from matplotlib.figure import Figure

from helpers.figures.style import COLOURS, DASHES, GREY, legend_below, mark, panels, rule, styled
from helpers.regularization import model as reg


@styled()
def losses(x: np.ndarray, t: np.ndarray) -> Figure:
    """Both penalised losses against w, at three strengths, with each minimum starred."""
    figure, (left, right) = panels(1, 2, sharey=True)
    a, b = reg.moments(x, t)
    w = np.linspace(-0.6, 1.4, 201) * b / a
    for share in 0, 0.5, 1.25:
        lam = share * abs(b)
        for axes, norm, best in (
            (left, 2, reg.ridge(x[:, None], t, lam)[0]),
            (right, 1, reg.soft_threshold(a, b, lam)),
        ):
            at = np.append(w, best)
            loss = reg.penalised(at, x, t, lam, norm)
            axes.plot(w, loss[:-1], label=rf"$\lambda$ = {lam:.2f}")
            mark(axes, best, loss[-1], "minimum" if share > 1 else "")
    left.set(xlabel="weight $w$", ylabel="loss", title=r"$\mathcal{E}_{L_2}$")
    right.set(xlabel="weight $w$", title=r"$\mathcal{E}_{L_1}$")
    legend_below(figure, left)
    return figure


@styled()
def paths(x: np.ndarray, t: np.ndarray) -> Figure:
    """The best weight against λ under each penalty."""
    figure, (axes,) = panels(height=2.6)
    a, b = reg.moments(x, t)
    penalties = np.linspace(0, 3, 151) * abs(b)
    axes.plot(
        penalties, [reg.ridge(x[:, None], t, lam)[0] for lam in penalties], label="$L_2$ penalty"
    )
    axes.plot(penalties, reg.soft_threshold(a, b, penalties), label="$L_1$ penalty")
    mark(axes, abs(b), 0, rf"$\lambda = |b|$ = {abs(b):.2f}")
    axes.set(xlabel=r"penalty $\lambda$", ylabel="best weight $w$")
    legend_below(figure, axes)
    return figure


@styled()
def convergence(history: np.ndarray, solution: np.ndarray, scales: np.ndarray) -> Figure:
    """Each weight during training with random masks, over its predicted limit."""
    figure, (axes,) = panels()
    steps = np.arange(1, len(history))
    for j, (colour, dash) in enumerate(zip(COLOURS, DASHES[: len(scales)], strict=False)):
        axes.semilogx(
            steps,
            history[1:, j] * scales[j],
            color=colour,
            linestyle=dash,
            linewidth=1.2,
            label=f"$j$ = {j + 1}",
        )
    axes.hlines(solution * scales, 1, len(history), color=GREY, linewidth=0.8, label="closed form")
    rule(axes)
    axes.set(xlabel="step", ylabel=r"$\tilde{w}_j$ × scale of feature $j$")
    legend_below(figure, axes)
    return figure
