import pandas as pd
from pytest import approx
from sklearn.metrics import confusion_matrix

from helpers.maxent import fit_path, selection, wording
from helpers.maxent import model as maxent
from tests.maxent.tables import simulated

REFERENCE = {  # grid place: objective, then NLL and number right on train, dev and test
    0: [730.486471, 730.3507, 4016, 790.7655, 3987, 822.4191, 4017],
    9: [747.823616, 733.8038, 4015, 787.4887, 3986, 804.5866, 4015],
    13: [836.204876, 763.4636, 4017, 808.0990, 3990, 816.9750, 4008],
    19: [1651.791272, 1193.9845, 3965, 1234.5764, 3944, 1266.5084, 3942],
}


def test_reference_values_on_nursery(nursery):
    parts = selection.split(nursery, 5489)
    assert list(parts.train.labels.index[:3] + 1) == [9320, 10618, 8137]
    models = fit_path(*parts.train, selection.ALPHAS)
    curves = [selection.curve(models, part) for part in parts]
    for place, (objective, *scores) in REFERENCE.items():
        model = models[place]
        assert model.weights.size == 140
        value = maxent.objective(model.weights, *maxent.encode(*parts.train), model.alpha)[0]
        assert value == approx(objective, abs=1e-6)
        found = [curve[name].iloc[place] for curve in curves for name in ("NLL", "right")]
        assert found == approx(scores, abs=1e-4)
    assert list(selection.choose(curves[1]).values()) == approx([0.0233572, 0.263665], rel=1e-5)


def test_the_shuffle_is_matlabs_and_any_number_of_rows_splits():
    rows = pd.Series(range(1, 11))
    parts = selection.split(selection.Examples(rows.to_frame(), rows), 5489)
    assert [list(part.labels) for part in parts] == [[6, 3, 7], [8, 5, 1], [2, 4, 9, 10]]


def test_a_tie_goes_to_the_stronger_penalty():
    dev = pd.DataFrame({"NLL": [3, 1, 2], "right": [5, 5, 4]}, [0.1, 1, 10])
    assert list(selection.choose(dev).values()) == [1, 1]
    assert selection.ties(dev["right"], 1) == [0.1]


def test_confusion_and_paired_counts_agree_with_scikit_learn():
    data = simulated(3, 300, 3, 4, 4)
    weak, strong = fit_path(*data, [0.01, 100])
    assert (
        selection.confusion(weak, data) == confusion_matrix(data.labels, predictions(weak, data))
    ).all(axis=None)
    both = confusion_matrix(*(predictions(model, data) == data.labels for model in (weak, strong)))
    paired = selection.paired_tests(weak, strong, data)
    assert (paired["only_first"], paired["only_second"]) == (both[1, 0], both[0, 1])
    assert paired["loss_high"] < 0  # on its own training data, the weak penalty fits better


def predictions(model, data):
    return model.predict_proba(data.attributes).idxmax(axis=1)


def test_pairs_learn_a_rule_that_single_attributes_cannot():
    attributes, _ = simulated(0, 300, 3, 2, 2)
    data = selection.Examples(attributes, (attributes[0] == attributes[1]).astype("category"))
    (single,) = fit_path(*selection.split(data, 0).train, [1])
    before, after = selection.try_pairs(data, 0, single)["accuracy"]
    assert before < 0.7 and after == 1


def test_pairs_of_a_wide_table_are_not_tried():
    data = simulated(0, 30, 199, 2, 2)
    results = selection.try_pairs(data, 0, *fit_path(*data, [1]))
    assert wording.pairs(results).startswith("Pairs were not tried")
