"""A rough inverse of the Hessian H. The better it is, the fewer products H·V a Newton step takes.

Class k has the block Σᵢ Pₖᵢ (1 - Pₖᵢ) xᵢxᵢᵀ + 2αI in H. At first we invert just the diagonal, which
is nearly free. Each time that products have cost as much as inverting the blocks, we invert those.
"""

from collections.abc import Callable

import numpy as np

from helpers.maxent.features import Matrix, in_full

Operator = Callable[[np.ndarray], np.ndarray]


class Preconditioner:
    """For inputs X that are made of one-hot codes of `sizes`."""

    def __init__(self, X: Matrix, sizes: np.ndarray) -> None:
        self.X, self.sizes, self.starts = X, sizes, sizes.cumsum() - sizes
        self.shares = (1 / sizes) / (1 / sizes).sum()
        self.blocks: Operator | None = None
        self.uses = 0

    def near(self, P: np.ndarray, alpha: float) -> Operator:
        """The rough inverse to use where the probabilities are P."""
        (K, n), D = P.shape, float(self.sizes.sum())
        block, product = n * D**2 + 3 * D**3, n * len(self.sizes)  # multiply-adds for each class
        price = 50 + block / 20 / product  # some overhead; and dense algebra is 20 times as quick
        small = n * D + K * D**2 <= 3e6  # numbers to hold, for X in full and for the blocks
        if small and self.uses >= price:
            self.blocks, self.uses = by_class(in_full(self.X), P, alpha), 0
        inverse = self.blocks or diagonal(self.X, P, alpha)

        def counted(V: np.ndarray) -> np.ndarray:
            self.uses += 1
            return self._balanced(inverse(self._balanced(V)))

        return counted

    def _balanced(self, V: np.ndarray) -> np.ndarray:
        """V with each column summing to 0, and each row totalling the same in every attribute.

        The minimum is like that. Only the penalty curves J away from there, so we never leave.
        """
        V = V - V.sum(axis=0) / len(V)
        totals = np.add.reduceat(V, self.starts, axis=1)
        shortfalls = (totals @ self.shares)[:, None] - totals
        return V + (shortfalls / self.sizes).repeat(self.sizes, axis=1)


def diagonal(X: Matrix, P: np.ndarray, alpha: float) -> Operator:
    entries = (P * (1 - P)) @ X.T + 2 * alpha
    return lambda V: V / entries


def by_class(X: np.ndarray, P: np.ndarray, alpha: float) -> Operator:
    distinct = P[:1] if len(P) == 2 else P  # two classes have the same block
    scaled = (X * spread for spread in np.sqrt(distinct * (1 - distinct)))
    blocks = np.array([S @ S.T for S in scaled])
    ridge = 2 * alpha + 1e-10 * blocks.max()  # so that rounding cannot outweigh a tiny α
    inverses = np.linalg.inv(blocks + ridge * np.eye(len(X)))
    return lambda V: (inverses @ V[:, :, None])[:, :, 0]
