"""The maximum-entropy classifier, also called multinomial logistic regression.

With K classes, D features per class and n examples, W is K × D, X is D × n and Y is K × n.
Column i of X holds example i's features, and column i of Y has a one in its class's row.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from helpers.errors import InputError
from helpers.maxent import newton
from helpers.maxent.features import Features, Matrix, codes, levels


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


@dataclass(frozen=True)
class Model:
    """A fitted classifier. `weights` has one row per class and one column per feature."""

    features: Features
    classes: pd.Index
    alpha: float
    weights: np.ndarray

    def predict_proba(self, attributes: pd.DataFrame) -> pd.DataFrame:
        """P(y|x), with one row per example and one column per class."""
        P, _ = probabilities(self.weights, self.features.matrix(self.features.active(attributes)))
        return pd.DataFrame(P.T, attributes.index, self.classes)

    def predict(self, attributes: pd.DataFrame) -> pd.Series:
        """The likeliest class of each example."""
        return self.predict_proba(attributes).idxmax(axis=1)


def one_hot(labels: pd.Series, classes: pd.Index) -> np.ndarray:
    """Y: for each class, which examples belong to it."""
    return (codes(labels, classes) == np.arange(len(classes))[:, None]).astype(float)


def encode(attributes: pd.DataFrame, labels: pd.Series) -> tuple[Matrix, np.ndarray]:
    """X and Y for a table."""
    features = Features.of(attributes)
    return features.matrix(features.active(attributes)), one_hot(labels, levels(labels))


def fit_path(
    attributes: pd.DataFrame, labels: pd.Series, alphas: Iterable[float], tolerance: float = 1e-12
) -> list[Model]:
    """The model that minimises `objective` for each α, in the order given.

    The classes are the categories of `labels` if it is categorical, and else its values.
    Each J is within about `tolerance` × J of its minimum.
    """
    alphas = [float(alpha) for alpha in alphas]
    features, classes = Features.of(attributes), levels(labels)
    active, Y = features.active(attributes), one_hot(labels, classes)
    _require(alphas, active, Y, attributes.index, labels.index)
    X = features.matrix(active)
    hessian = newton.Hessian(X, active, len(classes))
    zeros = np.zeros((len(classes), len(features)))
    solved: dict[float, np.ndarray] = {}
    for alpha in sorted(set(alphas), reverse=True):  # a strong penalty is the easy end
        start = newton.extrapolate(solved, alpha) if solved else zeros
        J = partial(objective, X=X, Y=Y, alpha=alpha)
        solved[alpha] = newton.minimise(J, start, hessian, alpha, tolerance)
    return [Model(features, classes, alpha, solved[alpha]) for alpha in alphas]


def _require(
    alphas: list[float], active: np.ndarray, Y: np.ndarray, rows: pd.Index, labelled: pd.Index
) -> None:
    if not all(1e-8 <= alpha <= 1e12 for alpha in alphas):
        raise InputError("every α must be between 1e-8 and 1e12")
    if len(active) != Y.shape[1] or not len(active):
        raise InputError(
            f"{len(active)} rows of attributes and {Y.shape[1]} labels: expected equally many, "
            "not none"
        )
    if not rows.equals(labelled) and rows.isin(labelled).all():
        raise InputError("the attributes and the labels have the same index in different orders")
    if active.min() < 0 or Y.sum() != len(active):
        raise InputError("an attribute or a label is missing")
