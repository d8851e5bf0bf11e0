"""Choosing the MaxEnt penalty on held-out data, and judging the choice."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from helpers import stats
from helpers.maxent import model as maxent
from helpers.maxent.features import Features, with_pairs

ALPHAS = np.logspace(-4, 1, 20)
MAX_PAIR_WORK = 10**9  # rows × classes × pair features


class Examples(NamedTuple):
    attributes: pd.DataFrame
    labels: pd.Series


class Split(NamedTuple):
    train: Examples
    dev: Examples
    test: Examples


def split(data: Examples, seed: int) -> Split:
    """Shuffle as MATLAB's randperm does, which sorts uniform random numbers, and cut in thirds."""
    order = np.argsort(np.random.RandomState(seed).random_sample(len(data.labels)))
    thirds = np.split(order, [len(order) // 3, 2 * len(order) // 3])
    return Split(*(Examples(data.attributes.iloc[rows], data.labels.iloc[rows]) for rows in thirds))


def outcomes(models: Sequence[maxent.Model], part: Examples) -> tuple[np.ndarray, np.ndarray]:
    """For each model of a path and each example: -log P(true class), and whether it is right."""
    features, Y = models[0].features, maxent.one_hot(part.labels, models[0].classes)
    X, truth = features.matrix(features.active(part.attributes)), Y.argmax(axis=0)
    losses, right = [], []
    for model in models:
        _, log_P = maxent.probabilities(model.weights, X)
        losses.append(-log_P[truth, np.arange(len(truth))])
        right.append(log_P.argmax(axis=0) == truth)
    return np.array(losses), np.array(right)


def curve(models: Sequence[maxent.Model], part: Examples) -> pd.DataFrame:
    """The negative log-likelihood and accuracy on one part of the data, by α."""
    losses, right = outcomes(models, part)
    alphas = pd.Index([model.alpha for model in models], name="α")
    return pd.DataFrame(
        {"NLL": losses.sum(axis=1), "right": right.sum(axis=1), "accuracy": right.mean(axis=1)},
        alphas,
    )


def choose(dev: pd.DataFrame) -> dict[str, float]:
    """The α of least dev NLL and the α of best dev accuracy. A tie goes to the stronger penalty."""
    strongest_first = dev.sort_index(ascending=False)
    return {
        "least dev NLL": float(strongest_first["NLL"].idxmin()),
        "best dev accuracy": float(strongest_first["right"].idxmax()),
    }


def report(chosen: dict[str, maxent.Model], test: Examples) -> pd.DataFrame:
    """Test results, one row per way of choosing."""
    return (
        curve(list(chosen.values()), test)
        .reset_index()
        .set_axis(pd.Index(chosen, name="chosen by"))
    )


def with_intervals(results: pd.DataFrame, trials: int) -> pd.DataFrame:
    """The accuracies of `report`, each with its 95% interval."""
    intervals = [stats.wilson_interval(right, trials) for right in results["right"]]
    return results[["α", "accuracy"]].join(
        pd.DataFrame(intervals, results.index, ["95% low", "95% high"])
    )


def paired_tests(first: maxent.Model, second: maxent.Model, test: Examples) -> dict[str, float]:
    """Compare two models example by example, in accuracy and in mean loss (first minus second)."""
    losses, right = outcomes([first, second], test)
    only = int(np.sum(right[0] & ~right[1])), int(np.sum(right[1] & ~right[0]))
    loss = stats.mean_test(losses[0] - losses[1])
    return {"only_first": only[0], "only_second": only[1], "accuracy_p": stats.mcnemar(*only)} | {
        f"loss_{name}": value for name, value in loss.items()
    }


def choices_over_splits(data: Examples, seed: int) -> pd.DataFrame:
    """What `choose` picks on further shuffles: twenty of them, or five of a large table."""
    weights = data.labels.nunique() * len(Features.of(data.attributes))
    repeats = 20 if weights <= 500 and len(data.labels) <= 20_000 else 5
    splits = (split(data, (seed + n) % 2**32) for n in range(1, repeats + 1))
    return pd.DataFrame(choose(curve(maxent.fit_path(*s.train, ALPHAS), s.dev)) for s in splits)


def confusion(model: maxent.Model, test: Examples) -> pd.DataFrame:
    """How often each true class (row) was given each predicted class (column)."""
    truth, guess = (
        maxent.one_hot(y, model.classes) for y in (test.labels, model.predict(test.attributes))
    )
    return pd.DataFrame((truth @ guess.T).astype(int), model.classes, model.classes).rename_axis(
        "true class"
    )


def try_pairs(data: Examples, seed: int) -> pd.DataFrame:
    """Test results with and without pair features, each at its α of least dev NLL.

    Empty if there are no pairs, or too many.
    """
    sizes = data.attributes.nunique().to_numpy()
    added = (sizes.sum() ** 2 - sizes @ sizes) // 2
    if not 0 < len(data.labels) * data.labels.nunique() * added <= MAX_PAIR_WORK:
        return pd.DataFrame()
    rows = {}
    for name, attributes in (
        ("single attributes", data.attributes),
        ("with pairs", with_pairs(data.attributes)),
    ):
        train, dev, test = split(Examples(attributes, data.labels), seed)
        models = {model.alpha: model for model in maxent.fit_path(*train, ALPHAS)}
        best = models[choose(curve(list(models.values()), dev))["least dev NLL"]]
        result = with_intervals(report({name: best}, test), len(test.labels))
        rows[name] = result.assign(weights=best.weights.size)
    return pd.concat(rows.values()).rename_axis("features")
