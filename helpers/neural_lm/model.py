"""The neural language model: a shared embedding, a logistic hidden layer and a softmax."""

from typing import Any, NamedTuple

import numpy as np

Network = dict[str, np.ndarray]


class Architecture(NamedTuple):
    V: int  # words in the vocabulary
    C: int  # words of context
    D: int  # numbers in an embedding
    H: int  # hidden units


HANDOUT = Architecture(V=250, C=3, D=16, H=128)


def buildable(sizes: Architecture) -> Architecture:
    """`sizes` if its arrays are small enough to allocate lightly, and else the handout's."""
    return (
        sizes
        if max(sizes.V * sizes.D, sizes.C * sizes.D * sizes.H, sizes.H * sizes.V) <= 10**6
        else HANDOUT
    )


def trainable(sizes: Architecture) -> Architecture:
    """`sizes` if it suits the bundled counts and trains in seconds, and else the handout's."""
    fits = sizes.V == HANDOUT.V and sizes.C <= HANDOUT.C and sizes.D <= 64 and sizes.H <= 256
    return sizes if fits else HANDOUT


def initialise(sizes: Architecture, seed: int = 0) -> Network:
    """Three random weight matrices and two bias vectors."""
    V, C, D, H = sizes
    normal = np.random.RandomState(seed).standard_normal
    return {
        "embedding": normal((V, D)) / 2,
        "hidden weights": normal((C * D, H)) / np.sqrt(C * D),
        "hidden bias": np.zeros(H),
        "output weights": normal((H, V)) / np.sqrt(H),
        "output bias": np.zeros(V),
    }


def forward(net: Network, contexts: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each row of word numbers: the embedding e, the hidden layer h and the probabilities p."""
    e = net["embedding"][contexts].reshape(len(contexts), -1)
    z = e @ net["hidden weights"] + net["hidden bias"]
    h = (1 + np.tanh(z / 2)) / 2  # the logistic function, in a form that cannot overflow
    p = h @ net["output weights"] + net["output bias"]
    p -= p.max(axis=1, keepdims=True)
    np.exp(p, out=p)
    p /= p.sum(axis=1, keepdims=True)
    return e, h, p


def gradients(net: Network, contexts: np.ndarray, targets: np.ndarray) -> Network:
    """Backpropagate -Σ targets × log p, where `targets` weighs each word after each context."""
    e, h, p = forward(net, contexts)
    d_scores = targets.sum(axis=1, keepdims=True) * p - targets
    d_hidden = (d_scores @ net["output weights"].T) * h * (1 - h)
    d_e = d_hidden @ net["hidden weights"].T
    d_embedding = np.zeros_like(net["embedding"])
    np.add.at(d_embedding, contexts, d_e.reshape(*contexts.shape, -1))  # words may repeat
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


def measure_multiply_adds(net: Network, context_length: int) -> list[int]:
    """Make one prediction, and return the multiply-adds of each matrix product that it ran."""
    products = []

    class Counting(np.ndarray):
        def __rmatmul__(self, left: Any) -> Any:
            products.append(left.size * self.shape[1])
            return left @ np.asarray(self)

    watched = {
        name: array.view(Counting) if "weights" in name else array for name, array in net.items()
    }
    forward(watched, np.zeros((1, context_length), int))
    return products
