"""Choosing the MaxEnt penalty on held-out data, and judging the choice."""

from collections.abc import Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from math import comb
from typing import NamedTuple

import numpy as np
import pandas as pd

from helpers import stats
from helpers.maxent.features import Features, codes, one_hot, with_pairs
from helpers.maxent.model import Model, probabilities
from helpers.maxent.newton import fit_path

ALPHAS = np.logspace(-4, 1, 20)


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


def class_sizes(parts: Split) -> pd.DataFrame:
    sizes = {name: part.labels.value_counts(sort=False) for name, part in parts._asdict().items()}
    return pd.DataFrame(sizes).rename_axis("class")


def outcomes(models: Collection[Model], part: Examples) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """For each model of a path: each example's -log P(true class), and whether it is right."""
    first = next(iter(models))
    X, truth = first.features.matrix(part.attributes), codes(part.labels, first.classes)
    for model in models:
        _, log_P = probabilities(model.weights, X)
        yield -log_P[truth, np.arange(len(truth))], log_P.argmax(axis=0) == truth


def curve(models: Collection[Model], part: Examples) -> pd.DataFrame:
    """The negative log-likelihood and accuracy on one part of the data, by α."""
    rows = [(loss.sum(), right.sum(), right.mean()) for loss, right in outcomes(models, part)]
    alphas = pd.Index([model.alpha for model in models], name="α")
    return pd.DataFrame(rows, alphas, ["NLL", "right", "accuracy"])


def choose(dev: pd.DataFrame) -> dict[str, float]:
    """The α of least dev NLL and the α of best dev accuracy. A tie goes to the stronger penalty."""
    strongest_first = dev.sort_index(ascending=False)
    return {
        "least dev NLL": float(strongest_first["NLL"].idxmin()),
        "best dev accuracy": float(strongest_first["right"].idxmax()),
    }


def ties(scores: pd.Series, alpha: float) -> list[float]:
    """The other values of α that score as this one does."""
    return list(scores.index[scores == scores[alpha]].drop(alpha))


def report(chosen: dict[str, Model], test: Examples) -> pd.DataFrame:
    """Test results, one row per way of choosing."""
    return curve(chosen.values(), test).reset_index().set_axis(pd.Index(chosen, name="chosen by"))


def with_intervals(results: pd.DataFrame, trials: int) -> pd.DataFrame:
    """The accuracies of `report`, each with its 95% interval."""
    intervals = [stats.wilson_interval(right, trials) for right in results["right"]]
    bounds = pd.DataFrame(intervals, results.index, ["95% low", "95% high"])
    return results[["α", "accuracy"]].join(bounds)


def paired_tests(first: Model, second: Model, test: Examples) -> dict[str, float]:
    """Compare two models example by example, in accuracy and in mean loss (first minus second)."""
    (loss_1, right_1), (loss_2, right_2) = outcomes([first, second], test)
    only = int(np.sum(right_1 & ~right_2)), int(np.sum(right_2 & ~right_1))
    accuracy = {"only_first": only[0], "only_second": only[1], "accuracy_p": stats.mcnemar(*only)}
    return accuracy | {f"loss_{name}": x for name, x in stats.mean_test(loss_1 - loss_2).items()}


def is_small(data: Examples) -> bool:
    """Whether a path of fits to these rows is over in a moment."""
    weights = data.labels.nunique() * Features.of(data.attributes).sizes.sum()
    return bool(weights <= 500 and len(data.labels) <= 20_000)


def choices_over_splits(data: Examples, seed: int) -> pd.DataFrame:
    """What `choose` picks on further shuffles: twenty of them, or five of a large table."""
    # Two threads pay only where the arrays are large, and more would multiply their memory.
    repeats, threads = (20, 1) if is_small(data) else (5, 2)

    def choice(n: int) -> dict[str, float]:
        train, dev, _ = split(data, (seed + n) % 2**32)
        return choose(curve(fit_path(*train, ALPHAS), dev))

    with ThreadPoolExecutor(threads) as pool:
        return pd.DataFrame(list(pool.map(choice, range(1, repeats + 1))))


def confusion(model: Model, test: Examples) -> pd.DataFrame:
    """How often each true class (row) was given each predicted class (column)."""
    truth = one_hot(test.labels, model.classes)
    guess = one_hot(model.predict_proba(test.attributes).idxmax(axis=1), model.classes)
    return pd.DataFrame(truth @ guess.T, model.classes.rename("true class"), model.classes, int)


def try_pairs(data: Examples, seed: int, single: Model) -> pd.DataFrame:
    """Test results of `single`, and with pair features at the α of least dev NLL if affordable."""
    rows, sizes = len(data.labels), single.features.sizes[1:]
    pairs, added = comb(len(sizes), 2), (sizes.sum() ** 2 - sizes @ sizes) // 2
    if not 0 < max(rows, 10**4) * pairs <= 10**7 or rows * len(single.classes) * added > 10**9:
        return pd.DataFrame()
    train, dev, test = split(Examples(with_pairs(data.attributes), data.labels), seed)
    models = {model.alpha: model for model in fit_path(*train, ALPHAS)}
    paired = models[choose(curve(models.values(), dev))["least dev NLL"]]
    before = report({"single attributes": single}, split(data, seed).test)
    results = pd.concat([before, report({"with pairs": paired}, test)]).rename_axis("features")
    weights = [single.weights.size, paired.weights.size]
    return with_intervals(results, len(test.labels)).assign(weights=weights)
