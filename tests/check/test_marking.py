"""Marking typed answers.

The verdicts in answers.csv are model-labelled. Its first 132 rows were written from the question
sheet alone, without sight of the grammar.
"""

import csv
import random
from functools import cache
from pathlib import Path

import pytest

from helpers.check import marking
from helpers.check.spelling import WORDS
from helpers.show.recorded import solved
from tests.support import PATHS, committed, executed

with Path(__file__).with_name("answers.csv").open(encoding="utf-8", newline="") as file:
    _, *ROWS = csv.reader(file)


@cache
def asked(number):
    return marking.asked(solved(committed(int(number))))


@pytest.mark.parametrize(("number", "part", "name", "answer", "verdict"), ROWS)
def test_verdicts(number, part, name, answer, verdict):
    assert marking.mark(asked(number)[part], name, answer).verdict == verdict


@pytest.mark.parametrize(
    ("number", "part", "answer", "hint"),
    [
        (1, "1c", "-24.64", "base 10"),
        (1, "1e", "0.54", "swapped"),
        (1, "1e", "0", "course's counts"),
        (1, "1e", "0.46", "Reuters"),
        (3, "3d", "0.3", "3 significant digits"),
        (5, "1a", "b/(a + λ/N)", "1/N is lost"),
        (5, "2a", "(1-p) sum_j w_j x_j", "mixed up"),
        (5, "2b", "w_j/3", "With j = 1, p = 0.5, w_j = "),
        (5, "2c", "1/N sum_i sum_j w~_j^2 x_ij^2", "a ½ lost"),
        (5, "2c", "1/2 sum_i sum_j w~_j^2 x_ij^2", "1/N is lost"),
        (6, "3a", "42144", "biases"),
        (6, "3a", "50522", "share one embedding"),
        (6, "3b", "50144", "lookup"),
    ],
)
def test_hints(number, part, answer, hint):
    assert hint in marking.mark(asked(number)[part], "", answer).hint


def test_marks_follow_the_parameters():
    dropout = marking.asked(solved(executed(committed(5), False, keep_probability=0.8)))["2b"]
    verdicts = [marking.mark(dropout, "", text).verdict for text in ("0.8 w_j", "p w_j", "w_j/2")]
    assert verdicts == ["right", "right", "wrong"]
    swinging = executed(committed(3), further=False, learning_rate=0.9, momentum=0.5)
    assert (
        marking.mark(marking.asked(solved(swinging))["3d"], "", "0.3 ± 0.6403i").verdict == "right"
    )


@pytest.mark.parametrize("number", PATHS)
def test_random_text_gets_a_verdict_and_never_a_crash(number):
    chance, parts = random.Random(number), list(asked(number).values())
    pieces = [
        *WORDS,
        *"0129()()[]{}__^^+-*/|'=<,.%\\ \n\0²½٣ijnptwxyEPYαε",
        "1e999",
        "where",
        "x_j",
    ]
    samples = [answer for n, _, _, answer, _ in ROWS if int(n) == number and answer]
    for _ in range(600):
        text = list(chance.choice(["", *samples]))
        for _ in range(chance.randint(1, 4)):
            at = chance.randint(0, len(text))
            text[at : at + chance.randint(0, 2)] = [chance.choice(pieces)]
        asks = chance.choice(parts)
        verdict, hint, *_ = marking.mark(asks, chance.choice(asks).name, "".join(text))
        assert verdict in ("right", "blank") or hint
