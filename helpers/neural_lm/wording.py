"""Conclusions about the neural language model."""

import pandas as pd

from helpers.neural_lm.model import Architecture
from helpers.show.markup import listing


def largest(counts: pd.Series) -> str:
    layers = counts.index[counts == counts.max()]
    which = f"{listing(layers)} {'layer has' if len(layers) == 1 else 'layers tie for'} the most"
    return (
        f"The network has {sum(counts):,} trainable parameters. The {which}: {counts.max():,}, or "
        f"{counts.max() / sum(counts):.0%}."
    )


def stand_in(asked: Architecture, used: Architecture, purpose: str) -> str:
    sizes = listing(f"{name} = {size:,}" for name, size in used._asdict().items())
    return f"We {purpose} the network with {sizes}" + (
        "." if asked == used else ", in place of the sizes that you chose."
    )


def contest(results: pd.DataFrame) -> str:
    ours, rivals = results.loc["network"], results.drop("network")
    name = rivals["dev"].idxmin()
    rival = rivals.loc[name]
    winner = "the network" if ours["test"] < rival["test"] else "the n-gram model"
    return (
        f"On test, {winner} wins: the network's perplexity is {ours['test']:.2f}, and that of the "
        f"best n-gram model on dev, {name}, is {rival['test']:.2f}. The network stores "
        f"{ours['numbers stored']:,.0f} numbers, and that model {rival['numbers stored']:,.0f} "
        "counts."
    )
