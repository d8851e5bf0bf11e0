"""The numbers that the usual bugs in a student's own autoregression would give."""

import numpy as np

from helpers.autoregression.audit import Years
from helpers.autoregression.model import Models, errors, fit, is_determined, transformed
from helpers.usual_bugs import Mistakes, Numbers, by_row

_SIMPLE = "you use simple returns, and not log returns"
_LAGS = "the test year's first lags come from the training year"
_CONVENTION = "which is a fair convention, but here each year stands alone"


def _coefficients(models: Models) -> Numbers:
    return {f"k{k} w{j}": w[j - 1] for k, w in models.items() for j in range(1, k + 1) if k <= 5}


def _mse(models: Models, year: str, x: np.ndarray, skip: int = 0) -> Numbers:
    return {f"k{k} {year}": np.mean(errors(x, w, skip) ** 2) for k, w in models.items()}


def usual(models: Models, years: Years, transform: str) -> dict[str, Mistakes]:
    """Each part's mistakes."""

    def fitted(x: np.ndarray) -> Models:
        return {k: fit(x, k) for k in models if is_determined(x, k)}

    train, test = (transformed(prices, transform) for prices in years.values())
    joined = transformed(np.concatenate([*years.values()]), transform)
    fits: dict[str, Numbers] = {}
    scores = {
        "the models are fitted again to the test year": _mse(fitted(test), "test", test),
        "the squared errors are divided by T, the number of all the terms": {
            f"k{k} {year}": np.sum(errors(x, w) ** 2) / len(x)
            for year, x in [("train", train), ("test", test)]
            for k, w in models.items()
        },
        f"{_LAGS}, {_CONVENTION}": _mse(models, "test", np.append(train, test), len(train)),
    }
    if transform == "log_return":
        bridged = f"{_LAGS} and a return spans the new year, {_CONVENTION}"
        scores[bridged] = _mse(models, "test", joined, len(train))
        first, second = np.expm1(train), np.expm1(test)
        refitted = fitted(first)
        fits[_SIMPLE] = _coefficients(refitted)
        scores[_SIMPLE] = _mse(refitted, "train", first) | _mse(refitted, "test", second)
    right = _mse(models, "train", train) | _mse(models, "test", test)
    return {"4d": by_row(_coefficients(models), fits), "4e": by_row(right, scores)}
