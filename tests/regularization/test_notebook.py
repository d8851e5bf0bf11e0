"""Notebook 5 on other inputs: its conclusions must follow them."""

import pytest

from helpers.errors import InputError
from tests.support import answers_of


@pytest.mark.parametrize(("keep", "words"), [(0, "every input is dropped"), (1, "no penalty")])
def test_dropout_at_its_edges(keep, words):
    found = answers_of(5, keep_probability=keep)["2c"]
    assert words in found["text"]
    assert found["values"]["formulas"] == [r"\mathcal{R} = 0"]


def test_the_formulas_take_the_keep_probability():
    found = answers_of(5, further=False, keep_probability=0.8)
    assert found["2a"]["values"]["formulas"][1].startswith(r"\mathrm{Var}[y] = \frac{4}{25}")
    assert found["2c"]["values"]["formulas"][0].startswith(r"\mathcal{R} = \frac{1}{4} \cdot")


def test_a_probability_above_one_is_refused():
    with pytest.raises(InputError, match="keep_probability"):
        answers_of(5, keep_probability=1.5)
