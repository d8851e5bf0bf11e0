"""Figures for gradient descent."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from helpers.figures.style import BLUE, INK, ORANGE, mark, panels, rule, styled, with_legend

_ERROR = r"$\varepsilon_n / \varepsilon_0$"


def _trace(axes: Axes, run: pd.DataFrame, name: str = "", second: bool = False) -> None:
    """Simulated errors as markers over the closed form as a line."""
    colour, dash, marker = (ORANGE, "--", "s") if second else (BLUE, "-", "o")
    axes.plot(run["closed form"], color=colour, ls=dash, lw=1, label=f"{name}closed form")
    axes.plot(run["simulated"], marker, color=colour, label=f"{name}simulated")
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    rule(axes)


@styled()
def regimes(runs: dict[float, pd.DataFrame]) -> Figure:
    """The four ways that plain descent can go, from a run for each of four values of αη."""
    figure, grid = panels(2, 2, height=4, sharex=True)
    names = "slow", "one step", "oscillating", "diverging"
    for axes, name, (step, run) in zip(grid, names, runs.items(), strict=True):
        _trace(axes, run)
        axes.set(title=rf"{name}: $\eta = {step:g}/\alpha$", ylabel=_ERROR)
    for axes in grid[2:]:
        axes.set_xlabel("step $n$")
    return with_legend(figure)


@styled()
def momentum(own: pd.DataFrame, comparison: pd.DataFrame, title: str = "") -> Figure:
    """A run with momentum, beside one without, which may leave the picture."""
    figure, (axes,) = panels(height=3.2)
    _trace(axes, own, "with momentum, ")
    _trace(axes, comparison, "no momentum, ", second=True)
    reach = 1.5 * own["simulated"].abs().max()
    axes.set(xlabel="step $n$", ylabel=_ERROR, title=title)
    if comparison["simulated"].abs().max() > reach:
        axes.set_ylim(-reach, reach)
    return with_legend(figure, columns=2)


@styled()
def plane(rates: pd.DataFrame, alpha: float, eta: float, beta: float) -> Figure:
    """The convergence rate for every learning rate and momentum, with one setting starred."""
    figure, (axes,) = panels(height=3.9)
    steps, place = rates.columns.to_numpy(), (0, 4 / alpha, -1, 1)
    stable = np.ma.masked_greater(rates.to_numpy(), 1)
    image = axes.imshow(stable, "YlGnBu", vmin=0, vmax=1.5, extent=place, origin="lower")
    axes.set_aspect("auto")
    figure.colorbar(
        image,
        label="rate $|c|$ (lower is faster)",
        boundaries=np.linspace(0, 1, 101),
        ticks=np.linspace(0, 1, 6),
    )
    corners = np.array([0, 0, 4, 0]) / alpha, [1, -1, 1, 1]
    axes.plot(*corners, "-", color=INK, clip_on=False, label="edge of the stable region")
    critical = steps / alpha, (1 - np.sqrt(steps)) ** 2
    axes.plot(*critical, "--", color=ORANGE, label="critical damping")
    mark(axes, eta, beta, rf"$\eta$ = {eta:.3g}, $\beta$ = {beta:.3g}")
    axes.text(3 / alpha, -0.45, "diverges", ha="center")
    axes.set(xlabel=r"learning rate $\eta$", ylabel=r"momentum $\beta$")
    axes.grid(False)
    return with_legend(figure)
