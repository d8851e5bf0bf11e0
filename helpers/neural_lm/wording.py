"""Conclusions about the neural language model."""

import pandas as pd

from helpers.neural_lm.model import Architecture
from helpers.show.markup import TeX, listing


def with_formulas(counts: pd.Series, formulas: list[str]) -> pd.DataFrame:
    """Each layer's formula, beside its count."""
    return pd.DataFrame({"formula": pd.Series(map(TeX, formulas), counts.index, object)}).join(
        counts
    )


def added(table: pd.DataFrame) -> str:
    """The sum of the layers' formulas, so that checking the total checks them all."""
    return " + ".join(formula for formula in table["formula"] if formula != "0")


def parameters(counts: pd.Series, layers: list[str], table: int | None) -> str:
    which = f"{listing(layers)} {'layer has' if len(layers) == 1 else 'layers tie for'} the most"
    entries = "over 10¹⁰⁰" if table is None else f"{table:,}"
    return (
        f"The network has {sum(counts):,} trainable parameters. The {which}: {max(counts):,} of "
        f"them. A full n-gram table has {entries} entries."
    )


def trained(asked: Architecture, used: Architecture) -> str:
    sizes = listing(f"{name} = {size:,}" for name, size in used._asdict().items())
    instead = "" if asked == used else ", in place of the sizes that you chose"
    return f"We train the network with {sizes}{instead}."


def contest(results: pd.DataFrame) -> str:
    ours, rivals = results.loc["network"], results.drop("network")
    name = rivals["dev"].idxmin()
    rival = rivals.loc[name]
    winner = "the network" if ours["test"] < rival["test"] else "the n-gram model"
    return (
        f"After this short training, {winner} wins on test: the network's perplexity is "
        f" {ours['test']:.2f}, and that of the "
        f"best n-gram model on dev, {name}, is {rival['test']:.2f}. The network stores "
        f"{ours['numbers stored']:,.0f} numbers, and that model {rival['numbers stored']:,.0f} "
        "counts."
    )
