"""Twenty values of α, from a DataFrame to weights whose objective is within 1e-9 of the least."""

import warnings
from functools import partial

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import OneHotEncoder

from helpers.maxent import fit_path
from helpers.maxent import model as maxent
from helpers.maxent import read as table
from helpers.maxent.features import Features
from helpers.maxent.newton import minimise
from helpers.maxent.preconditioner import Preconditioner
from helpers.maxent.selection import ALPHAS, split
from tests.benchmarks.harness import Case
from tests.maxent.tables import simulated

# Rows, attributes, values of each, and classes. The solver was tuned on only the first of these.
SHAPES = [
    (9_000, 9, 6, 6),
    (600, 11, 4, 4),
    (1_000, 70, 2, 2),
    (2_000, 6, 12, 14),
    (3_500, 40, 6, 3),
    (6_000, 10, 45, 6),
    (20_000, 15, 3, 5),
    (50_000, 5, 8, 2),
]


def nursery():
    attributes, labels = split(table.read("nursery")[0], 5489).train
    # scikit-learn cannot fit a class with no example, so both sides get the four in train.
    return attributes, labels.cat.remove_unused_categories()


def ours(attributes, labels):
    return [model.weights for model in fit_path(attributes, labels, ALPHAS)]


def peer(attributes, labels, solver, sparse, tol):
    warnings.simplefilter("ignore")
    columns = [np.zeros(len(labels), int), *(c.cat.codes for _, c in attributes.items())]
    X = OneHotEncoder(sparse_output=sparse).fit_transform(np.column_stack(columns))
    model = LogisticRegression(
        solver=solver, tol=tol, max_iter=10**5, fit_intercept=False, warm_start=True
    )
    y, binary = labels.cat.codes.to_numpy(), labels.nunique() == 2
    path = []
    for alpha in ALPHAS[::-1]:
        # For two classes it fits only the difference of our two rows, which halves the penalty.
        W = model.set_params(C=(1 if binary else 0.5) / alpha).fit(X, y).coef_
        path.append(np.vstack([-W, W]) / 2 if binary else W.copy())
    return path[::-1]


def case(data):
    X, Y = maxent.encode(*data)
    preconditioner = Preconditioner(X, Features.of(data[0]).sizes)

    def objectives(path):
        return np.array(
            [maxent.objective(W, X, Y, a)[0] for W, a in zip(path, ALPHAS, strict=True)]
        )

    def floor(W, alpha):
        """J curves by at least 2α, so this is below its minimum, and close if W is."""
        for _ in range(2):
            W = minimise(W, X, Y, alpha, preconditioner)
        J, gradient, _ = maxent.objective(W, X, Y, alpha)
        return J - np.sum(gradient**2) / (4 * alpha)

    least = np.array(list(map(floor, ours(*data), ALPHAS)))
    # The likely winner goes first, so that the others are dropped early.
    solvers = ["newton-cg", "lbfgs"]
    if (weights := len(Y) * X.shape[0]) <= 3000:  # past that, its Hessian takes seconds a step
        solvers.insert(weights > 200, "newton-cholesky")
    rivals = {
        f"{solver}, {'sparse' if sparse else 'dense'}": [
            partial(peer, *data, solver, sparse, 10.0**-digits) for digits in range(5, 14)
        ]
        for solver in solvers
        for sparse in (True, False)
    }
    return Case(
        {"fit_path": [partial(ours, *data)]},
        rivals,
        lambda path: (objectives(path) / least - 1 < 1e-9).all(),
        threads=(1,),
    )


ROWS = [("MaxEnt path, Nursery", lambda: case(nursery()))] + [
    (
        "MaxEnt path, {:,} rows, {} attributes of {} values, {} classes".format(*shape),
        lambda shape=shape: case(simulated(0, *shape)),
    )
    for shape in SHAPES
]
