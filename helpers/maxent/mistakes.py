"""The numbers that the usual bugs in a student's own classifier would give."""

from dataclasses import replace

import numpy as np
import pandas as pd

from helpers.maxent.features import for_products, one_hot
from helpers.maxent.model import Model
from helpers.maxent.newton import fit_path, minimise
from helpers.maxent.preconditioner import Preconditioner
from helpers.maxent.selection import ALPHAS, Examples, Split, choose, curve, is_small
from helpers.usual_bugs import Mistakes, Numbers, by_row


def usual(path: list[Model], parts: Split) -> dict[str, Mistakes]:
    """Each part's mistakes. Those that take more fits are found only for a small table."""

    def scored(models: list[Model]) -> list[pd.DataFrame]:
        return [curve(models, part).set_axis(ALPHAS) for part in parts]

    right, penalties = scored(path), [model.alpha * np.sum(model.weights**2) for model in path]
    bugs = {"the penalty is counted in the NLL": [t.assign(NLL=t.NLL + penalties) for t in right]}
    if is_small(parts.train):
        # A mean loss plus α w·w has the same minimum as the summed loss plus nα w·w.
        mean = scored(fit_path(*parts.train, len(parts.train.labels) * ALPHAS))
        averaged = [t.assign(NLL=t.NLL / len(p.labels)) for t, p in zip(mean, parts, strict=True)]
        bugs |= {
            "you minimise the mean loss, and not the sum": mean,
            "you minimise and report the mean loss, and not the sum": averaged,
            "the penalty is halved": scored(fit_path(*parts.train, ALPHAS / 2)),
            "the classes have no bias features": scored(_without_bias(path, parts.train)),
        }
    buggy = {bug: _answers(*curves) for bug, curves in bugs.items()}
    return {
        part: by_row(numbers, {bug: answers[part] for bug, answers in buggy.items()})
        for part, numbers in _answers(*right).items()
    }


def _without_bias(path: list[Model], train: Examples) -> list[Model]:
    """The models fitted again without the feature that is always on."""
    features, classes = path[0].features, path[0].classes
    places, sizes = features.places(train.attributes)[1:], features.sizes[1:]
    X, Y = for_products(places, sizes), one_hot(train.labels, classes)
    preconditioner = Preconditioner(X, sizes)
    shares = np.repeat(1 / sizes, sizes) / np.sum(1 / sizes)
    refitted = []
    for model in path:
        # Sharing each bias among the attributes changes no prediction, so it is a close guess.
        guess = model.weights[:, 1:] + model.weights[:, :1] * shares
        W = minimise(guess, X, Y, model.alpha, preconditioner)
        refitted.append(replace(model, weights=np.insert(W, 0, 0, axis=1)))
    return refitted


def _answers(train: pd.DataFrame, dev: pd.DataFrame, test: pd.DataFrame) -> dict[str, Numbers]:
    """Each part's numbers by row name, as a student reads them off the curves."""
    by_loss, by_accuracy = choose(dev).values()
    return {
        "2.1": {"least": train["NLL"].iloc[0], "greatest": train["NLL"].iloc[-1]},
        "2.2": {"least": train["accuracy"].iloc[0], "greatest": train["accuracy"].iloc[-1]},
        "2.3": {"α": by_loss, "NLL": dev["NLL"][by_loss]},
        "2.4": {"α": by_accuracy, "accuracy": dev["accuracy"][by_accuracy]},
        "2.5": {
            f"{column} by {rule}": test[column][alpha]
            for rule, alpha in [("NLL", by_loss), ("accuracy", by_accuracy)]
            for column in ["NLL", "accuracy"]
        },
    }
