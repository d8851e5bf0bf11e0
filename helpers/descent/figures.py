"""Figures for gradient descent."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from helpers.descent import model as descent
from helpers.figures.style import BLUE, INK, ORANGE, legend_below, mark, panels, rule, styled

_ERROR = r"$\varepsilon_n / \varepsilon_0$"
_STEPS = 12


def _trace(
    axes: Axes, alpha: float, eta: float, beta: float, name: str = "", second: bool = False
) -> None:
    """Simulated errors as markers over the closed form as a line."""
    colour, dash, marker = (ORANGE, "--", "s") if second else (BLUE, "-", "o")
    axes.plot(
        descent.closed_form(alpha * eta, beta, _STEPS),
        color=colour,
        linestyle=dash,
        linewidth=1,
        label=f"{name}closed form",
    )
    axes.plot(
        descent.iterate(alpha, eta, beta, _STEPS), marker, color=colour, label=f"{name}simulated"
    )
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    rule(axes)


@styled()
def regimes(alpha: float) -> Figure:
    """The four ways that plain descent can go."""
    figure, grid = panels(2, 2, height=4, sharex=True)
    cases = {"slow": 0.2, "one step": 1.0, "oscillating": 1.8, "diverging": 2.1}
    for axes, (name, step) in zip(grid, cases.items(), strict=True):
        _trace(axes, alpha, step / alpha, 0)
        axes.set(title=rf"{name}: $\eta = {step:g}/\alpha$", ylabel=_ERROR)
    for axes in grid[2:]:
        axes.set_xlabel("step $n$")
    legend_below(figure, grid[0])
    return figure


@styled()
def momentum(alpha: float, eta: float, beta: float) -> Figure:
    """The errors with and without momentum."""
    figure, (axes,) = panels(height=3.2)
    _trace(axes, alpha, eta, beta, rf"$\beta$ = {beta:.3g}, ")
    _trace(axes, alpha, eta, 0, "no momentum, ", second=True)
    axes.set(xlabel="step $n$", ylabel=_ERROR, title=rf"$\alpha$ = {alpha:.3g}, $\eta$ = {eta:.3g}")
    legend_below(figure, axes, columns=2)
    return figure


@styled()
def plane(alpha: float, eta: float, beta: float) -> Figure:
    """The convergence rate for every learning rate and momentum."""
    figure, (axes,) = panels(height=3.9)
    steps, betas = np.linspace(0.005, 3.995, 400), np.linspace(-0.995, 0.995, 200)[:, None]
    rates = np.ma.masked_greater(descent.rate(steps, betas), 1)
    image = axes.imshow(
        rates,
        cmap="YlGnBu",
        vmin=0,
        vmax=1.5,
        extent=(0, 4 / alpha, -1, 1),
        origin="lower",
        aspect="auto",
    )
    figure.colorbar(
        image,
        label="rate $|c|$ (lower is faster)",
        boundaries=np.linspace(0, 1, 101),
        ticks=np.linspace(0, 1, 6),
    )
    axes.plot(
        np.array([0, 0, 4, 0]) / alpha,
        [1, -1, 1, 1],
        color=INK,
        linestyle="-",
        clip_on=False,
        label="edge of the stable region",
    )
    axes.plot(
        steps / alpha,
        (1 - np.sqrt(steps)) ** 2,
        color=ORANGE,
        linestyle="--",
        label="critical damping",
    )
    mark(axes, eta, beta, rf"$\eta$ = {eta:.3g}, $\beta$ = {beta:.3g}")
    axes.text(3 / alpha, -0.45, "diverges", ha="center")
    axes.set(xlabel=r"learning rate $\eta$", ylabel=r"momentum $\beta$")
    axes.grid(False)
    legend_below(figure, axes)
    return figure


@styled()
def race(steps: pd.DataFrame) -> Figure:
    """Steps to converge against the condition number, measured and in theory."""
    figure, (axes,) = panels(height=3.1)
    for name, growth, colour, marker in (
        ("plain", r"\kappa", ORANGE, "s"),
        ("momentum", r"\sqrt{\kappa}", BLUE, "o"),
    ):
        dash = "--" if name == "plain" else "-"
        axes.loglog(
            steps[f"{name}, theory"],
            color=colour,
            linestyle=dash,
            label=rf"{name}, theory ($\propto {growth}$)",
        )
        axes.loglog(steps[name], marker, color=colour, label=f"{name}, measured")
    axes.set(xlabel=r"condition number $\kappa$", ylabel="steps $n$")
    legend_below(figure, axes, columns=2)
    return figure
