"""The neural language model: a shared embedding, a logistic hidden layer and a softmax."""

from math import prod
from typing import NamedTuple

import numpy as np
import pandas as pd

Network = dict[str, np.ndarray]


class Architecture(NamedTuple):
    V: int  # words in the vocabulary
    C: int  # words of context
    D: int  # numbers in an embedding
    H: int  # hidden units


HANDOUT = Architecture(V=250, C=3, D=16, H=128)


def trainable(sizes: Architecture) -> Architecture:
    """`sizes` if it suits the bundled counts and trains in seconds, and else the handout's."""
    fits = sizes.V == HANDOUT.V and sizes.C <= HANDOUT.C and sizes.D <= 64 and sizes.H <= 256
    return sizes if fits else HANDOUT


def shapes(V: int, C: int, D: int, H: int) -> dict[str, tuple[int, ...]]:
    """The network's arrays. The first word of each name is its layer."""
    return {
        "embedding": (V, D),
        "hidden weights": (C * D, H),
        "hidden bias": (H,),
        "output weights": (H, V),
        "output bias": (V,),
    }


def by_layer(counts: dict[str, int]) -> pd.Series:
    """Add up a count for each array by layer."""
    totals = dict.fromkeys(["embedding", "hidden", "output"], 0)
    for name, count in counts.items():
        totals[name.split()[0]] += count
    return pd.Series(totals, dtype=np.int64).rename_axis("layer")


def costs(sizes: Architecture) -> pd.DataFrame:
    """Each layer's parameters, and its multiply-adds: one for each entry of a weight matrix."""
    entries = {name: prod(shape) for name, shape in shapes(*sizes).items()}
    weights = {name: count for name, count in entries.items() if "weights" in name}
    return pd.DataFrame({"parameters": by_layer(entries), "multiply-adds": by_layer(weights)})


def table_size(V: int, C: int) -> int | None:
    """The entries in a full table of counts, unless that number has over a hundred digits."""
    return V ** (C + 1) if (C + 1) * np.log10(V) < 100 else None


def initialise(sizes: Architecture, seed: int = 0) -> Network:
    """Random matrices, scaled so that each layer's outputs start small, and biases of zero."""
    random, net = np.random.RandomState(seed), {}
    for name, shape in shapes(*sizes).items():
        scale = 2 if name == "embedding" else np.sqrt(shape[0])
        net[name] = np.zeros(shape) if "bias" in name else random.standard_normal(shape) / scale
    return net


def forward(net: Network, contexts: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each row of word numbers: the embedding e, the hidden layer h and the probabilities p."""
    e = net["embedding"][contexts].reshape(len(contexts), -1)
    z = e @ net["hidden weights"] + net["hidden bias"]
    h = (1 + np.tanh(z / 2)) / 2  # the logistic function 1 / (1 + exp(-z)), which cannot overflow
    p = h @ net["output weights"]  # the scores, which the softmax then changes in place
    p += net["output bias"]
    p -= p.max(axis=1, keepdims=True)  # changes no probability, and exp cannot overflow
    np.exp(p, out=p)
    p /= p.sum(axis=1, keepdims=True)
    return e, h, p


def gradients(net: Network, contexts: np.ndarray, targets: np.ndarray) -> Network:
    """Backpropagate -Σ targets × log p, where `targets` weighs each word after each context."""
    e, h, p = forward(net, contexts)
    d_scores = targets.sum(axis=1, keepdims=True) * p
    d_scores -= targets
    d_hidden = (d_scores @ net["output weights"].T) * h * (1 - h)
    d_e = d_hidden @ net["hidden weights"].T
    d_embedding = np.zeros_like(net["embedding"], order="C")
    places = np.arange(d_embedding.size).reshape(d_embedding.shape)[contexts]  # where e came from
    np.add.at(d_embedding.ravel(), places.ravel(), d_e.ravel())  # words may repeat
    return {
        "embedding": d_embedding,
        "hidden weights": e.T @ d_hidden,
        "hidden bias": d_hidden.sum(axis=0),
        "output weights": h.T @ d_scores,
        "output bias": d_scores.sum(axis=0),
    }


def loss(net: Network, contexts: np.ndarray, targets: np.ndarray) -> float:
    """-Σ targets × log p."""
    wanted = targets > 0
    return float(-targets[wanted] @ np.log(forward(net, contexts)[2][wanted]))
