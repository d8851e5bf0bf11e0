"""From 4-gram counts to a dev perplexity of 11.5, in float32, from the same initial weights."""

from collections import deque
from functools import partial

import numpy as np
import torch
from threadpoolctl import threadpool_info
from torch.nn.functional import cross_entropy, embedding, log_softmax

from helpers.neural_lm import model as neural_lm
from helpers.neural_lm import training
from helpers.ngram import read as corpus
from tests.benchmarks.harness import Case

GOAL = 11.5
# The peer's settings in ROWS won a sweep of batch sizes 256 to 2048 and rates 0.015 to 0.07.
BUDGETS = [round(200 * 1.15**n) for n in range(30)]  # in steps


def start():
    return {
        name: a.astype("float32") for name, a in neural_lm.initialise(neural_lm.HANDOUT).items()
    }


def ours(counts, steps):
    deque(training.train(net := start(), counts, steps), maxlen=0)
    return net


def token_losses(scores, counts, size):
    """Ordinary minibatches of shuffled tokens."""
    tokens = torch.from_numpy(np.repeat(counts.grams, counts.counts, axis=0))
    while True:
        for batch in tokens[torch.randperm(len(tokens))].split(size):
            yield cross_entropy(scores(batch[:, :-1]), batch[:, -1])


def context_losses(scores, counts, size):
    """Our batches of distinct contexts."""
    for contexts, targets in training.batches(counts, size):
        log_p = log_softmax(scores(torch.from_numpy(contexts)), dim=1)
        yield -(torch.from_numpy(targets).float() * log_p).sum()


def peer(counts, losses, size, rate, steps):
    torch.manual_seed(0)
    torch.set_num_threads(threadpool_info()[0]["num_threads"])
    net = start()
    E, W1, b1, W2, b2 = arrays = [torch.from_numpy(a).requires_grad_() for a in net.values()]

    def scores(contexts):
        return torch.addmm(b2, torch.addmm(b1, embedding(contexts, E).flatten(1), W1).sigmoid(), W2)

    adam = torch.optim.Adam(arrays, rate, betas=(0.9, 0.99), fused=True)
    for step, loss in zip(range(steps), losses(scores, counts, size), strict=False):
        adam.param_groups[0]["lr"] = rate * (1 - step / steps)
        adam.zero_grad()
        loss.backward()
        adam.step()
    return net


def case(losses, tuned):
    _, train, dev, _ = corpus.read_fourgrams()
    torch.optim.Adam([torch.zeros(1)])  # its first use imports much more, which is not to be timed
    rivals = {
        f"batch {size}, rate {rate}": [
            partial(peer, train, losses, size, rate, n) for n in BUDGETS if n * size > 10**5
        ]
        for size, rate in tuned
    }
    attempts = [partial(ours, train, n) for n in BUDGETS]
    return Case({"train": attempts}, rivals, lambda net: training.perplexity(net, dev) <= GOAL)


ROWS = [
    ("Network, PyTorch on tokens", 2, partial(case, token_losses, [(512, 0.03), (1024, 0.04)])),
    ("Network, PyTorch on distinct contexts", None, partial(case, context_losses, [(256, 0.04)])),
]
