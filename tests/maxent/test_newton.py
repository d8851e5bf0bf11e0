import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from helpers.errors import InputError
from helpers.maxent import fit_path, preconditioner
from helpers.maxent import model as maxent
from helpers.maxent.features import Features, factored, with_pairs
from helpers.maxent.selection import ALPHAS
from tests.maxent.tables import simulated


def random_table(seed, values=3):
    attributes, labels = simulated(seed, 300, 3, values, 4)
    return attributes.astype(str).add_prefix("a"), labels.astype(str)


def excess(model, X, Y):
    """A bound on how far J is above its minimum, relatively. It holds as J curves by 2α or more."""
    J, gradient, _ = maxent.objective(model.weights, X, Y, model.alpha)
    return np.sum(gradient**2) / (4 * model.alpha) / J


@pytest.mark.parametrize("values", [3, 12, 40])
def test_fit_path_agrees_with_scikit_learn(values):
    attributes, labels = random_table(0, values)
    X = np.column_stack([np.ones(len(labels)), pd.get_dummies(attributes)])
    alphas = [0.5, 0.001, 30, 0.5, 0.0011]
    for alpha, model in zip(alphas, fit_path(attributes, labels, alphas), strict=True):
        peer = LogisticRegression(
            C=1 / (2 * alpha), fit_intercept=False, solver="newton-cg", tol=1e-10
        )
        peer.fit(X, labels)
        assert model.weights == approx(peer.coef_, abs=1e-3)
        probabilities = model.predict_proba(attributes)
        assert list(probabilities) == list(peer.classes_)
        assert probabilities.to_numpy() == approx(peer.predict_proba(X), abs=1e-5)


@pytest.mark.parametrize("form", [np.array, sparse.csc_array])
def test_the_hessian_is_the_slope_of_the_gradient(form):
    random = np.random.RandomState(0)
    (W, V), X, Y = random.randn(2, 3, 4), form(random.randn(4, 5)), np.eye(3)[:, [0, 2, 1, 2, 0]]
    ahead, behind = (maxent.objective(W + h * V, X, Y, 0.3)[1] for h in (1e-6, -1e-6))
    P, _ = maxent.probabilities(W, X)
    assert maxent.hessian_times(V, X, P, 0.3) == approx((ahead - behind) / 2e-6, abs=1e-7)


@pytest.mark.parametrize("classes", [2, 4])
def test_the_preconditioners_invert_their_parts_of_the_hessian(classes):
    X, Y = maxent.encode(*simulated(0, 300, 3, 3, classes))
    W, V = np.random.RandomState(0).randn(2, len(Y), X.shape[0])
    P, _ = maxent.probabilities(W, X)
    units = np.eye(W.size).reshape(-1, *W.shape)
    H = np.array([maxent.hessian_times(unit, X, P, 0.3) for unit in units]).reshape(2 * W.shape)
    assert preconditioner.diagonal(X, P, 0.3)(np.einsum("kdkd,kd->kd", H, V)) == approx(V)
    inverse = preconditioner.by_class(X.toarray(), P, 0.3)
    assert inverse(np.einsum("kdke,ke->kd", H, V)) == approx(V)


def test_blocks_are_inverted_only_after_products_have_paid_for_them():
    attributes, labels = random_table(0)
    X, Y = maxent.encode(attributes, labels)
    P, V = np.full(Y.shape, 1 / len(Y)), np.ones((len(Y), X.shape[0]))
    rough = preconditioner.Preconditioner(X, Features.of(attributes).sizes)
    inverted = []
    for _ in range(120):
        rough.near(P, 1)(V)
        inverted.append(rough.blocks)
    assert inverted[:50] == [None] * 50
    assert len(set(inverted) - {None}) == 2


@pytest.mark.parametrize("seed", range(20))
def test_factored_features_multiply_as_one_hot_columns_do(seed):
    """With constant columns, columns of many values, and values that no row has."""
    random = np.random.RandomState(seed)
    rows, sizes = random.choice([1, 9, 400]), random.choice([1, 2, 3, 50], random.randint(1, 12))
    table = pd.DataFrame(
        {j: pd.Categorical(random.randint(n, size=rows), range(n)) for j, n in enumerate(sizes)}
    )
    features, plain = Features.of(table), np.column_stack([np.ones(rows), pd.get_dummies(table)]).T
    X = factored(features.places(table), features.sizes)
    W, R = random.randn(3, len(plain)), random.randn(3, rows)
    assert (features.matrix(table).toarray() == plain).all()
    assert np.allclose(W @ X, W @ plain) and np.allclose(R @ X.T, R @ plain.T)


@pytest.mark.parametrize("seed", range(24))
def test_tables_of_any_shape_converge(seed):
    """Up to the column limit, with labels from noise to separable, and with near-copied columns."""
    random = np.random.RandomState(seed)
    columns = [1, 2, 6, 20, 60, 199][seed % 6]
    values, classes = (
        random.choice([2, 3, 8, 30]),
        random.choice([2, 3, 7, 30][: 4 - columns // 50]),
    )
    rows = random.randint(6, min(700, 100_000 // (columns * classes)))
    table, labels = simulated(seed, rows, columns, values, classes, random.choice([0, 2, 50]))
    if seed % 4 == 3:
        table = pd.DataFrame(np.where(random.rand(*table.shape) < 0.02, table, table[[0]]))
    X, Y = maxent.encode(table, labels)
    assert max(excess(model, X, Y) for model in fit_path(table, labels, ALPHAS)) < 1e-7


@pytest.mark.parametrize(("rows", "columns"), [(667, 199), (2000, 180)])
def test_wide_tables_converge(rows, columns):
    data = simulated(0, rows, columns, 3, 2, signal=0)
    X, Y = maxent.encode(*data)
    assert max(excess(model, X, Y) for model in fit_path(*data, ALPHAS)) < 1e-7


def test_many_overlapping_features_converge():
    attributes, labels = simulated(4, 200, 24, 3, 2)
    data = with_pairs(attributes), labels
    X, Y = maxent.encode(*data)
    assert max(excess(model, X, Y) for model in fit_path(*data, ALPHAS)) < 1e-9


@pytest.mark.parametrize("alpha", [1e-8, 1e-4, 1e12])
def test_a_cold_start_on_separable_data_reaches_a_flat_point(alpha):
    attributes, _ = random_table(0)
    (model,) = fit_path(attributes, attributes["a1"], [alpha])
    gradient = maxent.objective(model.weights, *maxent.encode(attributes, attributes["a1"]), alpha)[
        1
    ]
    assert np.abs(gradient).max() < 1e-7


@pytest.mark.parametrize("seed", range(4))
def test_a_cold_start_with_many_classes_and_few_rows(seed):
    attributes, labels = simulated(seed, 30, 12, 8, 12)
    (model,) = fit_path(attributes, labels, [1e-6])
    assert (
        np.abs(maxent.objective(model.weights, *maxent.encode(attributes, labels), 1e-6)[1]).max()
        < 1e-7
    )


def test_one_class_and_a_class_with_no_example():
    attributes, labels = random_table(0)
    (alone,) = fit_path(attributes, labels.str[:0], [1])
    assert not alone.weights.any()
    (spare,) = fit_path(attributes, labels.astype("category").cat.add_categories("spare"), [1])
    assert spare.predict_proba(attributes)["spare"].between(1e-9, 0.05).all()


def test_prediction_goes_by_column_name_and_ignores_new_values():
    attributes, labels = random_table(1)
    (model,) = fit_path(attributes, labels, [1])
    assert model.predict_proba(attributes.iloc[:, ::-1]).equals(model.predict_proba(attributes))
    odds = np.exp(model.weights[:, 0])
    assert model.predict_proba(attributes.head(1) + "new").iloc[0].to_numpy() == approx(
        odds / odds.sum()
    )


def test_fit_path_refuses_what_it_cannot_fit():
    attributes, labels = random_table(2)
    for arguments in (
        (attributes, labels, [0]),
        (attributes, labels[1:], [1]),
        (attributes, labels[::-1], [1]),
        (attributes.shift(), labels, [1]),
    ):
        with pytest.raises(InputError):
            fit_path(*arguments)


def test_a_fit_stops_when_only_rounding_is_left():
    """On many separable rows J is so small that a billionth of it is lost in the sum."""
    attributes, _ = simulated(0, 1_000_000, 1, 3, 2)
    (model,) = fit_path(attributes, attributes[0], [1e-8])
    assert excess(model, *maxent.encode(attributes, attributes[0])) < 1e-3
