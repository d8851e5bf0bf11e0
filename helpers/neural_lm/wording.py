"""Conclusions about the neural language model."""

import pandas as pd

from helpers.show.markup import listing


def parameters(counts: pd.Series, layers: list[str], table: int | None) -> str:
    which = f"{listing(layers)} {'layer has' if len(layers) == 1 else 'layers tie for'} the most"
    entries = "over 10¹⁰⁰" if table is None else f"{table:,}"
    return (
        f"The network has {sum(counts):,} trainable parameters. The {which}: {max(counts):,} of "
        f"them. A full n-gram table has {entries} entries."
    )


def contest(results: pd.DataFrame) -> str:
    name = results["dev"].drop("network").idxmin()
    ours, theirs = results["test"]["network"], results["test"][name]
    return (
        f"After this short training the network {'wins' if ours < theirs else 'loses'} on test, "
        f"with a perplexity of {ours:.2f} against {theirs:.2f} for the best n-gram model on dev, "
        f"{name}."
    )
