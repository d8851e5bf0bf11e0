"""An unconditioned MaxEnt model, learned from subsets that contain the true value.

F has one row of features per value y. Row i of `subsets` marks the values in observation i.
"""

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import softmax

# The features of a die's faces: size, and evenness.
DIE = np.column_stack([np.arange(-2.5, 3), [0, 1, 0, 1, 0, 1]])


def log_likelihood(w: np.ndarray, F: np.ndarray, subsets: np.ndarray) -> tuple[float, np.ndarray]:
    """L = Σᵢ log P(Yᵢ), and its gradient Σᵢ (E[f | Yᵢ] - E[f])."""
    P = softmax(F @ w)
    inside = subsets @ P
    given = subsets * P / inside[:, None]
    return float(np.log(inside).sum()), (given - P).sum(axis=0) @ F


def fit(F: np.ndarray, subsets: np.ndarray) -> np.ndarray:
    """The weights that maximise `log_likelihood`, climbing from zero."""

    def loss(w: np.ndarray) -> tuple[float, np.ndarray]:
        L, gradient = log_likelihood(w, F, subsets)
        return -L / len(subsets), -gradient / len(subsets)

    return minimize(loss, np.zeros(F.shape[1]), jac=True, method="BFGS", options={"gtol": 1e-8}).x


def simulate(w: np.ndarray, n: int, random: np.random.RandomState) -> np.ndarray:
    """Roll DIE n times. Seven times in ten, whatever the face, reveal only which half it is in."""
    faces = np.arange(len(DIE))
    rolls = random.choice(faces, (n, 1), p=softmax(DIE @ w))
    return np.where(random.random_sample((n, 1)) < 0.7, rolls // 3 == faces // 3, rolls == faces)


def guess(subsets: np.ndarray, random: np.random.RandomState) -> np.ndarray:
    """The naive treatment: pick one member of each subset at random, and call it observed."""
    picks = (subsets * random.random_sample(subsets.shape)).argmax(axis=1)
    return picks[:, None] == np.arange(subsets.shape[1])


def experiment(w: np.ndarray, rolls: int, repeats: int) -> pd.DataFrame:
    """The mean and standard deviation of both estimates over repeated simulations."""
    random = np.random.RandomState(0)
    samples = [simulate(w, rolls, random) for _ in range(repeats)]
    estimates = {
        "likelihood of the subsets": [fit(DIE, sample) for sample in samples],
        "one member at random": [fit(DIE, guess(sample, random)) for sample in samples],
    }
    rows = {
        name: [*np.mean(ws, axis=0), *np.std(ws, axis=0, ddof=1)] for name, ws in estimates.items()
    }
    columns = ["mean w₁", "mean w₂", "s.d. w₁", "s.d. w₂"]
    return pd.DataFrame(rows, columns).T.rename_axis("method")
