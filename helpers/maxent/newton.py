"""Fitting the MaxEnt classifier by Newton's method, along a path of penalties."""

from collections.abc import Callable, Iterable
from functools import partial
from math import log, prod

import numpy as np
import pandas as pd

from helpers.errors import InputError
from helpers.maxent.features import Features, Matrix, for_products, levels, one_hot
from helpers.maxent.model import Model, hessian_times, objective
from helpers.maxent.preconditioner import Operator, Preconditioner


def minimise(
    W: np.ndarray, X: Matrix, Y: np.ndarray, alpha: float, preconditioner: Preconditioner
) -> np.ndarray:
    """The weights that minimise J, by Newton's method from the guess W."""
    J, gradient, P = objective(W, X, Y, alpha)
    rounding = 1e-15 * Y.shape[1]  # how far off a sum over the examples can be
    for _ in range(1000):
        # Solve H·step = -gradient.
        H = partial(hessian_times, X=X, P=P, alpha=alpha)
        step = conjugate_gradients(H, -gradient, preconditioner.near(P, alpha))
        # Test: a step that promises next to nothing is the last.
        if -np.vdot(gradient, step) / 2 <= 1e-9 * J + rounding:
            return W + step
        # Search: halve the step for as long as it makes J worse.
        while (trial := objective(W + step, X, Y, alpha))[0] > J + rounding:
            step = step / 2
        W = W + step
        J, gradient, P = trial
    raise ArithmeticError(f"Newton's method did not converge at α = {alpha:g}")


def conjugate_gradients(H: Operator, target: np.ndarray, rough_inverse: Operator) -> np.ndarray:
    """A step with H·step ≈ target, which gains all but a thousandth of what the exact one would."""
    step, residual, direction = np.zeros(target.shape), target, rough_inverse(target)
    error = first_error = np.vdot(residual, direction)
    while error > abs(first_error) / 1000:
        curved = H(direction)
        length = error / np.vdot(direction, curved)
        step, residual = step + length * direction, residual - length * curved
        guess = rough_inverse(residual)
        error, previous = np.vdot(residual, guess), error
        direction = guess + error / previous * direction
    return step


def extrapolate(solved: dict[float, np.ndarray], alpha: float, scale: Callable) -> np.ndarray:
    """Guess the weights at α from a polynomial in scale(α) through the latest five solutions."""
    known = list(solved)[-5:]
    t = [scale(a) - scale(alpha) for a in known]
    lagrange = [prod(b / (b - a) for b in t if b != a) for a in t]
    if sum(map(abs, lagrange)) > 2 * 2 ** len(t):  # an uneven grid would make it swing
        return solved[known[-1]]
    return np.einsum("s,skd->kd", lagrange, [solved[a] for a in known])


def fit_path(attributes: pd.DataFrame, labels: pd.Series, alphas: Iterable[float]) -> list[Model]:
    """The model that minimises `objective` for each α, in the order given.

    The classes are the categories of `labels` if it is categorical, and else its values.
    """
    alphas = [float(alpha) for alpha in alphas]
    _require(attributes, labels, alphas)
    features, classes = Features.of(attributes), levels(labels)
    X, Y = for_products(features.places(attributes), features.sizes), one_hot(labels, classes)
    preconditioner = Preconditioner(X, features.sizes)
    zeros = np.zeros((len(classes), features.sizes.sum()))
    solved: dict[float, np.ndarray] = {}
    better = 0  # As α falls, weights move with log α or with α. Which last gave the better guess?
    for alpha in sorted(set(alphas), reverse=True):  # a strong penalty is the easy end
        guesses = [extrapolate(solved, alpha, scale) if solved else zeros for scale in (log, float)]
        solved[alpha] = minimise(guesses[better], X, Y, alpha, preconditioner)
        better = int(np.argmin([np.linalg.norm(guess - solved[alpha]) for guess in guesses]))
    return [Model(features, classes, alpha, solved[alpha]) for alpha in alphas]


def _require(attributes: pd.DataFrame, labels: pd.Series, alphas: list[float]) -> None:
    rows = attributes.index
    if not all(1e-8 <= alpha <= 1e12 for alpha in alphas):
        raise InputError("every α must be between 1e-8 and 1e12")
    if not 0 < len(rows) == len(labels):
        raise InputError(f"{len(rows)} rows and {len(labels)} labels: expected as many, not none")
    if not rows.equals(labels.index) and rows.isin(labels.index).all():
        raise InputError("the attributes and the labels have the same index in different orders")
    if labels.hasnans or attributes.isna().any(axis=None):
        raise InputError("an attribute or a label is missing")
