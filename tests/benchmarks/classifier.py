"""Twenty values of α, from a DataFrame to weights whose objective is within 1e-9 of the least."""

import warnings
from functools import partial

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import OneHotEncoder

from helpers.maxent import model as maxent
from helpers.maxent import read as table
from helpers.maxent import selection
from helpers.maxent.features import with_pairs
from tests.benchmarks.harness import Case

# The likely winner comes first, so that the others are dropped early.
SMALL = "newton-cholesky", "newton-cg", "lbfgs"
LARGE = "newton-cg", "newton-cholesky", "lbfgs"


def nursery(expand=lambda attributes: attributes):
    attributes, labels = selection.split(table.read("nursery")[0], 5489).train
    # scikit-learn cannot fit a class with no example, so both sides get the four in train.
    return expand(attributes), labels.cat.remove_unused_categories()


def simulated(rows, columns, levels, classes):
    random = np.random.RandomState(0)
    values = random.randint(levels, size=(rows, columns))
    scores = sum(random.randn(levels, classes)[column] for column in values.T) * 2 / columns**0.5
    labels = (scores + random.gumbel(size=scores.shape)).argmax(axis=1)
    return pd.DataFrame(values).astype("category"), pd.Series(labels).astype("category")


def ours(attributes, labels, **options):
    return [m.weights for m in maxent.fit_path(attributes, labels, selection.ALPHAS, **options)]


def peer(attributes, labels, solver, sparse, tol):
    warnings.simplefilter("ignore")
    columns = np.column_stack(
        [np.zeros(len(labels), int), *(c.cat.codes for _, c in attributes.items())]
    )
    X, y = OneHotEncoder(sparse_output=sparse).fit_transform(columns), labels.cat.codes.to_numpy()
    model = LogisticRegression(
        solver=solver, tol=tol, max_iter=10**5, fit_intercept=False, warm_start=True
    )
    return [model.set_params(C=1 / (2 * a)).fit(X, y).coef_.copy() for a in selection.ALPHAS[::-1]][
        ::-1
    ]


def case(data, solvers=SMALL, tolerances=(1e-8, 1e-9, 1e-10, 1e-11)):
    X, Y = maxent.encode(*data)

    def objectives(path):
        return np.array(
            [maxent.objective(W, X, Y, a)[0] for W, a in zip(path, selection.ALPHAS, strict=True)]
        )

    least = objectives(ours(*data, tolerance=1e-14))
    rivals = {
        f"{solver}, {'sparse' if sparse else 'dense'}": [
            partial(peer, *data, solver, sparse, 10.0**-digits) for digits in range(5, 14)
        ]
        for solver in solvers
        for sparse in (True, False)
    }
    attempts = [partial(ours, *data, tolerance=t) for t in tolerances] or [partial(ours, *data)]
    return Case(
        {"fit_path": attempts},
        rivals,
        lambda path: (abs(objectives(path) / least - 1) < 1e-9).all(),
    )


ROWS = [
    ("MaxEnt path, Nursery", 10, lambda: case(nursery())),
    ("MaxEnt path, Nursery, at our stricter default", None, lambda: case(nursery(), tolerances=())),
    ("MaxEnt path, 300,000 rows", 2, lambda: case(simulated(300_000, 8, 4, 5), LARGE)),
    (
        "MaxEnt path, pair features",
        2,
        lambda: case(nursery(with_pairs), LARGE),
    ),
    # A dense Hessian of 15,030 weights would take 1.8 GB and a minute to factorise, each step.
    (
        "MaxEnt path, 30 classes, 500 levels",
        2,
        lambda: case(simulated(20_000, 10, 50, 30), ("newton-cg", "lbfgs")),
    ),
]
