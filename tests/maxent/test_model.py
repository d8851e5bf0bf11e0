import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.optimize import approx_fprime
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix

from helpers.errors import InputError
from helpers.maxent import model as maxent
from helpers.maxent import newton, selection
from helpers.maxent import subsets as partial
from helpers.maxent.features import Features, with_pairs

REFERENCE = {  # grid place: objective, then NLL and number right on train, dev and test
    0: [730.486471, 730.3507, 4016, 790.7655, 3987, 822.4191, 4017],
    9: [747.823616, 733.8038, 4015, 787.4887, 3986, 804.5866, 4015],
    13: [836.204876, 763.4636, 4017, 808.0990, 3990, 816.9750, 4008],
    19: [1651.791272, 1193.9845, 3965, 1234.5764, 3944, 1266.5084, 3942],
}


def random_table(seed, rows=300, levels=(2, 3, 5), classes=4):
    random = np.random.RandomState(seed)
    attributes = pd.DataFrame({f"a{j}": random.randint(n, size=rows) for j, n in enumerate(levels)})
    scores = sum(random.randn(n, classes)[attributes[f"a{j}"]] for j, n in enumerate(levels))
    labels = (scores + random.gumbel(size=scores.shape)).argmax(axis=1)
    return selection.Examples(attributes.astype(str), pd.Series(labels).astype(str))


def test_reference_values_on_nursery(nursery):
    parts = selection.split(nursery, 5489)
    assert list(parts.train.labels.index[:3] + 1) == [9320, 10618, 8137]
    models = maxent.fit_path(*parts.train, selection.ALPHAS)
    curves = [selection.curve(models, part) for part in parts]
    for place, (objective, *scores) in REFERENCE.items():
        model = models[place]
        assert model.weights.size == 140
        value = maxent.objective(model.weights, *maxent.encode(*parts.train), model.alpha)[0]
        assert value == approx(objective, abs=1e-6)
        found = [curve[name].iloc[place] for curve in curves for name in ("NLL", "right")]
        assert found == approx(scores, abs=1e-4)
    assert list(selection.choose(curves[1]).values()) == approx([0.0233572, 0.263665], rel=1e-5)


def test_pair_features_lift_nursery_past_99_percent(nursery):
    assert len(Features.of(with_pairs(nursery.attributes))) == 344
    assert selection.try_pairs(nursery, 5489)["accuracy"].iloc[1] > 0.99


def test_the_shuffle_is_matlabs_and_any_number_of_rows_splits():
    rows = pd.Series(range(1, 11))
    parts = selection.split(selection.Examples(rows.to_frame(), rows), 5489)
    assert [list(part.labels) for part in parts] == [[6, 3, 7], [8, 5, 1], [2, 4, 9, 10]]


@pytest.mark.parametrize(
    "limits",
    [{}, {"MAX_WHOLE": 0}, {"MAX_ENTRIES": 0}, {"MAX_ENTRIES": 2500}],
    ids=["whole Hessian", "blocks", "diagonal", "sampled rows"],
)
@pytest.mark.parametrize("levels", [(2, 3, 5), (12, 9)], ids=["dense", "sparse"])
def test_fit_path_agrees_with_scikit_learn(limits, levels, monkeypatch):
    for name, value in limits.items():
        monkeypatch.setattr(newton, name, value)
    attributes, labels = random_table(len(limits), levels=levels)
    X = np.column_stack([np.ones(len(labels)), pd.get_dummies(attributes)])
    alphas = [0.5, 0.001, 30, 0.5, 0.0011]
    for alpha, model in zip(alphas, maxent.fit_path(attributes, labels, alphas), strict=True):
        peer = LogisticRegression(
            C=1 / (2 * alpha), fit_intercept=False, solver="newton-cg", tol=1e-10
        )
        peer.fit(X, labels)
        assert model.weights == approx(peer.coef_, abs=1e-3)
        probabilities = model.predict_proba(attributes)
        assert list(probabilities) == list(peer.classes_)
        assert probabilities.to_numpy() == approx(peer.predict_proba(X), abs=1e-5)


@pytest.mark.parametrize("alpha", [1e-8, 1e-4, 1e12])
def test_a_cold_start_on_separable_data_reaches_a_flat_point(alpha):
    attributes, _ = random_table(0)
    (model,) = maxent.fit_path(attributes, attributes["a1"], [alpha])
    gradient = maxent.objective(model.weights, *maxent.encode(attributes, attributes["a1"]), alpha)[
        1
    ]
    assert np.abs(gradient).max() < 1e-7


def test_many_overlapping_features_converge():
    attributes, labels = random_table(4, rows=200, levels=[3] * 24, classes=2)
    attributes = with_pairs(attributes)
    for model in maxent.fit_path(attributes, labels, selection.ALPHAS):
        J, gradient, _ = maxent.objective(
            model.weights, *maxent.encode(attributes, labels), model.alpha
        )
        assert np.sum(gradient**2) / (4 * model.alpha) < 1e-9 * J  # a bound on J less its minimum


@pytest.mark.parametrize("seed", range(4))
def test_a_cold_start_with_many_classes_and_few_rows(seed):
    attributes, labels = random_table(seed, rows=30, levels=[8] * 12, classes=12)
    (model,) = maxent.fit_path(attributes, labels, [1e-6])
    assert (
        np.abs(maxent.objective(model.weights, *maxent.encode(attributes, labels), 1e-6)[1]).max()
        < 1e-7
    )


def test_prediction_goes_by_column_name_and_ignores_new_values():
    attributes, labels = random_table(1)
    (model,) = maxent.fit_path(attributes, labels, [1])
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
            maxent.fit_path(*arguments)


def test_a_tie_goes_to_the_stronger_penalty():
    dev = pd.DataFrame({"NLL": [3, 1, 2], "right": [5, 5, 4]}, [0.1, 1, 10])
    assert list(selection.choose(dev).values()) == [1, 1]


def test_confusion_and_paired_counts_agree_with_scikit_learn():
    data = random_table(3)
    weak, strong = maxent.fit_path(*data, [0.01, 100])
    assert (
        selection.confusion(weak, data)
        == confusion_matrix(data.labels, weak.predict(data.attributes))
    ).all(axis=None)
    both = confusion_matrix(
        *(model.predict(data.attributes) == data.labels for model in (weak, strong))
    )
    paired = selection.paired_tests(weak, strong, data)
    assert (paired["only_first"], paired["only_second"]) == (both[1, 0], both[0, 1])
    assert paired["loss_high"] < 0  # on its own training data, the weak penalty fits better


@pytest.mark.parametrize("seed", range(3))
def test_the_gradient_for_subsets(seed):
    random = np.random.RandomState(seed)
    F, w, subsets = (
        random.randn(5, 3),
        random.randn(3),
        (random.rand(5, 5) < 0.4) | np.eye(5, dtype=bool),
    )
    numerical = approx_fprime(w, lambda w: partial.log_likelihood(w, F, subsets[:4])[0])
    assert partial.log_likelihood(w, F, subsets[:4])[1] == approx(numerical, abs=1e-5)


def test_subsets_recover_the_weights_and_guessing_does_not():
    proper, naive = partial.experiment(np.array([0.7, 0.4]), repeats=10).to_numpy()[:, :2]
    assert proper == approx([0.7, 0.4], abs=0.08)
    assert naive[0] < 0.55
