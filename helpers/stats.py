"""Intervals and tests, for telling a difference from noise.

They are written out because they are short, and importing scipy.stats slows every kernel.
"""

import numpy as np
from scipy.special import bdtr, ndtr, ndtri

Z95 = float(ndtri(0.975))


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    """The 95% score interval for a proportion."""
    centre = successes + Z95**2 / 2
    radius = Z95 * np.sqrt(successes * (1 - successes / trials) + Z95**2 / 4)
    return (centre - radius) / (trials + Z95**2), (centre + radius) / (trials + Z95**2)


def mcnemar(only_first: int, only_second: int) -> float:
    """The exact two-sided p-value that two classifiers are equally often the only one right."""
    return min(1.0, 2 * float(bdtr(min(only_first, only_second), only_first + only_second, 0.5)))


def mean_test(differences: np.ndarray, lags: int = 0) -> dict[str, float]:
    """The mean of paired differences, its 95% interval, and the two-sided p-value of a zero mean.

    The variance is Newey and West's, which allows for correlation up to `lags` places apart.
    On differences between two forecasts' losses, this is the Diebold–Mariano test.
    """
    mean, n = float(differences.mean()), len(differences)
    d = differences - mean
    variance = d @ d + 2 * sum(
        (1 - lag / (lags + 1)) * (d[lag:] @ d[:-lag]) for lag in range(1, lags + 1)
    )
    error = float(np.sqrt(variance)) / n
    p = 2 * float(ndtr(-abs(mean) / error)) if error else float(mean == 0)
    return {"mean": mean, "low": mean - Z95 * error, "high": mean + Z95 * error, "p": p}


def standard_errors(X: np.ndarray, residuals: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Of least-squares weights: the classical ones, and White's, which let the variance change."""
    bread = np.linalg.inv(X.T @ X)
    classical = np.diag(bread) * (residuals @ residuals) / (len(X) - X.shape[1])
    scores = X * residuals[:, None]
    return np.sqrt(classical), np.sqrt(np.diag(bread @ (scores.T @ scores) @ bread))


def autocorrelation(x: np.ndarray, lags: int) -> np.ndarray:
    """The correlation of a series with itself 1, 2, …, `lags` places earlier."""
    d = x - x.mean()
    return np.array([d[lag:] @ d[:-lag] for lag in range(1, lags + 1)]) / (d @ d or 1)
