import numpy as np
import pytest
import scipy.stats
import statsmodels.api as sm
from pytest import approx
from statsmodels.stats.contingency_tables import mcnemar

from helpers import stats


@pytest.mark.parametrize(("right", "n"), [(0, 5), (3, 10), (4015, 4320), (7, 7)])
def test_wilson_interval(right, n):
    assert stats.wilson_interval(right, n) == approx(
        scipy.stats.binomtest(right, n).proportion_ci(method="wilson")
    )


@pytest.mark.parametrize(("a", "b"), [(0, 0), (0, 6), (14, 7), (5, 5)])
def test_mcnemar(a, b):
    assert stats.mcnemar(a, b) == approx(mcnemar([[9, a], [b, 9]], exact=True).pvalue)


@pytest.mark.parametrize("lags", [0, 1, 4])
def test_mean_test_is_a_regression_on_a_constant(lags):
    d = np.convolve(np.random.RandomState(lags).randn(90), [1, 0.6]) + 0.2
    fit = sm.OLS(d, np.ones(len(d))).fit(
        cov_type="HAC", cov_kwds={"maxlags": lags, "use_correction": False}
    )
    assert list(stats.mean_test(d, lags).values()) == approx(
        [fit.params[0], *fit.conf_int()[0], fit.pvalues[0]]
    )


def test_standard_errors():
    random = np.random.RandomState(0)
    X = random.randn(50, 3)
    fit = sm.OLS(X[:, 0] * random.randn(50), X).fit()
    assert np.array(stats.standard_errors(X, fit.resid)) == approx(np.array([fit.bse, fit.HC0_se]))


def test_autocorrelation():
    x = np.random.RandomState(0).rand(80).cumsum()
    assert stats.autocorrelation(x, 6) == approx(sm.tsa.acf(x, nlags=6)[1:])
