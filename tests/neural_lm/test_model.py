from itertools import islice

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import approx_fprime
from scipy.special import expit, softmax

from helpers.neural_lm import model as neural_lm
from helpers.neural_lm import training
from helpers.neural_lm.model import HANDOUT, Architecture
from helpers.neural_lm.notation import multiply_adds
from helpers.ngram.counts import Ngrams

SMALL = Architecture(V=6, C=2, D=3, H=5)


def test_reference_counts():
    net = neural_lm.initialise(HANDOUT)
    assert [array.size for array in net.values()] == [4000, 6144, 128, 32000, 250]
    assert list(multiply_adds(net, 3).values()) == [0, 6144, 0, 32000, 0]
    assert neural_lm.costs(HANDOUT).to_numpy().tolist() == [[4000, 0], [6272, 6144], [32250, 32000]]


@pytest.mark.parametrize("name", neural_lm.shapes(*SMALL))
def test_backpropagation_matches_finite_differences(name):
    net, random = neural_lm.initialise(SMALL), np.random.RandomState(0)
    batch = np.array([[0, 1], [1, 1], [4, 0]]), random.rand(3, 6)

    def loss(flat):
        return neural_lm.loss(net | {name: flat.reshape(net[name].shape)}, *batch)

    measured = approx_fprime(net[name].ravel(), loss)
    assert neural_lm.gradients(net, *batch)[name].ravel() == approx(measured, abs=1e-5)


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
    net, curve = training.fit(SMALL, counts, counts, steps=600)
    assert list(curve.index) == list(range(60, 601, 60))
    assert curve[600] == training.perplexity(net, counts) < 1.05


def test_single_precision_trains_as_double_does():
    tokens = np.random.RandomState(2).geometric(0.3, (3000, 3)).clip(max=5)
    counts, double = Ngrams.tally(tokens, 6), neural_lm.initialise(SMALL)
    single, curve = training.fit(SMALL, counts, counts, steps=200)
    assert list(training.train(double, counts, 200))[-1] == 200
    assert (single["embedding"].dtype, double["embedding"].dtype) == (np.float32, np.float64)
    assert curve[200] == approx(training.perplexity(double, counts), rel=1e-6)
