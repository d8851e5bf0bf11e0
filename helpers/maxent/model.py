"""The maximum-entropy classifier, also called multinomial logistic regression.

With K classes, D features per class and n examples, W is K × D, X is D × n and Y is K × n.
Column i of X holds example i's features, and column i of Y has a one in its class's row.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from helpers.maxent.features import Features, Matrix, levels, one_hot


def probabilities(W: np.ndarray, X: Matrix) -> tuple[np.ndarray, np.ndarray]:
    """P(y|x) and its logarithm, for every class and example."""
    scores = np.ascontiguousarray(W @ X)
    scores -= scores.max(axis=0)  # changes no probability, and exp cannot overflow
    P = np.exp(scores)
    Z = P.sum(axis=0)
    P /= Z
    scores -= np.log(Z)
    return P, scores


def objective(
    W: np.ndarray, X: Matrix, Y: np.ndarray, alpha: float
) -> tuple[float, np.ndarray, np.ndarray]:
    """J = -Σ log P(y|x) + α w·w, its gradient, and the probabilities P.

    The loss is summed, not averaged; the penalty has no ½ and covers every weight.
    """
    P, log_P = probabilities(W, X)
    J = -np.vdot(Y, log_P) + alpha * np.vdot(W, W)
    gradient = (P - Y) @ X.T + 2 * alpha * W
    return float(J), gradient, P


def hessian_times(V: np.ndarray, X: Matrix, P: np.ndarray, alpha: float) -> np.ndarray:
    """H·V: how fast the gradient changes as the weights move along V."""
    # The changes in an example's probabilities sum to 0, so class 0's follow from the others.
    change = P[1:] * ((V[1:] - V[0]) @ X)
    change -= P[1:] * change.sum(axis=0)
    rows = change @ X.T
    return np.concatenate([-rows.sum(axis=0, keepdims=True), rows]) + 2 * alpha * V


@dataclass(frozen=True)
class Model:
    """A fitted classifier. `weights` has one row per class and one column per feature."""

    features: Features
    classes: pd.Index
    alpha: float
    weights: np.ndarray

    def predict_proba(self, attributes: pd.DataFrame) -> pd.DataFrame:
        """P(y|x), with one row per example and one column per class."""
        P, _ = probabilities(self.weights, self.features.matrix(attributes))
        return pd.DataFrame(P.T, attributes.index, self.classes)


def encode(attributes: pd.DataFrame, labels: pd.Series) -> tuple[sparse.csc_array, np.ndarray]:
    """X and Y for a table."""
    return Features.of(attributes).matrix(attributes), one_hot(labels, levels(labels))
