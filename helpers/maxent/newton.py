"""Newton's method for the MaxEnt objective, along a path of penalties.

A Newton step solves H·step = -gradient. Conjugate gradients do that from products H·v alone, and
need only a few of them when given a rough inverse of H, which we keep from one step to the next.
"""

from collections.abc import Callable
from itertools import combinations
from math import log, prod

import numpy as np
from scipy.linalg import cholesky
from scipy.linalg.blas import dtrsv

from helpers.maxent.features import Matrix, indicators

Operator = Callable[[np.ndarray], np.ndarray]
MAX_WHOLE = 2000  # weights, up to which the whole Hessian is factorised
MAX_ENTRIES = 10**7  # numbers held for the rough inverse


def affordable_part(n: int, active: int, K: int, D: int) -> tuple[str, float]:
    """The most of H that is worth inverting, and about how many products H·v that costs.

    The divisors are measured: dense algebra runs that much faster than a sparse product.
    """
    product = n * active * K + 25_000
    if K > 1 and K * D <= MAX_WHOLE and K**2 * n <= 2 * MAX_ENTRIES:
        return "whole", active + (K * D) ** 3 / 180 / product
    if K * D**2 <= MAX_ENTRIES and (cost := K * D**3 / 28 / product) <= 200:
        return "blocks", active + cost
    return "diagonal", 1


class Hessian:
    """H = Σᵢ (diag(pᵢ) - pᵢpᵢᵀ) ⊗ xᵢxᵢᵀ + 2αI, where pᵢ is column i of P."""

    def __init__(self, X: Matrix, active: np.ndarray, classes: int) -> None:
        self.X, self.K, self.D = X, classes, X.shape[0]
        self.part, cost = affordable_part(len(active), active.shape[1], self.K, self.D)
        self.patience = self.products = cost  # renew the inverse once products have cost as much
        self.trust = 1.0
        if self.part != "diagonal":
            # Column i of `pairs` is the upper triangle of xᵢxᵢᵀ, for as many examples as fit.
            a, b = np.triu_indices(active.shape[1])
            self.stride = 1 + len(active) * len(a) // MAX_ENTRIES
            sample = active[:: self.stride]
            self.pairs = indicators(
                (sample * self.D).take(a, axis=1) + sample.take(b, axis=1), self.D**2
            )

    def times(self, V: np.ndarray, P: np.ndarray, alpha: float) -> np.ndarray:
        """H·V."""
        self.products += 1
        change = P * (V @ self.X)
        change -= P * change.sum(axis=0)
        return change @ self.X.T + 2 * alpha * V

    def blocks(self, weights: np.ndarray) -> np.ndarray:
        """Σᵢ c[i] xᵢxᵢᵀ for each row c of `weights`."""
        upper = (self.pairs @ weights[:, :: self.stride].T).T.reshape(
            -1, self.D, self.D
        ) * self.stride
        return upper + np.triu(upper, 1).transpose(0, 2, 1)

    def rough_inverse(self, P: np.ndarray, alpha: float) -> Operator:
        """Invert the whole of H, one block per class, or its diagonal."""
        K, D = self.K, self.D
        if self.part == "diagonal":
            diagonal = (P * (1 - P)) @ self.X.T + 2 * alpha
            self.trust = 2 * alpha / diagonal.mean()  # it can miss all but this much of a gain
            return lambda V: V / diagonal
        if self.part == "blocks":
            inverses = np.linalg.inv(self.blocks(P * (1 - P)) + 2 * alpha * np.eye(D))
            return lambda V: (inverses @ V[:, :, None])[:, :, 0]
        first, second = np.array(list(combinations(range(K), 2))).T
        H = np.zeros((K, D, K, D))
        H[first, :, second] = H[second, :, first] = -self.blocks(P[first] * P[second])
        # But for the penalty, each row of blocks sums to zero.
        H[range(K), :, range(K)] = 2 * alpha * np.eye(D) - H.sum(axis=2)
        U = cholesky(H.reshape(K * D, K * D).T, overwrite_a=True, check_finite=False)
        return lambda V: dtrsv(U, dtrsv(U, V.ravel(), trans=1)).reshape(K, D)

    def solve(self, target: np.ndarray, P: np.ndarray, alpha: float, enough: float) -> np.ndarray:
        """A step with H·step ≈ target, such that an exact one would gain under `enough` more."""
        if self.products >= self.patience:
            self.inverse, self.inverted_at, self.products = self.rough_inverse(P, alpha), alpha, 0
        enough *= self.trust * alpha / self.inverted_at  # an inverse from a larger α misses more
        step, direction, residual = np.zeros(target.shape), np.zeros(target.shape), target
        previous, gain = 1.0, 0.0
        for _ in range(2 * target.size):
            guess = self.inverse(residual)
            guess -= guess.sum(axis=0) / self.K  # at the minimum, each feature's weights sum to 0
            remaining = float(np.vdot(residual, guess))
            if remaining <= enough and self.part == "whole":
                return step + guess  # a last correction for free, which a rougher guess would spoil
            if remaining <= max(gain / 1000, enough):
                break
            direction = guess + remaining / previous * direction
            curved = self.times(direction, P, alpha)
            length = remaining / float(np.vdot(direction, curved))
            step, residual = step + length * direction, residual - length * curved
            previous, gain = remaining, gain + length * remaining
        return step


def minimise(
    objective: Callable[[np.ndarray], tuple[float, np.ndarray, np.ndarray]],
    W: np.ndarray,
    hessian: Hessian,
    alpha: float,
    tolerance: float,
) -> np.ndarray:
    """Take Newton steps from W, halving any that overshoots, until J is within tolerance."""
    J, gradient, P = objective(W)
    for steps in range(1000):
        if steps >= 10:  # slow progress: the curvature is far from what was inverted
            hessian.products = hessian.patience
        step = hessian.solve(-gradient, P, alpha, tolerance * J)
        if -np.vdot(gradient, step) / 2 <= tolerance * J * hessian.trust:  # the promised gain
            return W + step
        while (trial := objective(W + step))[0] > J + 1e-13 * P.shape[1]:
            step /= 2
        W, (J, gradient, P) = W + step, trial
    raise ArithmeticError(f"Newton's method did not converge at α = {alpha:g}")


def extrapolate(solved: dict[float, np.ndarray], alpha: float) -> np.ndarray:
    """Guess the weights at α from a polynomial in log α through the latest solutions."""
    known = list(solved)[-5:]
    t = [log(a / alpha) for a in known]
    lagrange = [prod(b / (b - a) for b in t if b != a) for a in t]
    if sum(map(abs, lagrange)) > 2 * 2 ** len(t):  # an uneven grid would make it swing
        return solved[known[-1]]
    return np.einsum("s,skd->kd", lagrange, [solved[a] for a in known])
