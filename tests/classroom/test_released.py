"""What commit bd3b100 wrote, as a student filled it in, is still marked."""

import shutil
from pathlib import Path

import pytest

from helpers.report import execution
from tests.classroom import own
from tests.classroom.own import table

SET = "--edition", "hw.toml", "--variants", "variants.csv"
PRACTICE = "A/03_gradient_descent_practice.ipynb"


@pytest.fixture(autouse=True)
def released(tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).with_name("released"), tmp_path, dirs_exist_ok=True)
    monkeypatch.setattr(execution, "execute", own.execute)


def verdicts(path):
    return {row["name"]: row["verdict"] for row in table(path) if row["answer"]}


def test_a_sheet_gets_the_verdicts_it_had_and_replaces_its_marks(run):
    before = verdicts("marked/marks.csv")
    run(*SET, "--check", "B.csv", "--out", "marked")
    assert verdicts("marked/marks.csv") == before and len(set(before.values())) == 3


def test_a_practice_notebook_is_marked_only_against_its_own_values(run, write):
    run("--check", "A")
    assert verdicts("build/marks.csv") == {"error": "right", "c": "right", "plain rate": "right"}
    assert "other questions" in run("--edition", "hw.toml", "--check", PRACTICE, status=1)


def test_the_roster_decides_the_variant_of_a_sheet(run, write):
    roster = write("student,variant\nA,A\nother,A")
    printed = run(
        *SET, "--roster", roster, "--check", PRACTICE, "--check", Path("B.csv").rename("other.csv")
    )
    assert [row["total"] for row in table("build/grades.csv")] == [
        "1.5",
        "0",
    ]  # 3(a), and half of 3(d)
    assert "other.csv: it answers other questions" in printed
