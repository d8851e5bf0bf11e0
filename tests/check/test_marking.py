"""Marking typed answers.

The verdicts in answers.csv are model-labelled. Its first 132 rows were written from the question
sheet alone, without sight of the grammar.
"""

import csv
import random
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import cache
from pathlib import Path

import pytest

from helpers.check import marking
from helpers.check.asks import Number
from helpers.check.verdicts import Setting
from helpers.formula.spellings import SPELLED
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
        (1, "1c", "-27.2", "base 10"),
        (1, "1e", "0.54", "swapped"),
        (1, "1e", "0", "corpus=wsj"),
        (3, "3d", "2027-01-03", "apostrophe"),
        (5, "2b", "0.499 w_j", "fractions"),
        (3, "3d", "3-Jan", "apostrophe"),
        (3, "3b", "#NAME?", "apostrophe"),
        (3, "3a", "ε_{n+1} = (1-αη)^n ε_0", "off by one"),
        (3, "3a", "(1-αη)^n * start", "“start”"),
        (3, "3c", "(1-αη+β) eps_n - β eps_n-1", "two readings"),
        (4, "4d", "sum_t x_{t-i} + x_{t-j}", "brackets"),
        (5, "2c", "1/(8N) sum_i sum_j w~_j^2 (x_j^(i))^2", "the old weights, and not"),
        (6, "3a", "38522", "embedding is left out"),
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


def test_a_recorded_bug_is_named():
    bugs = solved(committed(4))["values"]["4e"]["mistakes"]["k2 test"]
    assert any("convention" in hint for hint in bugs)
    for hint, value in bugs.items():
        assert marking.mark(asked(4)["4e"], "k2 test", repr(value))[:2] == ("wrong", hint)


def test_a_hint_does_not_show_the_true_value():
    hint = marking.mark(asked(4)["4d"], "first", "k + 7").hint
    assert re.findall(r"\d+", hint) == ["2", "9"]  # the k of the instance, and k + 7


@pytest.mark.parametrize("seed", range(3))
def test_one_rule_for_numbers(seed):
    """Against exact decimals: right if both round alike, or lie within half a unit."""
    chance = random.Random(seed)
    for _ in range(200):
        truth = Decimal(chance.randrange(10**6, 10**7)).scaleb(chance.randint(-12, 0))
        digits, unit = chance.randint(2, 4), Decimal(1).scaleb(truth.adjusted())
        unit = unit.scaleb(1 - digits)
        near = truth + unit * chance.randint(-150, 150) / 101
        typed = chance.choice(["{:.{}e}", "x = {:.{}e} units", "2 * {:.{}e} / 2"])
        near = Context(chance.randint(digits, 9), ROUND_HALF_UP).plus(near)
        rounded = Context(digits).plus
        is_right = abs(near - truth) <= unit / 2 or rounded(near) == rounded(truth)
        mark = Number("x", float(truth), digits).judge(typed.format(near, 10), Setting(None, {}))
        is_tie = (near / unit) % 1 == Decimal("0.5")
        assert is_tie or mark.verdict == ("right" if is_right else "wrong"), (truth, near, digits)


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
        *SPELLED,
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


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("p*w_j (where p = 1/2)", "right"),
        (r"p w_j \quad (p = 1/2)", "right"),
        ("p w_j (p = 1/3)", "wrong"),
        (r"p w_j\;(p=1/2)", "unreadable"),
        ("w_j/2(p=1/2)", "unreadable"),
    ],
)
def test_a_statement_in_brackets_is_never_marked_as_a_factor(answer, verdict):
    assert marking.mark(asked(5)["2b"], "", answer).verdict == verdict


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("Output layer (32,250 parameters)", "right"),
        (r"\text{output}", "right"),
        ("hidden (128 units)", "wrong"),
        ("output (smallest)", "unreadable"),
        ("output, since it has the fewest", "manual"),
    ],
)
def test_only_a_figure_beside_a_choice_is_passed_over(answer, verdict):
    assert marking.mark(asked(6)["3a"], "layer", answer).verdict == verdict
