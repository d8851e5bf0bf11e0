"""Conclusions about the MaxEnt classifier."""

import pandas as pd

from helpers.maxent.selection import ALPHAS, Examples
from helpers.show.markup import listing, number, plural, span


def describe(data: Examples, sizes: pd.DataFrame, D: int) -> str:
    K = len(sizes)
    return (
        f"The table has {len(data.labels):,} rows and "
        f"{plural(data.attributes.shape[1], 'attribute')}, with {D - 1:,} values among them. The "
        f"label is column “{data.labels.name}”, with {K} classes, so there are {K} × {D:,} = "
        f"{K * D:,} weights. Train, dev and test get {listing(f'{n:,}' for n in sizes.sum())} rows."
    )


def across_the_grid(values: pd.Series, spec: str) -> str:
    if values.nunique() == 1:
        return f"is {values.iloc[0]:{spec}} for every α"
    return (
        f"goes from {values.iloc[0]:{spec}} at α = {values.index[0]:g} "
        f"to {values.iloc[-1]:{spec}} at α = {values.index[-1]:g}"
    )


def choice(values: pd.Series, alpha: float, ties: list[float], spec: str) -> str:
    text = f"at α = {alpha:.4g}, where it is {values[alpha]:{spec}}."
    if ties:
        text += f" It ties with {plural(len(ties), 'weaker value')} of α."
    return text + _at_an_end(alpha)


def _at_an_end(alpha: float) -> str:
    return " That α is at an end of the grid." if alpha in (ALPHAS[0], ALPHAS[-1]) else ""


def on_test(results: pd.DataFrame) -> str:
    return " ".join(
        f"The α of {rule} ({row['α']:.4g}) has test NLL {row['NLL']:.2f} and accuracy "
        f"{row['accuracy']:.2%}."
        for rule, row in results.iterrows()
    )


def _verdict(p: float) -> str:
    size = "p < 0.001" if p < 0.001 else f"p = {p:.3f}"
    return f"{size}, {'' if p < 0.05 else 'not '}significant at 5%"


def difference(results: pd.DataFrame, paired: dict[str, float]) -> str:
    if results["α"].nunique() == 1:
        return "Both rules chose the same α, so there is no difference to test."

    low, high = (number(paired[f"loss_{end}"], ".4f") for end in ("low", "high"))
    return (
        f"The first model alone is right on {plural(int(paired['only_first']), 'test row')}, and "
        f"the second alone on {paired['only_second'] or 'none'} "
        f"({_verdict(paired['accuracy_p'])}). The first model's NLL per row minus the second's is "
        f"{number(paired['loss_mean'], '.4f')}, with a 95% interval from {low} to {high} "
        f"({_verdict(paired['loss_p'])})."
    )


def spread(picks: pd.DataFrame) -> str:
    ranges = [f"the α of {rule} is {span(alphas, '.2g')}" for rule, alphas in picks.items()]
    return f"Over {len(picks)} other splits, {listing(ranges)}."


def mistakes(errors: pd.Series, absent: pd.DataFrame) -> str:
    text = "The model makes no mistake on test."
    if errors.any():
        true, guess = errors.index[0]
        text = (
            f"The commonest mistake is to call “{true}” “{guess}”: it accounts for "
            f"{errors.iloc[0]:,} of the {plural(errors.sum(), 'error')}."
        )
    if len(absent):
        text += (
            f" Train has no example of {listing(f'“{name}”' for name in absent.index)}, and test "
            f"has {absent['test'].sum()}. Such a class keeps a probability above zero only "
            "because we took the list of classes from the whole table. Otherwise one such row "
            "would make the NLL infinite."
        )
    return text


def pairs(results: pd.DataFrame, attributes: int) -> str:
    if results.empty:
        why = "there is only one attribute" if attributes == 1 else "there are too many"
        return f"Pairs were not tried, because {why}."
    single, paired = results.iloc[0], results.iloc[1]
    text = (
        f"Test accuracy is {single['accuracy']:.2%} without pair features and "
        f"{paired['accuracy']:.2%} with them, at α = {paired['α']:.2g}. "
    )
    if paired["95% low"] <= single["95% high"]:
        return text + "So pairs bring no clear gain."
    text += "So the plain model was held back by its features, and not by its penalty."
    return text + _at_an_end(paired["α"])


def recovery(estimates: pd.DataFrame, truth: float) -> str:
    proper, naive = estimates["mean w₁"]
    return (
        f"For a true w₁ of {truth:g}, the likelihood of the subsets gives {proper:.2f} on average, "
        f"and guessing a member gives {naive:.2f}."
    )
