"""Predicting a series from its last k values, by least squares with no intercept."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from helpers import stats

Models = dict[int, np.ndarray]  # k → the coefficients w₁ … w_k
TEST = ["gain", "95% low", "95% high", "p"]


def transformed(prices: ArrayLike, transform: str) -> np.ndarray:
    """The series x: log returns ln(v_t / v_{t-1}), or for "level" the prices themselves."""
    v = np.asarray(prices, float)
    return v if transform == "level" else np.log(v[1:] / v[:-1])


def baseline(transform: str) -> np.ndarray:
    """The coefficients that predict no change: a return of zero, or yesterday's level."""
    return np.ones(1) if transform == "level" else np.zeros(1)


def lagged(x: np.ndarray, k: int) -> np.ndarray:
    """One row (x_t, x_{t-1}, …, x_{t-k}) for each day that has k days before it."""
    T = len(x)
    return np.array([x[k - i : T - i] for i in range(k + 1)]).T


def fit(x: np.ndarray, k: int) -> np.ndarray:
    """The coefficients w_1, …, w_k of greatest likelihood."""
    rows = lagged(x, k)
    today, before = rows[:, 0], rows[:, 1:]
    A = before.T @ before
    b = before.T @ today
    return np.linalg.solve(A, b)


def is_determined(x: np.ndarray, k: int) -> bool:
    """Whether the normal equations have one solution only."""
    before = lagged(x, k)[:, 1:]
    return np.linalg.matrix_rank(before.T @ before, hermitian=True) == k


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
    fitted = {k: fit(train[max_order - k :], k) for k in range(1, max_order + 1)}
    models = {0: baseline(transform)} | fitted
    squares = {k: errors(test, w, max_order) ** 2 for k, w in models.items()}
    gains = {k: (squares[0] - squares[k]) / squares[0].mean() for k in fitted}
    lags = int(4 * (len(squares[0]) / 100) ** (2 / 9))  # Newey and West's rule of thumb
    tests = pd.DataFrame({k: stats.mean_test(gain, lags) for k, gain in gains.items()}).T
    return mse_table(models, train, test, max_order).join(tests.set_axis(TEST, axis=1))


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
        enough = min(len(train), len(test)) > 2 * max_order + 1
        moves = enough and errors(test, baseline(transform), max_order).any()
        if moves and is_determined(train, max_order):
            rows[year] = contest(train, test, max_order, transform).loc[max_order, TEST]
    return pd.DataFrame(rows).T.rename_axis("test year")


def autocorrelations(years: dict[int, pd.Series]) -> tuple[pd.DataFrame, int]:
    """The autocorrelations of log returns and of their sizes, and how many returns there are."""
    returns = np.concatenate([transformed(values, "log_return") for values in years.values()])
    lags = min(20, len(returns) // 2)
    columns = {
        "returns": stats.autocorrelation(returns, lags),
        "sizes of returns": stats.autocorrelation(np.abs(returns), lags),
    }
    return pd.DataFrame(columns, pd.RangeIndex(1, lags + 1, name="lag")), len(returns)
