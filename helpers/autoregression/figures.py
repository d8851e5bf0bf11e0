"""Figures for the stock-market autoregression."""

import numpy as np
import pandas as pd
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from helpers import stats
from helpers.autoregression.audit import has_dates
from helpers.figures.style import BLUE, GREY, mark, panels, rule, styled, with_legend


@styled()
def prices(years: dict[int, pd.Series]) -> Figure:
    """Both years of prices, with the training year's peak starred."""
    figure, (axes,) = panels()
    for (year, values), role in zip(years.items(), ("train", "test"), strict=True):
        axes.plot(
            values.index.to_numpy(), values.to_numpy(), linewidth=1.1, label=f"{year} ({role})"
        )
    train = next(iter(years.values()))
    mark(axes, train.index.to_numpy()[train.argmax()], train.max(), "peak")
    if has_dates(train):
        axes.xaxis.set_major_locator(locator := AutoDateLocator())
        axes.xaxis.set_major_formatter(ConciseDateFormatter(locator, show_offset=False))
    axes.set(xlabel="day $t$", ylabel="value $v_t$")
    return with_legend(figure)


@styled()
def gains(results: pd.DataFrame) -> Figure:
    """The gain over predicting no change, with its 95% interval, for each row of `results`."""
    figure, (axes,) = panels(height=2.6)
    rule(axes)
    low, high = results["95% low"], results["95% high"]
    axes.vlines(results.index, low, high, color=BLUE, linewidth=1.2, label="95% interval")
    axes.plot(results["gain"], "o", color=BLUE, label="gain")
    axes.set(xlabel=results.index.name, ylabel="share of test error removed")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    return with_legend(figure)


@styled()
def autocorrelations(correlations: pd.DataFrame, days: int) -> Figure:
    """Autocorrelations by lag, with the band in which those of pure noise would mostly stay."""
    figure, (axes,) = panels(height=2.8)
    for name, marker in zip(correlations, "os", strict=True):
        axes.plot(correlations[name], marker=marker, linewidth=1, label=name)
    band, label = stats.Z95 / np.sqrt(days), "95% band for independent days"
    axes.hlines([-band, band], 0.5, len(correlations) + 0.5, color=GREY, linestyle=":", label=label)
    rule(axes)
    axes.set(xlabel="lag in days", ylabel="autocorrelation")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    return with_legend(figure)
