"""Training the neural language model on n-gram counts, and looking at what it learned."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
import pandas as pd
from scipy import sparse

from helpers.neural_lm import model as neural_lm
from helpers.neural_lm.model import Network
from helpers.ngram import smoothing
from helpers.ngram.counts import Ngrams
from helpers.ngram.tokens import MARKERS

LEARNING_RATE, BATCH = 0.04, 256


def by_context(counts: Ngrams) -> tuple[np.ndarray, sparse.csr_array]:
    """The distinct contexts, and for each a row that counts the words after it."""
    row = np.append(0, np.cumsum(np.diff(counts.grams[:, :-1], axis=0).any(axis=1)))
    entries = counts.counts, (row, counts.grams[:, -1])
    return counts.contexts.grams, sparse.csr_array(entries, (row[-1] + 1, counts.size))


def batches(counts: Ngrams, size: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Endless batches of about `size` distinct contexts, each with all the words that follow it.

    Common contexts are drawn more often and weighted down to match, so the gradient is unbiased.
    """
    contexts, followers = by_context(counts)
    random, totals = np.random.RandomState(0), counts.contexts.counts
    copies = np.ceil(totals**0.6).astype(int)
    weights = copies.sum() / copies / totals.sum() / size
    weighted = (sparse.diags_array(weights) @ followers).astype(np.float32)
    deck = np.repeat(np.arange(len(totals)), copies)
    while True:
        for hand in np.array_split(random.permutation(deck), max(len(deck) // size, 1)):
            yield contexts[hand], weighted[hand].toarray()


def train(net: Network, counts: Ngrams, steps: int) -> Iterator[int]:
    """Update `net` in place by Adam, at a rate that falls to zero. Yields after each step."""
    mean, square = ({name: np.zeros_like(array) for name, array in net.items()} for _ in range(2))
    for step, (contexts, targets) in enumerate(islice(batches(counts, BATCH), steps), 1):
        unbiased = (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
        length = LEARNING_RATE * (1 - (step - 1) / steps) * unbiased
        for name, gradient in neural_lm.gradients(net, contexts, targets).items():
            mean[name] += 0.1 * (gradient - mean[name])
            square[name] += 0.01 * (gradient**2 - square[name])
            net[name] -= length * mean[name] / (np.sqrt(square[name]) + 1e-7)
        yield step


def fit(
    sizes: neural_lm.Architecture, counts: Ngrams, dev: Ngrams, steps: int
) -> tuple[Network, pd.Series]:
    """A trained network, and its perplexity on `dev` at ten steps along the way."""
    # Single precision is twice as quick, and moves a perplexity only in its seventh digit.
    net = {name: array.astype(np.float32) for name, array in neural_lm.initialise(sizes).items()}
    tenths = (step for step in train(net, counts, steps) if step % (steps // 10) == 0)
    curve = pd.Series({step: perplexity(net, dev) for step in tenths}, name="dev")
    return net, curve.rename_axis("step")


def perplexity(net: Network, counts: Ngrams) -> float:
    """The network's perplexity on every token that `counts` counts."""
    contexts, followers = by_context(counts)
    p = []
    for at in range(0, len(contexts), 512):
        block = followers[at : at + 512].tocoo()
        p.append(neural_lm.forward(net, contexts[at : at + 512])[2][block.row, block.col])
    return smoothing.perplexity(np.concatenate(p), counts.counts)


def compare(net: Network, train: Ngrams, dev: Ngrams, test: Ngrams) -> pd.DataFrame:
    """Size and perplexity of the network, and of Kneser–Ney at each order up to its own."""
    rows, stored = {}, 0
    for n in range(1, train.order + 1):
        parts = [part.last(n) for part in (train, dev, test)]
        stored += len(parts[0].counts)
        tuned = smoothing.tuned_kneser_ney(*parts)
        rows[f"{n}-gram Kneser–Ney" if n > 1 else "unigram"] = stored, tuned["dev"], tuned["test"]
    size = sum(array.size for array in net.values())
    rows["network"] = size, perplexity(net, dev), perplexity(net, test)
    table = pd.DataFrame.from_dict(rows, orient="index", columns=["numbers stored", "dev", "test"])
    return table.rename_axis("model")


def neighbours(net: Network, vocabulary: list[str], words: list[str]) -> pd.DataFrame:
    """The four words whose embeddings point most nearly the same way as each word's."""
    unit = net["embedding"] / np.linalg.norm(net["embedding"], axis=1, keepdims=True)
    cosine = pd.DataFrame(unit @ unit.T, vocabulary, vocabulary)
    nearest = [", ".join(cosine[word].drop([word, *MARKERS]).nlargest(4).index) for word in words]
    return pd.DataFrame({"nearest words": nearest}, pd.Index(words, name="word"))


def predictions(net: Network, vocabulary: list[str], phrases: list[str]) -> pd.DataFrame:
    """The three likeliest words after each phrase, with their probabilities."""
    length = len(net["hidden weights"]) // net["embedding"].shape[1]
    contexts = [phrase.split()[-length:] for phrase in phrases]
    numbers = np.array([[vocabulary.index(word) for word in words] for words in contexts])
    _, _, p = neural_lm.forward(net, numbers)
    best = [pd.Series(row, vocabulary).nlargest(3) for row in p]
    cells = [[f"{word} ({value:.2f})" for word, value in row.items()] for row in best]
    index = pd.Index(map(" ".join, contexts), name="after")
    return pd.DataFrame(cells, index, [f"choice {rank + 1}" for rank in range(3)])
