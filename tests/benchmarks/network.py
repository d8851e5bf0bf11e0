"""Notebook 6's training: the same first weights, batches and 1,500 steps of Adam on both sides."""

from collections import deque
from functools import partial
from itertools import islice

import torch
from threadpoolctl import threadpool_info
from torch.nn.functional import embedding, log_softmax

from helpers.neural_lm import model, training
from helpers.ngram.read import read_fourgrams
from tests.benchmarks.harness import Case

STEPS, GOAL = 1500, 11.3  # the goal is a dev perplexity


def first_weights():
    return {name: a.astype("float32") for name, a in model.initialise(model.HANDOUT).items()}


def ours(counts):
    deque(training.train(net := first_weights(), counts, STEPS), maxlen=0)
    return net


def peer(counts, precision):
    """In bfloat16 the products are rounded, and the weights and the loss stay in float32."""
    torch.set_num_threads(threadpool_info()[0]["num_threads"])
    net = first_weights()
    E, W1, b1, W2, b2 = arrays = [torch.from_numpy(a).requires_grad_() for a in net.values()]
    adam = torch.optim.Adam(arrays, training.LEARNING_RATE, betas=(0.9, 0.99), fused=True)
    batches = training.batches(counts, training.BATCH)
    for step, batch in enumerate(islice(batches, STEPS)):
        contexts, targets = map(torch.from_numpy, batch)
        with torch.autocast("cpu", torch.bfloat16, enabled=precision == "bfloat16"):
            hidden = torch.addmm(b1, embedding(contexts, E).flatten(1), W1).sigmoid()
            scores = torch.addmm(b2, hidden, W2)
        adam.param_groups[0]["lr"] = training.LEARNING_RATE * (1 - step / STEPS)
        adam.zero_grad()
        (-targets * log_softmax(scores, dim=1, dtype=torch.float32)).sum().backward()
        adam.step()
    return net


def case(*precisions):
    _, train, dev, _ = read_fourgrams()
    torch.optim.Adam([torch.zeros(1)])  # its first use imports much more, which is not to be timed
    rivals = {f"PyTorch, {kind}": [partial(peer, train, kind)] for kind in precisions}
    sides = {"train": [partial(ours, train)]}, rivals
    return Case(*sides, lambda net: training.perplexity(net, dev) <= GOAL)


ROWS = [
    ("Training the network, the peer at its best precision", partial(case, "bfloat16", "float32")),
    ("Training the network, both in float32", partial(case, "float32")),
]
