"""Linear regression under an L2 penalty, an L1 penalty and dropout. X has one row per example."""

from itertools import product

import numpy as np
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


def squared_error(w: ArrayLike, x: np.ndarray, t: np.ndarray) -> np.ndarray:
    """(1/2N) Σ (wx - t)², for one weight or for each of an array of them."""
    return np.mean((np.multiply.outer(w, x) - t) ** 2, axis=-1) / 2


def moments(x: np.ndarray, t: np.ndarray) -> tuple[float, float]:
    """a, the mean of x², and b, the mean of xt."""
    return float(np.mean(x**2)), float(np.mean(x * t))


def penalised(w: np.ndarray, x: np.ndarray, t: np.ndarray, penalty: float, norm: int) -> np.ndarray:
    """The squared error plus λ|w| if `norm` is 1, or plus (λ/2)w² if it is 2."""
    return squared_error(w, x, t) + penalty * np.abs(w) ** norm / norm


def ridge(X: np.ndarray, t: np.ndarray, penalty: ArrayLike) -> np.ndarray:
    """The w that minimises (1/2N) Σ (w·x - t)² + ½ Σ λ_j w_j², for one λ or one per feature."""
    return np.linalg.solve(
        X.T @ X / len(X) + np.asarray(penalty) * np.eye(X.shape[1]), X.T @ t / len(X)
    )


def soft_threshold(a: float, b: float, penalty: ArrayLike) -> np.ndarray:
    """The w that minimises (a/2)w² - bw + λ|w|."""
    return np.sign(b) * np.maximum(abs(b) - np.asarray(penalty), 0) / a


def over_masks(w: np.ndarray, X: np.ndarray, keep: float) -> tuple[np.ndarray, np.ndarray]:
    """Every one of the 2^D masks: its probability, and a row of the predictions that it gives."""
    masks = np.array(list(product([0, 1], repeat=len(w))))
    return np.where(masks, keep, 1 - keep).prod(axis=1), (masks * w) @ X.T


def dropout_solution(X: np.ndarray, t: np.ndarray, keep: float) -> np.ndarray:
    """The w̃ of least expected cost under dropout: ridge, with a penalty for each feature."""
    if keep == 0:
        return np.zeros(X.shape[1])
    return ridge(X, t, (1 - keep) / keep * np.mean(X**2, axis=0))


def train_with_masks(X: np.ndarray, t: np.ndarray, keep: float, seed: int) -> np.ndarray:
    """w̃ after each step of gradient descent, with a fresh mask for every example at every step."""
    random, w, history = np.random.RandomState(seed), np.zeros(X.shape[1]), []
    curvature = max(keep, 1 / len(X)) * np.mean(X**2, axis=0)
    for step in range(3000):
        history.append(keep * w)
        masked = X * (random.random_sample(X.shape) < keep)
        gradient = masked.T @ (masked @ w - t) / len(X)
        w = w - 2 / (step + 20) * gradient / curvature
    return np.array(history)
