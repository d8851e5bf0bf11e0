"""Conclusions about regularisation and dropout."""

import numpy as np
import pandas as pd

from helpers.show.markup import span


def edge(keep: float) -> str:
    if keep == 0:
        return (
            " With p = 0 every input is dropped, so the prediction is always zero and the "
            "weights do not matter."
        )
    return (
        " With p = 1 nothing is dropped, so there is no noise and no penalty." if keep == 1 else ""
    )


def shrinkage(table: pd.DataFrame, keep: float) -> str:
    """`table` holds each fit's weights as shares of the unpenalised ones."""
    if keep == 0:
        return "With p = 0 no input is ever seen, so training has nothing to learn from."
    gap = np.abs(table["random masks"] - table["closed form"]).max()

    dropout, ridge = (span(table[name], ".3g") for name in ("closed form", "plain ridge"))
    return (
        f"At p = {keep:.4g}, the share of the unpenalised weight that a feature keeps is "
        f"{dropout} under dropout, and {ridge} under plain ridge. Training with random masks gets "
        f"those dropout shares right to within {max(gap, 0.001):.3f}."
    )
