"""A rough inverse of the Hessian H. The better it is, the fewer products H·V a Newton step takes.

H has the block Σᵢ Pₖᵢ (δₖₗ - Pₗᵢ) xᵢxᵢᵀ for classes k and l, plus 2α on its diagonal.
"""

from collections.abc import Callable
from functools import partial
from itertools import combinations
from operator import call

import numpy as np
from scipy import sparse
from scipy.linalg import cholesky
from scipy.linalg.blas import dtrsv

from helpers.maxent.features import Matrix

Operator = Callable[[np.ndarray], np.ndarray]


class Preconditioner:
    """Inverts as much of H as pays, for K classes and inputs X made of one-hot codes of `sizes`."""

    def __init__(self, X: Matrix, sizes: np.ndarray, K: int) -> None:
        (D, n), on = X.shape, len(sizes)
        # Measured nanoseconds for one product and one block, then costs counted in products.
        product = 50_000 + n * K * (5 + on / 2)
        block = 50_000 + n * (on * (20 + 2 * on) if sparse.issparse(X) else D * (2 + D / 50))
        all_blocks = (K * (K - 1) / 2 * block + (K * D) ** 3 / 50) / product
        own_blocks = K * (block + D**3 / 50) / product
        if all_blocks <= 30:
            self.invert, self.cost = partial(whole, X), all_blocks
        elif own_blocks <= 150 and K * D**2 <= 10**7:
            self.invert, self.cost = partial(by_class, X), own_blocks
        else:
            self.invert, self.cost = partial(diagonal, X, sizes), 1
        self.uses = np.inf

    def near(self, P: np.ndarray, alpha: float) -> Operator:
        """The last inverse, or a new one once its uses have cost twice as much as making one."""
        if self.uses >= 2 * self.cost:
            self.inverse, self.uses = self.invert(P, alpha), 0
        return self._apply

    def _apply(self, V: np.ndarray) -> np.ndarray:
        self.uses += 1
        return self.inverse(V)


def whole(X: Matrix, P: np.ndarray, alpha: float) -> Operator:
    """The inverse of all of H."""
    K, D = len(P), X.shape[0]
    H = np.zeros((K, D, K, D))
    for k, other in combinations(range(K), 2):
        H[k, :, other] = H[other, :, k] = -_block(X, P[k] * P[other])
    H[range(K), :, range(K)] = -H.sum(axis=2)
    inverse = _inverse(H.reshape(K * D, K * D), alpha)
    return lambda V: inverse(V.ravel()).reshape(K, D)


def by_class(X: Matrix, P: np.ndarray, alpha: float) -> Operator:
    """The inverse of each class's own block."""
    inverses = [_inverse(_block(X, p * (1 - p)), alpha) for p in P]
    return lambda V: _centred(np.array(list(map(call, inverses, _centred(V)))))


def diagonal(X: Matrix, sizes: np.ndarray, P: np.ndarray, alpha: float) -> Operator:
    """The inverse of the diagonal."""
    entries, starts = (P * (1 - P)) @ X.T + 2 * alpha, sizes.cumsum() - sizes

    def balanced(V: np.ndarray) -> np.ndarray:
        # At the minimum a class's weights have the same total for every attribute. Only the
        # penalty curves J away from there, which the diagonal cannot know, so we stay there.
        totals = np.add.reduceat(V, starts, axis=1)
        common = totals @ (1 / sizes) / (1 / sizes).sum()
        return _centred(V + np.repeat((common[:, None] - totals) / sizes, sizes, axis=1))

    return lambda V: balanced(balanced(V) / entries)


def _centred(V: np.ndarray) -> np.ndarray:
    """V with each feature's weights summing to 0, as they do at the minimum."""
    return V - V.sum(axis=0) / len(V)


def _block(X: Matrix, weights: np.ndarray) -> np.ndarray:
    """Σᵢ weights[i] xᵢxᵢᵀ."""
    scaled = X * np.sqrt(weights)
    block = scaled @ scaled.T
    return block.toarray() if sparse.issparse(block) else block


def _inverse(curvature: np.ndarray, alpha: float) -> Operator:
    """v ↦ (curvature + 2αI)⁻¹ v, with enough added to α that rounding cannot outweigh it."""
    curvature[np.diag_indices_from(curvature)] += 2 * alpha + 1e-14 * curvature.trace()
    U = cholesky(curvature.T, overwrite_a=True, check_finite=False)
    return lambda v: dtrsv(U, dtrsv(U, v, trans=1))
