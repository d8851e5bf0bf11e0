"""The notebooks on other inputs: the conclusions must follow them."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from helpers.errors import InputError
from helpers.readers import parameters
from tests.support import answers_of


def test_a_tiny_text_and_a_sentence_that_it_cannot_explain(write):
    text = write("It was 1984. It was cold.", "text.txt")
    found = answers_of(1, corpus=text, letter="z", word=1984, sentence="It was cold")
    assert found["1a"]["text"] == "No token starts with Z."
    assert found["1b"]["values"]["table"] == [{"next token": ".", "probability": 1}]
    assert found["1c"]["values"]["B"] == approx(np.log(0.5))
    assert found["1d"]["values"]["U"] == found["1d"]["values"]["B"] == "-inf"
    assert "read as <UNK>: THE, AGENCY, OFFICIALS, SOLD and SECURITIES" in found["1d"]["text"]
    assert found["1e"]["values"]["weight"] is None


def test_the_smallest_table(write):
    found = answers_of(2, table=write("a,p\nb,q\n" * 3 + "a,p\n"), seed=1)
    assert "Pairs were not tried" in found["further"]["text"]
    assert len(found["2.3"]["values"]["table"]) == 20


@pytest.mark.parametrize(
    ("setting", "plain", "heavy"),
    [
        ((2, 0.5, 0), "reaches the minimum in one step", "momentum changes nothing"),
        ((1, 2, 0.5), "jumps between two points", "only with momentum does descent converge"),
        ((1, 5, 0.1), "diverges, overshooting", "With momentum, descent diverges"),
        ((1, 0, 2), "never moves", "never moves at all"),
        ((1, 0.5, 1), "converges.", "does not converge"),
        ((3, 0.3, 0.9), "converges.", "momentum is slower"),
    ],
)
def test_descent_at_its_edges(setting, plain, heavy):
    found = answers_of(
        3, **dict(zip(["curvature", "learning_rate", "momentum"], setting, strict=True))
    )
    assert f"so descent {plain}" in found["3b"]["text"]
    assert heavy in found["3d"]["text"]


def test_the_default_story_of_the_nasdaq():
    found = answers_of(4)
    for fact in "dot-com", "5,048.62, on 10 March 2000", "51.1%":
        assert fact in found["4a"]["text"]
    assert "opening prices" in found["4b"]["text"]
    assert found["4d"]["values"]["first_day"][0] == {
        "k": 1,
        "first price predicted": 3,
        "date": "10 January 2000",
    }
    assert len(found["further"]["values"]["by_year"]) == 19


def test_another_stock_gets_no_nasdaq_story(write):
    days = pd.bdate_range("2000-01-01", "2001-12-31", name="Date")
    zigzag = 50 + np.random.RandomState(0).rand(len(days))
    found = answers_of(4, prices=write(pd.Series(zigzag, days, name="Close").to_csv()), max_order=1)
    assert not any(word in str(found) for word in ("dot-com", "opening", "attacks"))
    assert found["4f"]["values"]["recommended_order"] == 1


@pytest.mark.parametrize(("keep", "words"), [(0, "every input is dropped"), (1, "no penalty")])
def test_dropout_at_its_edges(keep, words):
    found = answers_of(5, keep_probability=keep)["2c"]
    assert words in found["text"]
    assert found["values"]["formulas"] == [r"\mathcal{R} = 0"]


def test_a_float_stands_for_its_simple_fraction():
    assert parameters.number("x", 4 / 9, 0, 1) == Fraction(4, 9)
    assert parameters.number("x", 0.4444, 0, 1) == Fraction(4444, 10000)


@pytest.mark.parametrize(
    ("number", "setting"),
    [
        (1, {"sentence": "?!"}),
        (1, {"word": "two words"}),
        (3, {"curvature": 0}),
        (3, {"momentum": float("nan")}),
        (4, {"max_order": 2.5}),
        (4, {"transform": "log"}),
        (4, {"test_year": 2000}),
        (5, {"keep_probability": 1.5}),
        (6, {"hidden_size": 0}),
    ],
)
def test_a_senseless_parameter_is_refused_by_name(number, setting):
    with pytest.raises(InputError, match=next(iter(setting))):
        answers_of(number, **setting)
