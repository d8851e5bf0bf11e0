"""Editions, variants, the questions folder, practice and marking."""

import csv
import io
import json
import shutil
from pathlib import Path

import nbformat
import pytest

from helpers.check import marking
from helpers.report import execution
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
        (PROBLEM * 2, "the same file name"),
    ],
)
def test_a_slip_in_an_edition_is_named(refusal, write, text, cause):
    assert cause in refusal("--edition", write(text, "edition.toml"))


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


@pytest.mark.parametrize("numbers", ["course/extra.txt", "course"])
def test_practice_works_after_a_move(run, edition, monkeypatch, numbers):
    run("--edition", edition, "--view", "questions", "-p", f"numbers={numbers}")
    shutil.rmtree("course")
    monkeypatch.chdir(Path("build").rename("moved"))
    setup, call = (c.source for c in nbformat.read(PRACTICE, 4).cells if c.cell_type == "code")
    shown, names = [], {}
    monkeypatch.setattr(
        "helpers.show.display", lambda data, **_: shown.append(data["text/markdown"])
    )
    exec(setup, names)
    exec(call.replace('r""', 'r"43200 + 13"'), names)
    monkeypatch.setattr(execution, "execute", lambda *_: pytest.fail("it ran again"))
    exec(call.replace('r""', 'r"5"'), names)
    assert shown[0].startswith("**Right.**") and "Read as $43200" in shown[0]
    assert shown[1].startswith("**Wrong.**")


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


def test_a_class_is_marked_row_by_row(run, write, contents, monkeypatch):
    variants = write("variant,n\na,2\nb,4\nunused,0", "variants.csv")
    rows = {
        "2x,7a,7,,Ann,a,late": "right",
        "2x,7(A),07_mine,s,Bo,A": "right",
        "43200,7b,7,,Ann,a": "right",
        "43200,7b,7,,Cy\x1b[2J,b": "wrong",
        "It just is,7a,7,why,Ann,a": "manual",
        ",7b,7,,Bo,a": "blank",
        "=cmd|x!A0,7b,7,,@Di,b": "unreadable",
        "9" * 200_000 + ",7b,7,,Ann,a": "unreadable",
        "1/2,7z,7,,Ann,a": "unreadable",
        "2x,7a,other.ipynb,,Ann,a": "unreadable",
        "2x,7a,7,,Ann,c": "unreadable",
        "2x,7a,7,,Ann,": "unreadable",
        "2x,7a,7,,Ann,a,,stray": "unreadable",
    }
    sheet = write("\n".join(["Week 1", "Answer,PART,notebook,name,student,variant,note", *rows]))
    marked, mark = [], marking.mark
    monkeypatch.setattr(marking, "mark", lambda *given: marked.append(given) or mark(*given))
    write(sheet.read_text() + "\n2x,7a,7,,Bo,a")
    printed = run(MINE, "--variants", variants, "--check", sheet)
    found = table(contents()["marks.csv"])
    assert [row["verdict"] for row in found] == [*rows.values(), "right"]
    assert len(marked) == 7
    assert found[0]["note"] == "late" and found[8]["Answer"] == "'1/2"
    assert (found[6]["Answer"], found[6]["student"]) == ("'=cmd|x!A0", "'@Di")
    assert "Bo: 2 right, 1 blank" in printed and "\x1b" not in printed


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
