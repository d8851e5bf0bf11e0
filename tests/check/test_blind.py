"""Answers and derivations that a language model wrote and labelled from the questions and the
key alone, without sight of the grammar. Half of the answers were meant to fool the marker.
"""

import csv
import json
from pathlib import Path

from helpers.check import marking
from tests.check.test_marking import asked

HERE = Path(__file__).parent
FALSE_VERDICT = {"right": "wrong", "wrong": "right", "not right": "right", "not wrong": "wrong"}


def test_no_answer_gets_a_false_verdict_and_most_ordinary_ones_are_decided():
    with (HERE / "blind_answers.csv").open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file)
    decided = []
    for number, part, name, answer, label in rows:
        verdict = marking.mark(asked(number)[part], name, answer).verdict
        assert verdict != FALSE_VERDICT[label], (number, part, name, answer)
        if label in ("right", "wrong"):
            decided.append(verdict == label)
    assert sum(decided) >= 0.9 * len(decided)


def test_true_working_raises_no_alarm_and_most_slips_are_placed():
    derivations = json.loads((HERE / "blind_working.json").read_text(encoding="utf-8"))
    placed = 0
    for one in derivations:
        asks = asked(one["notebook"])[one["part"]]
        assert marking.mark(asks, "working", one["text"]).verdict != "wrong", one["text"]
        hint = marking.mark(asks, "working", one["slipped"]).hint
        placed += hint.startswith(f"Line {one['line']} ")
    assert placed >= 0.9 * len(derivations)
