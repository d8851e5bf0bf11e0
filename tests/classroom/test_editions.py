"""Editions, variants, the questions folder, and marking beside it."""

import csv
import io
import json
import shutil
from pathlib import Path

import nbformat
import pytest

from helpers.classroom.edition import read
from tests.report import tiny

MINE = "07_mine.ipynb"
PRACTICE = "07_mine_practice.ipynb"
PROBLEM = f"[[problem]]\nnotebook = '{MINE}'\n"


def table(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def total(content):
    return json.loads(content)["07_mine"]["7b"]["values"]["total"]


@pytest.fixture
def edition(write, tmp_path):
    """An edition in a folder of its own, with its data beside it."""
    (tmp_path / "course/b").mkdir(parents=True)
    write("13", "course/extra.txt")
    write("999", "extra.txt")
    text = f"""\ufefftitle = "Homework 4"
        [[problem]]
        notebook = "../{MINE}"
        label = "4.3"
        parts = ["7b"]
        parameters = {{ n = 2, numbers = "extra.txt", word = "b" }}"""
    return write(text, "course/edition.toml")


def test_an_edition_sets_title_parts_and_paths_and_p_overrides_it(run, edition, contents):
    run("--edition", edition, "-p", "rate=1/2")
    assert list(json.loads(contents()["answers.json"])["07_mine"]) == ["7b"]
    assert total(contents()["answers.json"]) == 43200 + 13
    assert json.loads(contents()[MINE])["metadata"]["ml_report"]["parameters"]["word"] == "b"
    assert b"Homework 4" in contents()["report.html"] and b"4.3(b)" in contents()["report.html"]
    run("--edition", edition, "-p", "numbers=extra.txt", "--view", "key")
    assert total(contents()["answers.json"]) == 43200 + 999


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("title = ", "edition.toml: Invalid value"),
        ("title = 'x'", "needs the line [[problem]]"),
        ("[problem]\nnotebook = 3", "needs the line [[problem]]"),
        ("problem = [3]", "needs the line [[problem]]"),
        (PROBLEM + "lable = 'x'", "problem 1: there is no key 'lable'"),
        (PROBLEM + "label = 4.10", "label must be text in quotation marks"),
        (PROBLEM + "parts = ['7c']", "no part '7c'; the valid ones are: 7a, 7b, further"),
        (PROBLEM + "parts = '7a'", "parts must be a list"),
        (PROBLEM + "parameters = { n = 1.5 }", "n must be a whole number"),
        (PROBLEM + "parameters = { word = ['a'] }", "word must be"),
        (PROBLEM + "parameters = { m = 1 }", "no parameter 'm'"),
        (PROBLEM + "points = { 7c = 1 }", "no part '7c'"),
        (PROBLEM + "points = { 7a = -1 }", "points of 7a must be between"),
        (PROBLEM + "draw = 'yes'", "draw must be true or false"),
        (PROBLEM + "draw = true", "needs the students' names, from --roster"),
        ("seed = 'x'\n" + PROBLEM, "seed must be a whole number"),
        (PROBLEM * 2, "the same file name"),
    ],
)
def test_a_slip_in_an_edition_is_named(refusal, write, text, cause):
    assert cause in refusal("--edition", write(text, "edition.toml"))


def test_points_may_be_given_to_a_part_with_a_stop_in_its_name(write):
    text = "[[problem]]\nnotebook = 2\npoints = { 2.3 = 4, 2.5 = '1/2', '3.1' = 0 }"
    (problem,) = read(write(text, "edition.toml"), []).problems
    assert problem.choices["points"] == {"2.3": 4, "2.5": 0.5, "3.1": 0}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name\na", "found no header row with the names: student"),
        ("student\ns1\nS1", "line 3: the student 'S1' is there twice"),
        ("student,id\n,1", "line 2: the student has no name"),
        ("student,id\nb, a,1", "in no column"),
        ("student,variant\ns1,B", "a row for the variant 'B'"),
    ],
)
def test_a_slip_in_a_roster_is_named(refusal, write, text, cause):
    assert cause in refusal(MINE, "--roster", write(text))


def test_a_problem_with_no_way_to_draw_says_so(refusal, write):
    edition = write(PROBLEM + "draw = true", "edition.toml")
    assert "needs a function `draw`" in refusal(
        "--edition", edition, "--roster", write("student\na")
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *(
            (f"variant,n\n{name},1", "plain folder")
            for name in ("../x", "a/b", "..", "", "NUL", "c:")
        ),
        ("variant,n\nAnn,1\nann,2", "line 3: the variant 'ann' is there twice"),
        ("variant,n\na,1\nb,two", "line 3: n must be a whole number"),
        ("variant,m\na,", "no parameter 'm'"),
        ("variant,n,N\na,1,2", "two columns"),
        ("variant,word\na,x,y", "in no column"),
        ("variant,n", "no rows"),
        ("name,n\na,1", "found no header row with the names: variant"),
    ],
)
def test_every_variant_is_checked_before_any_runs(refusal, write, text, cause):
    assert cause in refusal(MINE, "--variants", write(text))


def test_variants_share_nothing_and_fail_together(run, seventh, write, contents):
    seventh(tiny.notebook("assert not hasattr(show, 'touched')\nshow.touched = True"))
    rows = "Week 1\nN;Variant\n;plain\n" + "".join(f"{n};v{n}\n" for n in range(3, 7))
    run(MINE, "--variants", write(rows), "-p", "n=2", "--view", "key")
    before = contents()
    found = {name.split("/")[0]: total(before[name]) for name in before if name.endswith(".json")}
    assert found == {"plain": 43200, "v3": 28800, "v4": 21600, "v5": 17280, "v6": 14400}
    assert "variant bad, 07_mine" in run(
        MINE, "--variants", write("variant,n\nv3,1\nbad,0"), status=1
    )
    assert contents() == before


def test_questions_replace_a_full_build_and_hold_no_answer(run, refusal, write, contents):
    run(MINE, "-p", "n=8")
    solved = contents()["answers.json"]
    Path("build/answers.json").write_bytes(solved + b" ")
    assert "answers.json" in refusal(MINE, "--view", "questions")
    Path("build/answers.json").write_bytes(solved)

    run(MINE, "-p", "n=8", "--view", "questions")
    files = contents()
    expected = {".ml-report.sha256", "report.html", "my_answers.csv", "questions.json", PRACTICE}
    assert set(files) == expected | {"data/07_mine/note.txt"}
    for secret in b"It is 10800", b"Twice x", b"By cunning":
        assert not any(secret in content for content in files.values())
    rows = [(row["part"], row["name"], row["answer"]) for row in table(files["my_answers.csv"])]
    assert rows == [("7a", "s", ""), ("7a", "why", ""), ("7b", "total", "")]
    nbformat.validate(nbformat.reads(files[PRACTICE].decode(), 4))
    for name in "my_answers.csv", PRACTICE:
        write("my work", f"build/{name}")
        assert name in refusal(MINE, "--view", "questions")
        Path("build", name).write_bytes(files[name])


def test_a_sheet_in_its_folder_is_marked_as_it_was_set(run, edition, write, contents):
    run("--edition", edition, "--view", "questions", "--variants", write("variant,n\nAnn,4"))
    shutil.rmtree("course")
    Path("build/Ann").rename("moved")
    blank = contents("moved")["my_answers.csv"].decode()
    sheet = write(blank.replace("total,", "total,21613"), "moved/my_answers.csv")
    assert "7b total: right" in run(MINE, "--check", sheet)
    assert "another notebook" in run("--check", sheet, status=1)


def test_data_that_a_run_read_from_its_own_folder_stay(run, edition, contents):
    run("--edition", edition, "--view", "questions")
    run(MINE, "-p", "numbers=build/data/07_mine/input/extra.txt", "--view", "key")
    assert contents()["data/07_mine/input/extra.txt"] == b"13"


def test_marking_and_building_leave_each_other_alone(run, refusal, write, contents):
    run(MINE, "--view", "questions")
    sheet = write(
        contents()["my_answers.csv"].decode().replace(",s,", ",s,-x"), "build/my_answers.csv"
    )
    before = contents()
    assert "7a s: wrong" in run(MINE, "--check", sheet)
    assert before.items() < contents().items()
    marks = contents()["marks.csv"]
    run(MINE, "--check", "build/marks.csv")
    run(MINE, "--view", "key")
    assert contents()["marks.csv"] == marks
    write("regraded", "build/marks.csv")
    assert "marks.csv" in refusal(MINE, "--check", sheet)
