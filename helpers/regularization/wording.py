"""Sentences about regularisation and dropout."""

from fractions import Fraction

import numpy as np
import pandas as pd

from helpers.show.markup import span, tex


def times(coefficient: Fraction, formula: str) -> str:
    """TeX for a product, which leaves out a factor of one and vanishes with a factor of zero."""
    if coefficient in (0, 1):
        return formula if coefficient else "0"
    dot = r"\cdot" if formula.startswith(r"\frac") else r"\,"
    return f"{tex(coefficient)} {dot} {formula}"


def all_or_nothing(p: float) -> str:
    if p == 0:
        return (
            " With p = 0 every input is dropped, so the prediction is always zero and the "
            "weights do not matter."
        )
    return " With p = 1 nothing is dropped, so there is no noise and no penalty." if p == 1 else ""


def shrinkage(shares: pd.DataFrame, p: float) -> str:
    if p == 0:
        return "With p = 0 no input is ever seen, so training has nothing to learn from."
    gap = np.floor(1000 * abs(shares["random masks"] - shares["closed form"]).max() + 1) / 1000
    dropout, ridge = (span(shares[name], ".3g") for name in ("closed form", "plain ridge"))
    return (
        f"At p = {p:.12g}, the share of its unpenalised weight that each of these uncorrelated "
        f"features keeps is {dropout} under dropout, and {ridge} under plain ridge. Training with "
        f"random masks gets those dropout shares right to within {gap:.3f}."
    )
