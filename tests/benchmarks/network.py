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


def ours(counts):
    deque(training.train(net := model.initialise(model.HANDOUT), counts, STEPS), maxlen=0)
    return net


def peer(counts, precision):
    torch.set_num_threads(threadpool_info()[0]["num_threads"])
    net = {name: a.astype(precision) for name, a in model.initialise(model.HANDOUT).items()}
    E, W1, b1, W2, b2 = arrays = [torch.from_numpy(a).requires_grad_() for a in net.values()]
    adam = torch.optim.Adam(arrays, training.LEARNING_RATE, betas=(0.9, 0.99), fused=True)
    for step, batch in enumerate(islice(training.batches(counts, training.BATCH), STEPS)):
        contexts, targets = map(torch.from_numpy, batch)
        hidden = torch.addmm(b1, embedding(contexts, E).flatten(1), W1).sigmoid()
        adam.param_groups[0]["lr"] = training.LEARNING_RATE * (1 - step / STEPS)
        adam.zero_grad()
        (-targets.to(E.dtype) * log_softmax(torch.addmm(b2, hidden, W2), dim=1)).sum().backward()
        adam.step()
    return net


def case():
    _, train, dev, _ = read_fourgrams()
    torch.optim.Adam([torch.zeros(1)])  # its first use imports much more, which is not to be timed
    rivals = {f"PyTorch, {kind}": [partial(peer, train, kind)] for kind in ("float32", "float64")}
    sides = {"train": [partial(ours, train)]}, rivals
    return Case(*sides, lambda net: training.perplexity(net, dev) <= GOAL)


ROWS = [("Training the network", case)]
