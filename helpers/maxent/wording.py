"""Conclusions about the MaxEnt classifier."""

import pandas as pd

from helpers.maxent.selection import ALPHAS, Examples
from helpers.show.markup import listing, plural


def describe(data: Examples, sizes: pd.DataFrame, D: int) -> str:
    K = len(sizes)
    return (
        f"The table has {len(data.labels):,} rows and "
        f"{plural(data.attributes.shape[1], 'attribute')}, with {D - 1:,} values among them. The "
        f"label is column “{data.labels.name}”, with {K} classes, so there are {K} × {D:,} = "
        f"{K * D:,} weights. Train, dev and test get {listing(f'{n:,}' for n in sizes.sum())} rows."
    )


def across_the_grid(values: pd.Series, spec: str) -> str:
    ends = (f"{values[alpha]:{spec}} at α = {alpha:g}" for alpha in (ALPHAS[0], ALPHAS[-1]))
    return f"The training {values.name} is {listing(ends)}."


def choice(values: pd.Series, alpha: float, ties: list[float], spec: str) -> str:
    text = f"The dev {values.name} is best at α = {alpha:.4g}, where it is {values[alpha]:{spec}}."
    if ties:
        text += f" It ties with {plural(len(ties), 'weaker value')} of α."
    if alpha in (ALPHAS[0], ALPHAS[-1]):
        text += " That α is at an end of the grid."
    return text


def on_test(results: pd.DataFrame) -> str:
    return " ".join(
        f"The α of {rule} ({row['α']:.4g}) has test NLL {row['NLL']:.2f} and accuracy "
        f"{row['accuracy']:.2%}."
        for rule, row in results.iterrows()
    )


def difference(paired: dict[str, float]) -> str:
    def verdict(p: float) -> str:
        return f"{'significant' if p < 0.05 else 'not significant'} (p = {p:.2g})"

    return (
        f"At the 5% level, the two models' difference in accuracy is "
        f"{verdict(paired['accuracy_p'])}, and that in NLL is {verdict(paired['loss_p'])}."
    )


def pairs(results: pd.DataFrame) -> str:
    if results.empty:
        return "Pairs were not tried, because the table has none or too many."
    single, paired = results.iloc[0], results.iloc[1]
    clear = paired["95% low"] > single["95% high"]
    return (
        f"Test accuracy is {single['accuracy']:.2%} without pair features and "
        f"{paired['accuracy']:.2%} with them, so they bring {'a' if clear else 'no'} clear gain."
    )
