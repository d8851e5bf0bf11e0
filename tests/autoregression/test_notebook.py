"""Notebook 4 on several inputs: the conclusions must follow them."""

import numpy as np
import pandas as pd
import pytest

from helpers.errors import InputError
from tests.support import answers_of

DAYS = pd.bdate_range("2000-01-01", "2001-12-31", name="Date")
ZIGZAG = pd.Series(50 + np.random.RandomState(0).rand(len(DAYS)), DAYS, name="Close")


def test_the_default_story_of_the_nasdaq():
    found = answers_of(4)
    for fact in "dot-com", "5,048.62, on 10 March 2000", "51.1%":
        assert fact in found["4a"]["text"]
    assert "opening prices" in found["4b"]["text"]
    assert "split" not in found["4b"]["text"]
    assert "(−0.042076, −0.040990) for k = 2" in found["4d"]["text"]
    first = {"k": 1, "first price predicted": 3, "date": "10 January 2000"}
    assert found["4d"]["values"]["first_day"][0] == first
    assert len(found["further"]["values"]["by_year"]) == 19


def test_levels_start_a_day_earlier_and_the_longest_order_runs():
    found = answers_of(4, transform="Level", max_order=50)["4d"]
    assert found["values"]["first_day"][-1]["first price predicted"] == 51
    assert "for k = 50." in found["text"]


def test_a_penny_stock_gets_its_digits_and_no_nasdaq_story(write):
    found = answers_of(4, prices=write((ZIGZAG / 1e5).to_csv()), max_order=1)
    assert "peaks at 0.000510 on" in found["4a"]["text"]
    assert not any(word in str(found) for word in ("dot-com", "opening", "attacks"))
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
