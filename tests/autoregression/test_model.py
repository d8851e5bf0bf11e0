import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from pytest import approx
from statsmodels.tsa.ar_model import AutoReg

from helpers.autoregression import model as ar
from helpers.autoregression import read as prices
from helpers.autoregression.audit import Audit

COEFFICIENTS = [
    [-0.049052],
    [-0.042076, -0.040990],
    [-0.046516, -0.042279, -0.045357],
    [-0.041038, -0.032517, -0.042497, 0.098472],
    [-0.033170, -0.036357, -0.044944, 0.093795, -0.083154],
]
ERRORS = [  # × 10⁴: own train, own test, common train, common test
    [10.81396, 7.804041, 10.74146, 6.931539],
    [10.61663, 7.023971, 10.72841, 6.911585],
    [10.63409, 7.100489, 10.70617, 6.927665],
    [10.55905, 6.928247, 10.60205, 6.926617],
    [10.52813, 6.925770, 10.52813, 6.925770],
]


@pytest.fixture(scope="module")
def data():
    return prices.read("course", "", 2000, 2001)


@pytest.fixture
def years(data):
    return data.years


def test_reference_values(years):
    train, test = (ar.transformed(values, "log_return") for values in years.values())
    models = {k: ar.fit(train, k) for k in range(1, 6)}
    common = ar.contest(train, test, 5, "log_return")
    assert np.concatenate(list(models.values())) == approx(np.concatenate(COEFFICIENTS), abs=5e-7)
    found = np.hstack([ar.mse_table(models, train, test), common.loc[1:, ["train", "test"]]])
    assert 1e4 * found == approx(np.array(ERRORS), abs=5e-6)
    assert 1e4 * common["test"][0] == approx(6.91197, abs=5e-6)
    assert ar.winner(common) is None


@pytest.mark.parametrize("seed", range(10))
def test_fits_agree_with_statsmodels(seed):
    random = np.random.RandomState(seed)
    x, k = random.randn(random.randint(30, 3000)).cumsum(), random.randint(1, 10)
    peer = AutoReg(x, k, trend="n").fit()
    assert ar.fit(x, k) == approx(peer.params, abs=1e-8)
    assert ar.errors(x, peer.params) == approx(peer.resid, abs=1e-7)


def test_a_real_pattern_is_recommended_and_its_test_agrees_with_statsmodels():
    x = np.random.RandomState(0).randn(1000)
    for t in range(2, len(x)):
        x[t] += 0.6 * x[t - 2]
    train, test = x[:700], x[700:]
    results = ar.contest(train, test, 2, "log_return")
    assert ar.winner(results) == 2
    peer = AutoReg(train, 2, trend="n").fit(cov_type="HC0")
    assert ar.uncertainty(train, peer.params)["robust s.e."].to_numpy() == approx(peer.bse)
    gain = (test[2:] ** 2 - peer.apply(test).resid ** 2) / np.mean(test[2:] ** 2)
    dm = sm.OLS(gain, np.ones(298)).fit(
        cov_type="HAC", cov_kwds={"maxlags": 5, "use_correction": False}
    )
    assert list(results.loc[2, "gain":]) == approx([dm.params[0], *dm.conf_int()[0], dm.pvalues[0]])


def test_a_gain_must_be_significant_over_all_the_orders_tried():
    results = pd.DataFrame({"gain": [None, 0.1, -0.2], "p": [None, 0.04, 0.001]})
    assert ar.winner(results) is None
    assert ar.winner(results[:2]) == 1


def test_levels_are_compared_with_yesterdays_level(years):
    train, test = (ar.transformed(values, "level") for values in years.values())
    assert ar.contest(train, test, 3, "level")["test"][0] == approx(np.mean(np.diff(test)[2:] ** 2))


def test_the_long_run_passes_over_years_that_cannot_be_studied(years):
    still, short = pd.Series(np.ones(50)), years[2000][:6]
    history = {1: years[2000], 2: still, 3: years[2000], 4: years[2001], 5: short}
    assert list(ar.year_by_year(history, 5, "log_return").index) == [4]


@pytest.mark.parametrize(("factor", "found"), [(7, 1), (1.5, 1), (0.1, 1), (1.2, 0), (2.5, 0)])
def test_the_audit_finds_a_split(data, factor, found):
    values = data.record["Close"].loc["2005"].copy()
    values.iloc[100:] /= factor
    splits = Audit.of({1990: values}, data.record).splits
    assert list(splits.index) == [values.index[100]] * found


def test_the_audit_finds_opens_and_three_missing_days(data, years):
    audit = Audit.of(years, data.record)
    assert audit.column == "Open"
    assert audit.table.to_numpy().tolist() == [[249, 249, 0], [248, 248, 0]]
    assert list(audit.missing) == list(pd.date_range("2000-01-03", "2000-01-05"))
    assert audit.dated[2000].idxmax() == pd.Timestamp("2000-03-10")


def test_the_audit_finds_an_altered_close_and_knows_a_stranger(data, years):
    closes = data.record["Close"].loc["2005"]
    altered = closes.reset_index(drop=True)
    altered[100] += 0.01
    audit = Audit.of({2005: altered}, data.record)
    assert (audit.column, list(audit.wrong)) == ("Close", [closes.index[100]])
    assert list(audit.dated[2005].index) == list(closes.index)
    assert list(Audit.of({2005: closes, 2025: closes}, data.record).aligned) == [2005]
    assert Audit.of({2000: years[2000] * 1.01}, data.record).column is None
