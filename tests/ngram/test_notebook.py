"""Notebook 1 on other inputs, its recorded results, and the marking of its answers."""

from functools import cache

import numpy as np
import pytest
from pytest import approx

from helpers import cells
from helpers.check.marking import asked, mark
from helpers.errors import InputError
from helpers.ngram import questions
from helpers.show.recorded import answers, solved
from tests.support import answers_of, committed, executed, shown

PARTS = "1a", "1b", "1c", "1d", "1e"


@cache
def default():
    return answers(committed(1))


def close(a, b):
    """Equality of nested answers, up to rounding."""
    if isinstance(a, dict):
        return a.keys() == b.keys() and all(close(a[key], b[key]) for key in a)
    if isinstance(a, list):
        return len(a) == len(b) and all(map(close, a, b))
    return a == b or a == approx(b, rel=1e-12)


def test_the_recorded_results_are_those_of_the_course_counts(course):
    found = answers_of(1, corpus=course)
    for part in PARTS:
        live = {
            key: value
            for key, value in found[part]["values"].items()
            if key not in ("formulas", "mistakes")
        }
        assert close(default()[part]["values"]["handout"], live)
        assert "recorded" not in found[part]["text"] and f"“{course.name}”" in found[part]["text"]


def test_the_recorded_answer_leads_and_the_live_one_is_named():
    for part in PARTS:
        assert default()[part]["text"].startswith("On the course's counts (recorded)")
        assert "On the bundled Reuters counts" in default()[part]["text"]
    values = default()["1e"]["values"]
    assert (values["handout"]["weight"], round(values["weight"], 2)) == (0, 0.46)


def test_another_question_gets_only_its_live_answer():
    found = answers_of(
        1, letter="b", word="U.S.", top=3, sentence="Prices fell.", lambda_weights="bigram"
    )
    for part in "1a", "1b", "1c", "1e":
        assert "handout" not in found[part]["values"] and "Reuters" in found[part]["text"]
    assert "that follows S. is" in found["1b"]["text"]
    assert len(found["1b"]["values"]["table"]) == 3
    assert found["1e"]["values"]["weight"] == approx(1 - default()["1e"]["values"]["weight"])
    assert "λ weighting the bigram model" in found["1e"]["text"]
    rows = (given["further"]["values"]["perplexity"][:4] for given in (found, default()))
    for swapped, usual in zip(*rows, strict=True):
        assert (1 - swapped["setting"], swapped["test"]) == approx(
            (usual["setting"], usual["test"])
        )


def test_no_note_speaks_of_a_sentence_that_was_changed():
    assert "market fell" in shown(committed(1)).lower()
    text = shown(executed(committed(1), further=False, sentence="Prices rose.")).lower()
    assert "market fell" not in text and "“hundred”" not in text


def test_each_recorded_answer_is_an_aside_and_the_sheet_says_what_is_marked():
    for cell in committed(1).cells:
        assert ("'handout':" in str(cell.get("outputs"))) == (cells.ASIDE in cells.tags(cell))
    assert "marked on the Reuters counts only" in shown(committed(1))


def test_a_tiny_text_and_a_sentence_that_it_cannot_explain(write):
    text = write("It was 1984. It was cold.", "text.txt")
    notebook = executed(committed(1), corpus=text, letter="z", word=1984, sentence="It was cold")
    found = answers(notebook)
    assert found["1a"]["text"] == "On the counts from “text.txt”, no token starts with Z."
    assert found["1b"]["values"]["table"] == [{"next token": ".", "probability": 1}]
    assert found["1c"]["values"]["B"] == approx(np.log(0.5))
    assert found["1d"]["values"]["U"] == found["1d"]["values"]["B"] == "-inf"
    assert "read as <UNK>: THE, AGENCY, OFFICIALS, SOLD and SECURITIES" in shown(notebook)
    assert found["1e"]["values"]["weight"] is None
    asks = questions.asked({part: answer["values"] for part, answer in found.items()})
    assert asks["1e"][0].form == "for a person to mark" and asks["1a"][1].right == {"none": ""}


@pytest.mark.parametrize(
    "setting",
    [{"sentence": "?!"}, {"word": "two words"}, {"top": 0}, {"lambda_weights": "trigram"}],
)
def test_a_senseless_parameter_is_refused_by_name(setting):
    with pytest.raises(InputError, match=next(iter(setting))):
        answers_of(1, **setting)


@pytest.mark.parametrize(
    ("part", "name", "text", "verdict", "hint"),
    [
        ("1a", "", "0.00783", "wrong", "course's"),
        ("1a", "token", "said", "right", ""),
        ("1a", "token", "stock", "wrong", ""),
        ("1a", "formula", "c(w) / sum_v c(v)", "right", ""),
        ("1a", "formula", "c(w) / V", "wrong", ""),
        ("1b", "", "61.5%", "wrong", "course's"),
        ("1b", "token", "<unk>", "right", ""),
        ("1b", "formula", r"\frac{c(w,w')}{\sum_{v} c(w,v)}", "right", ""),
        ("1b", "formula", r"\frac{c(w,w')}{\sum_{v} c(v,w')}", "wrong", ""),
        ("1b", "formula", "c(w, w') / c(w)", "right", ""),
        ("1c", "U", "-56.74", "wrong", "course's"),
        ("1c", "U", "-62.6", "right", ""),
        ("1c", "U", "-27.2", "wrong", "base 10"),
        ("1c", "U", "-90.4", "wrong", "base 2"),
        ("1c", "B", "-inf", "right", ""),
        ("1c", "model", "unigram", "right", ""),
        ("1c", "model", "the bigram model", "wrong", "course's"),
        ("1d", "B", "-29.5", "wrong", "course's"),
        ("1d", "unseen", "2", "right", ""),
        ("1e", "", "0", "wrong", "course's"),
        ("1e", "lambda", "0.46", "right", ""),
        ("1e", "", "0.54", "wrong", "swapped"),
    ],
)
def test_marking(part, name, text, verdict, hint):
    found = mark(asked(solved(committed(1)))[part], name, text)
    assert found.verdict == verdict and hint in found.hint
