"""Conclusions about regularisation and dropout."""

import numpy as np
import pandas as pd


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

    def span(name: str) -> str:
        return f"{table[name].min():.0%} to {table[name].max():.0%}"

    return (
        f"At p = {keep:.4g}, training with random masks ends within {gap:.3f} of the closed form, "
        f"as a share of each unpenalised weight. Dropout keeps {span('closed form')} of those "
        f"weights, and plain ridge keeps {span('plain ridge')}."
    )
