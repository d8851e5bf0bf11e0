from itertools import islice

import numpy as np
from pytest import approx
from scipy.special import expit, softmax

from helpers.neural_lm import model as neural_lm
from helpers.neural_lm import training
from helpers.neural_lm.model import HANDOUT, Architecture
from helpers.ngram.counts import Ngrams

SMALL = Architecture(V=6, C=2, D=3, H=5)


def test_reference_counts():
    net = neural_lm.initialise(HANDOUT)
    assert [array.size for array in net.values()] == [4000, 6144, 128, 32000, 250]
    assert neural_lm.measure_multiply_adds(net, 3) == [6144, 32000]


def test_forward_and_perplexity_against_one_token_at_a_time():
    random = np.random.RandomState(0)
    net = {name: random.randn(*array.shape) for name, array in neural_lm.initialise(SMALL).items()}
    E, W1, b1, W2, b2 = net.values()
    tokens = random.randint(6, size=(200, 3))
    p = [softmax(expit(np.append(E[a], E[b]) @ W1 + b1) @ W2 + b2)[c] for a, b, c in tokens]
    assert training.perplexity(net, Ngrams.tally(tokens, 6)) == approx(np.exp(-np.mean(np.log(p))))


def test_batches_are_an_unbiased_view_of_the_counts():
    tokens = np.random.RandomState(1).geometric(0.5, (3000, 2)).clip(max=5)
    counts, seen = Ngrams.tally(tokens, 6), np.zeros((6, 6))
    for contexts, targets in islice(training.batches(counts, 20), 1000):
        np.add.at(seen, contexts[:, 0], targets / 1000)
    assert seen[tuple(counts.grams.T)] / seen.sum() == approx(counts.counts / 3000, rel=0.02)


def test_training_learns_a_rule():
    pairs = np.indices([6, 6]).reshape(2, -1).T
    counts = Ngrams.tally(np.column_stack([pairs, (pairs[:, 0] + 1) % 6]), 6)
    net = neural_lm.initialise(SMALL)
    assert list(training.train(net, counts, 400, learning_rate=0.1, batch=36))[-1] == 400
    assert training.perplexity(net, counts) < 1.05
