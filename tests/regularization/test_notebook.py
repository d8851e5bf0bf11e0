"""Notebook 5 on other inputs: its conclusions must follow them."""

import pytest

from helpers.errors import InputError
from tests.support import answers_of


@pytest.mark.parametrize(("keep", "words"), [(0, "every input is dropped"), (1, "no penalty")])
def test_dropout_at_its_edges(keep, words):
    found = answers_of(5, keep_probability=keep)["2c"]
    assert words in found["text"]
    assert found["values"]["formulas"][0].removesuffix(r" \end{aligned}").endswith("= 0")


def test_each_formula_is_given_in_p_and_at_the_keep_probability():
    found = answers_of(5, further=False, keep_probability=0.8)
    formulas = [tex for part in ("2a", "2b", "2c") for tex in found[part]["values"]["formulas"]]
    factors = [
        ("p", "{4}{5}"),
        ("p (1 - p)", "{4}{25}"),
        ("p", "{4}{5}"),
        (r"\frac{1 - p}{p}", "{1}{4}"),
    ]
    for tex, (general, value) in zip(formulas, factors, strict=True):
        _, in_p, at_p = tex.split("= ")
        assert in_p.startswith(general) and at_p.startswith(rf"\frac{value}")


def test_a_probability_above_one_is_refused():
    with pytest.raises(InputError, match="keep_probability"):
        answers_of(5, keep_probability=1.5)
