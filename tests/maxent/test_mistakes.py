"""Each recorded mistake, against a classifier with that bug, which SciPy fits."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.optimize import minimize
from scipy.special import log_softmax

from helpers.maxent import fit_path, mistakes, selection
from tests.support import hinted

RANDOM = np.random.RandomState(1)
CODES = np.column_stack([RANDOM.randint(size, size=240) for size in (2, 3, 4)])
LABELS = (CODES @ [1, 1, 0] + (RANDOM.rand(240) < 0.4) * RANDOM.randint(3, size=240)) // 2
DATA = selection.Examples(
    pd.DataFrame(CODES).astype("category"), pd.Series(LABELS, dtype="category")
)
PARTS = selection.split(DATA, 0)
PATH = fit_path(*PARTS.train, selection.ALPHAS)


def student(loss=np.sum, report=np.sum, half=1, counted=0, bias=True):
    """The numbers that each part asks for."""
    X = pd.get_dummies(DATA.attributes).to_numpy(float)
    X, Y = np.c_[X, np.ones((240, int(bias)))], np.eye(3)[LABELS]
    thirds = np.split(np.argsort(np.random.RandomState(0).rand(240)), 3)
    x, y, alphas, nll, accuracy = X[thirds[0]], Y[thirds[0]], np.logspace(-4, 1, 20), [], []

    def cost(w, alpha):
        log_p = log_softmax(x @ w.reshape(-1, 3), axis=1)
        slope = loss(x[:, :, None] * (np.exp(log_p) - y)[:, None], axis=0).ravel()
        return loss(-(y * log_p).sum(axis=1)) + half * alpha * w @ w, slope + 2 * half * alpha * w

    for alpha in alphas:
        w = minimize(cost, np.zeros(3 * X.shape[1]), alpha, "BFGS", True, tol=1e-7).x
        log_p = log_softmax(X @ w.reshape(-1, 3), axis=1)
        nll.append([report(-log_p[r, LABELS[r]]) + counted * alpha * w @ w for r in thirds])
        accuracy.append([np.mean(log_p[r].argmax(axis=1) == LABELS[r]) for r in thirds])
    nll, accuracy = np.array(nll), np.array(accuracy)
    a, b = nll[:, 1].argmin(), 19 - accuracy[::-1, 1].argmax()
    return {
        "2.1": {"least": nll[0, 0], "greatest": nll[-1, 0]},
        "2.2": {"least": accuracy[0, 0], "greatest": accuracy[-1, 0]},
        "2.3": {"α": alphas[a], "NLL": nll[a, 1]},
        "2.4": {"α": alphas[b], "accuracy": accuracy[b, 1]},
        "2.5": {"NLL by NLL": nll[a, 2], "accuracy by NLL": accuracy[a, 2]}
        | {"NLL by accuracy": nll[b, 2], "accuracy by accuracy": accuracy[b, 2]},
    }


@pytest.fixture(scope="module")
def right():
    return student()


@pytest.mark.parametrize(
    ("hint", "bug"),
    [
        ("minimise the mean", {"loss": np.mean}),
        ("report the mean", {"loss": np.mean, "report": np.mean}),
        ("halved", {"half": 0.5}),
        ("counted", {"counted": 1}),
        ("no bias", {"bias": False}),
    ],
)
def test_every_number_of_a_bug(right, hint, bug):
    found = mistakes.usual(PATH, PARTS)
    buggy = student(**bug)
    assert hinted(found["2.1"]["greatest"], hint) == approx(buggy["2.1"]["greatest"], rel=1e-4)
    for part, numbers in buggy.items():
        for row, number in numbers.items():  # a bug may change nothing, or do as another does
            known = [right[part][row], *found[part].get(row, {}).values()]
            assert approx(number, rel=1e-4) in known, (part, row)


def test_a_large_table_is_not_fitted_again(monkeypatch):
    monkeypatch.setattr(mistakes, "is_small", lambda _: False)
    hints = mistakes.usual(PATH, PARTS)["2.1"]["greatest"]
    assert list(hints) == ["You get this if the penalty is counted in the NLL."]
