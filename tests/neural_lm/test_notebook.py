"""Notebook 6 on other sizes."""

import pytest

from helpers.errors import InputError
from tests.support import answers_of


def test_the_handouts_counts():
    found = answers_of(6, further=False)
    assert (found["3a"]["values"]["total"], found["3b"]["values"]["total"]) == (42_522, 38_144)
    assert found["3a"]["values"]["ngram_table"] == 3_906_250_000


def test_the_largest_sizes_are_counted_exactly():
    million = dict.fromkeys(["context_length", "embedding_size", "hidden_size"], 10**6)
    found = answers_of(6, further=False, vocabulary_size=10**9, **million)["3a"]
    assert found["values"]["total"] == 10**18 + 2 * 10**15 + 10**9 + 10**6
    assert "The hidden layer has the most" in found["text"]
    assert "over 10¹⁰⁰ entries" in found["text"]


def test_an_empty_layer_is_refused():
    with pytest.raises(InputError, match="hidden_size"):
        answers_of(6, hidden_size=0)
