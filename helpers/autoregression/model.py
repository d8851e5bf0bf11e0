"""Predicting a series from its last k values, by least squares with no intercept."""

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike

from helpers import stats
from helpers.errors import InputError

Models = dict[int, np.ndarray]  # k → the coefficients w₁ … w_k


def transformed(prices: ArrayLike, transform: str) -> np.ndarray:
    """The series x: log returns ln(v_t / v_{t-1}), or for "level" the prices themselves."""
    v = np.asarray(prices, float)
    return v if transform == "level" else np.log(v[1:] / v[:-1])


def baseline(transform: str) -> np.ndarray:
    """The coefficients that predict no change: a return of zero, or yesterday's level."""
    return np.ones(1) if transform == "level" else np.zeros(1)


def lagged(x: np.ndarray, k: int) -> np.ndarray:
    """One row (x_t, x_{t-1}, …, x_{t-k}) for each day that has k days before it."""
    return sliding_window_view(x, k + 1)[:, ::-1]


def products(x: np.ndarray, k: int) -> np.ndarray:
    """Entry (i, j) is Σ x_{t-i} x_{t-j}, over the days that have k days before them."""
    rows, sums = lagged(x, k), np.zeros((k + 1, k + 1))
    for at in range(0, len(rows), 4096):  # in blocks, so that a long series takes little memory
        block = rows[at : at + 4096].copy()
        sums += block.T @ block
    return sums


def fit(x: np.ndarray, max_order: int, common: bool = False) -> Models:
    """Solve the normal equations A w = b for k = 1 … max_order.

    Each k uses every day that it can predict or, if `common`, only those that all of them can.
    """
    shared, models = products(x, max_order), {}
    _require_independent_lags(shared[1:, 1:])
    for k in range(1, max_order + 1):
        sums = shared[: k + 1, : k + 1]
        if k < max_order and not common:
            sums = sums + products(x[:max_order], k)  # add the early days
        A, b = sums[1:, 1:], sums[1:, 0]
        models[k] = np.linalg.solve(A, b)
    return models


def _require_independent_lags(A: np.ndarray) -> None:
    if np.linalg.matrix_rank(A, hermitian=True) < len(A):
        raise InputError(
            f"prices: the series is too regular to determine max_order={len(A)} coefficients"
        )


def errors(x: np.ndarray, w: np.ndarray, skip: int = 0) -> np.ndarray:
    """x_t - Σ w_i x_{t-i} on each day that can be predicted and is not among the first `skip`."""
    return np.convolve(x, [1, *-w], "valid")[max(skip - len(w), 0) :]


def coefficient_table(models: Models) -> pd.DataFrame:
    """One row per k and one column per lag."""
    rows = {k: {f"w{i}": value for i, value in enumerate(w, 1)} for k, w in models.items()}
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("k")


def mse_table(models: Models, train: np.ndarray, test: np.ndarray, skip: int = 0) -> pd.DataFrame:
    """The mean squared error of each model on both series."""
    rows = {k: [np.mean(errors(x, w, skip) ** 2) for x in (train, test)] for k, w in models.items()}
    return pd.DataFrame(rows, ["train", "test"]).T.rename_axis("k")


def contest(train: np.ndarray, test: np.ndarray, max_order: int, transform: str) -> pd.DataFrame:
    """Every k against no change (k = 0), fitted and scored on common days.

    The gain is the share of the baseline's test error that a model removes. Its interval and
    p-value are those of the Diebold–Mariano test.
    """
    models = {0: baseline(transform)} | fit(train, max_order, common=True)
    plain = errors(test, models[0], max_order) ** 2
    if not plain.any():
        raise InputError(f"prices: the test year is constant after its first {max_order} days")
    lags = int(4 * (len(plain) / 100) ** (2 / 9))  # Newey and West's rule of thumb
    gains = {
        k: (plain - errors(test, w, max_order) ** 2) / plain.mean() for k, w in models.items() if k
    }
    tests = pd.DataFrame({k: stats.mean_test(gain, lags) for k, gain in gains.items()}).T
    return mse_table(models, train, test, max_order).join(
        tests.set_axis(["gain", "95% low", "95% high", "p"], axis=1)
    )


def winner(results: pd.DataFrame) -> int | None:
    """The best k of a `contest` among those whose gain is significant at 5% over all k tried."""
    sure = results[(results["gain"] > 0) & (results["p"] < 0.05 / (len(results) - 1))]
    return int(sure["gain"].idxmax()) if len(sure) else None


def uncertainty(x: np.ndarray, w: np.ndarray) -> pd.DataFrame:
    """Each coefficient with its classical and its robust standard error."""
    classical, robust = stats.standard_errors(lagged(x, len(w))[:, 1:], errors(x, w))
    lags = pd.RangeIndex(1, len(w) + 1, name="lag")
    return pd.DataFrame(
        {"coefficient": w, "classical s.e.": classical, "robust s.e.": robust}, lags
    )


def year_by_year(years: dict[int, pd.Series], max_order: int, transform: str) -> pd.DataFrame:
    """The longest model's `contest` in each pair of consecutive years, by test year."""
    rows = {}
    for year in (year for year in years if year - 1 in years):
        train, test = (transformed(years[y], transform) for y in (year - 1, year))
        if min(len(train), len(test)) > 2 * max_order + 1:
            try:
                rows[year] = contest(train, test, max_order, transform).loc[
                    max_order, ["gain", "95% low", "95% high", "p"]
                ]
            except InputError:  # a year in which the price stood still
                continue
    return pd.DataFrame(rows).T.rename_axis("test year")


def memory(years: dict[int, pd.Series]) -> tuple[pd.DataFrame, int]:
    """The autocorrelations of log returns and of their sizes, and how many returns there are."""
    returns = np.concatenate([transformed(values, "log_return") for values in years.values()])
    lags = min(20, len(returns) // 2)
    columns = {
        "returns": stats.autocorrelation(returns, lags),
        "sizes of returns": stats.autocorrelation(np.abs(returns), lags),
    }
    return pd.DataFrame(columns, pd.RangeIndex(1, lags + 1, name="lag")), len(returns)
