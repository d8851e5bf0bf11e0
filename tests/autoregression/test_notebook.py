"""Notebook 4 on several inputs: the conclusions must follow them."""

import shutil

import numpy as np
import pandas as pd
import pytest

from helpers.autoregression.read import RECORD
from helpers.errors import InputError
from tests.support import answers_of, committed, executed, shown

DAYS = pd.bdate_range("2000-01-01", "2001-12-31", name="Date")
ZIGZAG = pd.Series(50 + np.random.RandomState(0).rand(len(DAYS)), DAYS, name="Close")


def test_the_default_story_of_the_nasdaq():
    found = answers_of(4)
    for fact in "dot-com", "5,060.34 on 10 March 2000", "49.6%":
        assert fact in found["4a"]["text"]
    assert "opens, and not its closes" in found["4b"]["text"]
    assert "split" not in found["4b"]["text"]
    assert "price number k + 2." in found["4d"]["text"]
    assert "always below training error" in found["4f"]["text"]
    assert "moved less per day in 2001" in found["4f"]["text"]
    assert "7 days, up to 17 September 2001" in shown(committed(4))
    first = {"k": 1, "first price predicted": 3, "date": "10 January 2000"}
    assert found["4d"]["values"]["first_day"][0] == first
    assert len(found["further"]["values"]["by_year"]) == 19


def test_levels_start_a_day_earlier_and_the_longest_order_runs():
    found = answers_of(4, transform="Level", max_order=50)["4d"]
    assert found["values"]["first_day"][-1]["first price predicted"] == 51
    assert "price number k + 1." in found["text"]


@pytest.mark.parametrize("copied", [False, True])
def test_the_record_is_never_offered_as_a_check_on_itself(tmp_path, copied):
    prices = shutil.copy(RECORD, tmp_path) if copied else "nasdaq"
    assert "such as the file nasdaq.csv" in shown(committed(4))
    text = shown(executed(committed(4), further=False, prices=prices))
    assert "such as a finance site" in text and "such as the file" not in text
    assert "only the signs of damage test them" in text


def test_a_penny_stock_gets_its_digits_and_no_nasdaq_story(write):
    found = answers_of(4, prices=write((ZIGZAG / 1e5).to_csv()), max_order=1)
    assert "peaks at 0.000510 on" in found["4a"]["text"]
    assert not any(word in str(found) for word in ("dot-com", "opens"))
    assert found["4f"]["values"]["recommended_order"] == 1


def test_a_split_is_avoided_if_it_can_be_and_else_named(write):
    table = pd.DataFrame(
        {"Close": ZIGZAG.mask(DAYS < "2001-06-05", 7 * ZIGZAG), "Adj Close": ZIGZAG}
    )
    path = write(table.to_csv())
    assert "split" not in answers_of(4, prices=path)["4b"]["text"]
    text = answers_of(4, prices=path, column="Close")["4b"]["text"]
    assert "on 5 June 2001 looks like a stock split" in text


@pytest.mark.parametrize(
    "setting", [{"max_order": 2.5}, {"transform": "log"}, {"test_year": 2000}, {"test_year": 2031}]
)
def test_a_senseless_parameter_is_refused_by_name(setting):
    with pytest.raises(InputError, match=next(iter(setting))):
        answers_of(4, **setting)
