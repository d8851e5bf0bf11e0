"""Linear regression under an L2 penalty, an L1 penalty and dropout. X has one row per example."""

from itertools import product

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

SCALES = np.array([0.2, 1, 5])


def line_data(seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Inputs x and noisy targets t around the line t = 0.8x."""
    x, noise = np.random.RandomState(seed).standard_normal((2, 40))
    return x, 0.8 * x + 0.5 * noise


def scaled_data(seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Three uncorrelated and equally useful features on different SCALES, and noisy targets."""
    random, n = np.random.RandomState(seed), 200
    Z = random.standard_normal((n, 3))
    Z = Z @ np.linalg.inv(np.linalg.cholesky(Z.T @ Z / n)).T  # remove chance correlation
    return Z * SCALES, Z.sum(axis=1) + 0.5 * random.standard_normal(n)


def ridge(X: np.ndarray, t: np.ndarray, penalty: ArrayLike) -> np.ndarray:
    """The w that minimises (1/2N) Σ (w·x - t)² + ½ Σ λ_j w_j², for one λ or one per feature."""
    A, b = X.T @ X / len(X), X.T @ t / len(X)
    return np.linalg.solve(A + np.asarray(penalty) * np.eye(len(b)), b)


def loss_curves(x: np.ndarray, t: np.ndarray, norm: int) -> pd.DataFrame:
    """The loss under the L1 or L2 penalty by w, for λ at zero, below |b| and above it."""
    a, b = np.mean(x**2), np.mean(x * t)
    w = np.linspace(-0.6, 1.4, 201) * b / a
    error = np.mean((np.outer(w, x) - t) ** 2, axis=1) / 2
    penalties = np.array([0, 0.5, 1.25]) * abs(b)
    return pd.DataFrame({lam: error + lam * np.abs(w) ** norm / norm for lam in penalties}, w)


def over_masks(w: np.ndarray, x: np.ndarray, p: float) -> tuple[np.ndarray, np.ndarray]:
    """For every one of the 2^D masks: its probability, and the prediction that it gives."""
    masks = np.array(list(product([0, 1], repeat=len(w))))
    chance = np.where(masks, p, 1 - p).prod(axis=1)
    return chance, (masks * w) @ x


def dropout_solution(X: np.ndarray, t: np.ndarray, p: float) -> np.ndarray:
    """The w̃ of least expected cost under dropout: ridge, with a penalty for each feature."""
    if p == 0:
        return np.zeros(X.shape[1])
    return ridge(X, t, (1 - p) / p * np.mean(X**2, axis=0))


def train_with_masks(X: np.ndarray, t: np.ndarray, p: float, seed: int) -> np.ndarray:
    """w̃ after gradient descent, with a fresh mask for every example at every step."""
    random, w = np.random.RandomState(seed), np.zeros(X.shape[1])
    kept = max(p, 1 / len(X))  # a step that sees a feature at all sees one example of it or more
    curvature = kept * np.mean(X**2, axis=0)  # of the cost, along each weight
    for step in range(2999):
        masked = X * (random.random_sample(X.shape) < p)
        gradient = masked.T @ (masked @ w - t) / len(X)
        eta = 2 / (step + 20) / curvature
        w = w - eta * gradient
    return p * w


def shares(X: np.ndarray, t: np.ndarray, p: float, trained: np.ndarray) -> pd.DataFrame:
    """Three fits, each weight as a share of the unpenalised one."""
    fits = {
        "random masks": trained,
        "closed form": dropout_solution(X, t, p),
        "plain ridge": ridge(X, t, (1 - p) / p) if p else np.zeros(X.shape[1]),
    }
    return pd.DataFrame(fits, pd.Index(SCALES, name="scale")).div(ridge(X, t, 0), axis=0)
