"""From a class list to grades."""

import json
import random
import zipfile
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from helpers.check import marking
from helpers.classroom import returns, sheet
from helpers.report import execution, html
from tests.classroom import own
from tests.classroom.own import MINE, as_csv, table, zipped
from tests.readers.test_files import workbook

pytestmark = pytest.mark.usefixtures("quick")

HEADER = "notebook,part,name,answer\n"
GOOD = HEADER + "7,7a,s,2x\n7,7b,total,86400\n"  # half of 7a and all of 7b
EDITION = f"seed = 4\n[[problem]]\nnotebook = '{MINE}'\ndraw = true\npoints = {{ 7a = 3 }}"


def totals(folder="build"):
    return {row["student"]: float(row["total"]) for row in table(f"{folder}/grades.csv")}


def marks(student):
    return {row["name"]: row for row in table("build/marks.csv") if row["student"] == student}


@pytest.fixture
def mark(run, write):
    """Mark a zip file of these members, for these students."""

    def marked(members, students="s1 s2", *more, status=0):
        Path("all.zip").write_bytes(zipped(members))
        roster = ["--roster", write("\n".join(["student", *students.split()]))] if students else []
        return run(MINE, *roster, "--check", "all.zip", *more, status=status)

    return marked


def test_a_class_gets_the_totals_of_a_separate_count(run, write, contents, monkeypatch):
    monkeypatch.setattr(html, "export", lambda *_, **__: b"")
    names, dice = [f"s{n}" for n in range(12)], random.Random(0)
    roster = write("ID,student,Section\n" + "".join(f"00{n},s{n},=A\n" for n in range(12)))
    given = "--edition", write(EDITION, "hw.toml"), "--roster", roster
    run(*given, "--view", "questions", "--out", "sheets")
    assert not any(str(Path.cwd()).encode() in text for text in contents("sheets").values())

    sheets, expected = {}, {}
    for name in names:
        n = json.loads(Path(f"sheets/{name}/questions.json").read_text())[0]["parameters"]["n"]
        slope, share = dice.random() < 0.7, dice.random() < 0.7
        answers = {"s": "2x" if slope else "x", "total": 86400 / (n if share else 2 * n)}
        answers |= {"why": "Because it is so.", "working": "\ns = x + x"}
        rows = table(f"sheets/{name}/{sheet.NAME}")
        sheets[name] = as_csv([row | {"answer": answers[row["name"]], "score": 9} for row in rows])
        expected[name] = 1.5 * slope + share
    members = {f"x_{100 + n}_s{n}_my_answers.csv": sheets[f"s{n}"] for n in range(4, 12)}
    members |= {"s1_7_file/a.csv": sheets["s2"], "s2_8_file/a.csv": b"\0\1\2"}
    Path("all.zip").write_bytes(zipped(members))
    given += "--check", "all.zip", "--check", write(sheets["s3"], "s3_LATE.csv")
    printed = run(*given)
    assert totals() == expected | {"s0": 0, "s1": 0, "s2": 0} and len(set(expected.values())) > 2
    assert "s0: Nothing was returned" in printed and "s2: Refused" in printed
    assert "s1: the sheet was that of s2" in printed
    assert "waiting for a person: 9" in printed and "Hard: 07_mine 7b" in printed
    grade = table("build/grades.csv")[3]
    assert list(grade)[:3] == ["ID", "student", "Section"]
    assert (grade["ID"], grade["Section"], grade["waiting"]) == ("003", "'=A", "1")
    assert marks("s3")["working"]["answer"] == "\ns = x + x"
    assert [row["points"] for row in marks("s0").values()] == ["1.5", "1.5", "0", "1"]
    assert "other questions" in (feedback := Path("build/feedback/s1.txt").read_text())
    assert "s2" not in feedback
    assert "other questions" in run(MINE, "--check", "s3_LATE.csv", status=1)


@pytest.mark.parametrize("view", ["key", "full"])
def test_answers_never_take_the_place_of_a_class_s_questions(run, write, contents, view):
    given = MINE, "--roster", write("student\ns1\ns2")
    run(*given, "--view", "questions")
    before = contents("build")
    assert "the students' questions" in run(*given, "--view", view, status=1)
    assert contents("build") == before


def test_a_gradebook_s_row_of_points_is_no_student(run, write):
    gradebook = 'Student,ID,Quiz\n    Points Possible,,10\n"Last, First",7,9\n'
    run(MINE, "--roster", write(gradebook), "--check", write(GOOD, "lastfirst_7_a.csv"))
    grades = table("build/grades.csv")
    assert [(row["Student"], row["total"]) for row in grades] == [("Last, First", "1.5")]


def test_the_commonest_mistake_is_one_that_has_a_name(mark):
    totals = {"s1": 5, "s2": 6, "s3": 7, "s4": -86400, "s5": -86400, "s6": 86400}
    sheets = {f"{name}.csv": f"{HEADER}7,7b,total,{total}" for name, total in totals.items()}
    printed = mark(sheets, " ".join(totals))
    assert "Hard: 07_mine 7b, 83% wrong. Commonest (2): Check the sign." in printed


def test_scores_last_as_long_as_their_answers(mark, write):
    members = {f"s{n}.csv": GOOD.replace("400", "400.00") + "7,7a,why,It is so." for n in (1, 2)}
    mark(members)
    rows = table("build/marks.csv")
    for row in rows:
        row["answer"] = row["answer"].removesuffix(".00")  # as a spreadsheet would
        row |= {"why": {"score": "0,25", "comment": "Thin."}, "total": {"score": 0}}.get(
            row["name"], {}
        )
    write(as_csv(rows, delimiter=";"), "build/marks.csv")
    assert "--scores" in mark(members, status=1)
    mark(members, "s1 s2", "--scores", "build/marks.csv")
    assert totals() == {"s1": 0.75, "s2": 0.75}
    assert [row["waiting"] for row in table("build/grades.csv")] == ["0", "0"]
    assert "Thin." in Path("build/feedback/s1.txt").read_text()

    [copy] = Path("build").glob("marks-before-*")
    assert ";0,25;Thin.;" in copy.read_text()

    changed = members | {"s2.csv": members["s2.csv"] + " Truly."}
    assert "lapses: s2 7 7a why" in mark(changed)
    assert totals() == {"s1": 0.75, "s2": 0.5} and marks("s2")["why"]["comment"] == ""
    assert "lapses" not in mark(changed)
    mark(members)
    assert totals() == {"s1": 0.75, "s2": 0.75} and marks("s2")["why"]["comment"] == "Thin."
    second = [row | {"score": "", "comment": "Seen." * (row["name"] == "why")} for row in rows]
    mark(members, "s1 s2", "--scores", write(as_csv(second), "second.csv"))
    assert [marks("s1")["why"][name] for name in ("score", "comment")] == ["0.25", "Seen."]
    for slip in "ten", "25", "-1":
        path = write(as_csv([rows[0] | {"score": slip}]), "slip.csv")
        assert "slip.csv, line 2: score must be" in mark(members, "s1", "--scores", path, status=1)


def scored(name, score, write, file="scores.csv"):
    rows = [
        row | {"score": score} for row in table("build/marks.csv") if row["name"] in name.split()
    ]
    return "--scores", write(as_csv(rows), file)


def test_scores_cannot_take_a_part_past_its_points(mark, write):
    members = {"s1.csv": GOOD + "7,7a,why,It is so."}
    mark(members, "s1")
    mark(members, "s1", *scored("why", 1, write))
    assert totals() == {"s1": 2} and "2 of 2 points" in Path("build/feedback/s1.txt").read_text()


def test_no_score_is_lost_unnoticed(mark, write):
    members = {f"s{n}.csv": GOOD + "7,7a,why,It is so." for n in (1, 2)}
    mark(members)
    mark(
        members, "s1 s2", *scored("why", 0.25, write, "a.csv"), *scored("total", 0, write, "b.csv")
    )
    assert totals() == {"s1": 0.75, "s2": 0.75}
    assert "s1 has scores, but no return" in mark({"s2.csv": members["s2.csv"]}, status=1)
    assert "s1 has scores, but no return" in mark(members | {"s1.csv": ""}, status=1)
    assert "from “0.25” to “0.5”: s1" in mark(members, "s1 s2", *scored("why", 0.5, write))
    no_ref = write("student,notebook,part,name,score\ns1,7,7a,why,0", "slim.csv")
    assert "line 2: a score needs the column ref" in mark(
        members, "s1", "--scores", no_ref, status=1
    )


def edited(rows, student, name, /, **cells):
    return [
        row | cells if (row["student"], row["name"]) == (student, name) else row for row in rows
    ]


def test_copies_of_any_age_give_the_last_edit_of_each_cell(mark, write):
    """People edit whichever copy of marks.csv they have, and may drop its other rows."""
    members = {f"s{n}.csv": GOOD + "7,7a,why,It is so." for n in (1, 2)}
    mark(members)
    dice, copies, expected = random.Random(0), [table("build/marks.csv")], {}
    for turn in range(25):
        student, name = dice.choice(["s1", "s2"]), dice.choice(["why", "total"])
        column, copy = dice.choice(["score", "comment"]), dice.choice(copies)
        value = dice.choice(["", f"0.{turn}1" if column == "score" else f"-Said\n{turn}."])
        rows = edited(copy, student, name, **{column: value})
        if rows != copy:
            expected[student, name, column] = value
        rows = [row for row in rows if row["name"] == name or dice.random() < 0.5]
        path = write(as_csv(rows), dice.choice(["build/marks.csv", f"copy{turn}.csv"]))
        mark(members, "s1 s2", "--scores", path)
        copies.append(table("build/marks.csv"))
        for (student, name, column), value in expected.items():
            assert sheet.as_typed(marks(student)[name][column]) == value
    assert len(expected) > 5


def test_a_copy_that_comes_again_counts_for_what_is_new_in_it(mark, write):
    def give(file, rows, score):
        copy = write(as_csv(edited(rows, "s1", "why", score=score)), file)
        return mark(members, "s1", "--scores", copy)

    members = {"s1.csv": GOOD + "7,7a,why,It is so."}
    mark(members, "s1")
    first = table("build/marks.csv")
    give("mine.csv", first, "0.1")
    give("yours.csv", table("build/marks.csv"), "0.2")
    assert "stays “0.2”" in give("mine.csv", first, "0.1") and totals() == {"s1": 1.7}
    assert "from “0.2” to “”" in give("mine.csv", first, "") and totals() == {"s1": 1.5}
    members["s1.csv"] += " Truly."
    for score in "0.3", "0.4":
        assert "lapses" in give("mine.csv", first, score) and totals() == {"s1": 1.5}


def visible(rows):
    cell = '<c t="inlineStr"><is><t>{}</t></is></c>'.format
    return "visible", "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)


def test_scores_are_read_from_every_sheet_and_a_rows_points_are_whole(mark, write):
    members = {f"s{n}.csv": GOOD + "7,7a,why,It is so." for n in (1, 2)}
    edition = write(f"[[problem]]\nnotebook = '{MINE}'\npoints = {{ 7a = '2/3' }}", "hw.toml")
    mark(members, "s1 s2", "--edition", edition)
    sheets = {"cover": visible([["Marks"]])}
    for student in "s1", "s2":
        rows = [[row["ref"], row["points"]] for row in marks(student).values()]
        sheets[student] = visible([["ref", "score"], *rows])
    Path("both.xlsx").write_bytes(workbook(**sheets))
    mark(members, "s1 s2", "--edition", edition, "--scores", "both.xlsx")
    assert totals() == {"s1": 1.6667, "s2": 1.6667}


def test_scores_follow_a_new_name_once_their_ref_is_emptied(mark, write):
    returned = GOOD + "07_mine,7a,why,It is so."
    mark({"old.csv": returned}, "")
    rows = edited(table("build/marks.csv"), "old", "why", student="s1", score="0.25", ref="")
    mark({"s1.csv": returned}, "s1", "--scores", write(as_csv(rows), "a.csv"))
    assert totals() == {"s1": 1.75}


def test_scored_marks_can_be_taken_to_another_folder(mark, write):
    members = {"s1.csv": GOOD + "7,7a,why,It is so."}
    mark(members, "s1")
    mark(members, "s1", *scored("why", 0.25, write))
    mark(members, "s1", "--scores", "build/marks.csv", "--out", "other")
    assert totals("other") == {"s1": 1.75}
    Path("other/kept_scores.csv").unlink()
    mark(members, "s1", "--out", "other")
    assert totals("other") == {"s1": 1.75}


def test_scores_outlast_changes_to_the_edition(mark, write):
    def marked(lines):
        edition = write(f"[[problem]]\nnotebook = '{MINE}'\n{lines}", "hw.toml")
        return mark(members, "s1", "--edition", edition)

    members = {"s1.csv": GOOD + "7,7a,why,It is so."}
    mark(members, "s1")
    mark(members, "s1", *scored("why", 0.25, write))
    assert "lapses: s1 7 7a why" in marked("parts = ['7b']") and totals() == {"s1": 1}
    printed = marked("points = { 7a = 4 }\nlabel = '2.1'")
    assert "now worth 2, and keeps its 0.25" in printed and totals() == {"s1": 3.25}
    assert "2.1(a) why: manual" in Path("build/feedback/s1.txt").read_text()
    assert "now worth 0.1," in marked("points = { 7a = 0.2 }") and totals() == {"s1": 1.2}


def test_a_damaged_zip_of_the_class_stops_the_marking(run, mark, write):
    mark({"s1.csv": GOOD, "s2.csv": GOOD})
    given = MINE, "--roster", write("student\ns1\ns2"), "--check", write(GOOD, "s2_late.csv")
    assert "all.zip: damaged" in run(*given, "--check", write("junk", "all.zip"), status=1)
    assert totals() == {"s1": 1.5, "s2": 1.5}
    assert "s1: Refused" in run(*given, "--check", write("junk", "s1.zip"))


def test_a_class_that_all_answer_other_questions_gets_no_marks(mark):
    other = "questions,notebook,part,name,answer\nq00000000,7,7a,s,2x"
    refusal = mark({f"s{n}.csv": other for n in (1, 2, 3)}, "s1 s2 s3", status=1)
    assert "pass the same --edition" in refusal and not Path("build/grades.csv").exists()


def test_a_name_inside_another_or_inside_ours_is_no_match(run, write):
    members = {"Ann Lee_1_file/my_answers.csv": GOOD, "josenunez_2_a.csv": GOOD}
    Path("all.zip").write_bytes(zipped(members))
    run(MINE, "--roster", write("student\nAnn\nAnn Lee\nMy\nJosé Núñez"), "--check", "all.zip")
    assert totals() == {"Ann": 0, "Ann Lee": 1.5, "My": 0, "José Núñez": 1.5}


def test_nothing_counts_twice_and_doubt_goes_to_a_person(mark):
    members = {
        "s1.csv": GOOD + "07_mine,7(B),,86400\n7,7b,total,\n7,7a,working,?",
        "s2.csv": GOOD + "7,7b,total,43200\n7,7z,s,2x",
        "s2_again.csv": HEADER + "7,7a,s,3x",
        "s3.csv": HEADER + "7,7a,s,2x(\n7,7b,total,2027-01-03",
        "s4.csv": HEADER + "7,7b,total,86400,5",
    }
    assert "s2: Answers that fit no row: 1" in mark(members, "s1 s2 s3 s4")
    grades = [(row["total"], row["waiting"]) for row in table("build/grades.csv")]
    assert grades == [("1.5", "0"), ("0", "2"), ("0", "2"), ("0", "1")]
    assert marks("s2")["total"]["answer"] == "43200\n[or]\n86400"


@pytest.mark.parametrize(
    ("path", "owner"),
    [
        ("s1_LATE_11_22_my_answers.csv", "s1"),
        ("hw/S10_77_assignsubmission_file/my answers (2).CSV", "s10"),
        ("lastfirst_5_6_a.csv", "Last, First"),
        ("e\u0301e\u0301\\a.csv", "éé"),
        ("./../../s1.csv", "s1"),
        ("s100.csv", "nobody"),
        ("s1/s10.csv", "s1 and s10"),
    ],
)
def test_a_return_belongs_to_a_whole_word_of_its_path(run, write, path, owner):
    Path("all.zip").write_bytes(zipped({path: GOOD, "__MACOSX/._s1.csv": b"\0"}))
    roster = write('student\ns1\ns10\n"Last, First"\néé')
    printed = run(MINE, "--roster", roster, "--check", "all.zip")
    assert [name for name, total in totals().items() if total] == [owner] * (owner in totals())
    assert (f"as it fits {owner}" in printed) == (owner not in totals())
    assert "Refused" not in printed


def test_without_a_roster_a_return_has_its_column_or_its_own_name(run, write):
    good = visible(line.split(",") for line in GOOD.split())
    cover = visible([["Week 1"]])
    for folder in "in/a/data/07_mine", "in/b":
        Path(folder).mkdir(parents=True)
    for name in "a/my_answers.csv", "b/my_answers.csv", "a/data/07_mine/x.csv":
        write(GOOD, f"in/{name}")
    Path("in/c.csv").write_bytes(GOOD.encode("utf-16"))
    Path("in/d.zip").write_bytes(zipped({"my_answers.csv": GOOD}))
    Path("class.xlsx").write_bytes(workbook(cover=cover, e=good, f=good))
    odd = "student,notebook,part,answer,note\n../g\x1b[2J,7,7b,86400,late\n=h,7,7b,=cmd|x!A0,"
    printed = run(MINE, "--check", "in", "--check", "class.xlsx", "--check", write(odd))
    assert totals() == dict.fromkeys("abcdef", 1.5) | {"../g\x1b[2J": 1, "'=h": 0}
    assert len(list(Path("build/feedback").iterdir())) == 8 and "\x1b" not in printed
    assert marks("../g\x1b[2J")[""]["note"] == "late"
    assert marks("'=h")[""]["answer"] == "'=cmd|x!A0"


def test_a_friends_sheet_with_the_same_questions_is_reported(run, mark, write):
    run(MINE, "--roster", write("student\ns2"), "--view", "questions")
    rows = [row | {"answer": "86400"} for row in table(f"build/s2/{sheet.NAME}")]
    assert "s1: the sheet was that of s2" in mark({"s1.csv": as_csv(rows)})
    assert totals() == {"s1": 1, "s2": 0}


def test_an_answer_that_breaks_the_marker_spoils_only_itself(mark, monkeypatch):
    judge = marking.mark
    monkeypatch.setattr(marking, "mark", lambda *a: 1 / 0 if a[2] == "2x" else judge(*a))
    mark({"s1.csv": ",notebook,part,answer\n0,7,7a,2x\n1,7,7b,86400"})  # with pandas's index
    assert [(r["total"], r["waiting"]) for r in table("build/grades.csv")] == [
        ("1", "1"),
        ("0", "0"),
    ]


def test_an_own_notebook_may_have_the_number_of_a_bundled_one(run, write):
    answers = write(HEADER + "3,3b,limit,2/alpha\n03_mine,7b,total,86400")
    printed = run(Path(MINE).rename("03_mine.ipynb"), 3, "--check", answers)
    assert "3 3b limit: right" in printed and "03_mine 7b total: right" in printed


def test_a_notebook_is_read_and_never_run(mark):
    def practice(*cells):
        setup = new_code_cell(f"check = Practice('{MINE}')\nopen('ran', 'w')")
        return nbformat.writes(new_notebook(cells=[setup, *cells]))

    def saved(source, part, **answers):
        noted = {"ml_report": {"kind": "attempt", "part": part, "answers": answers}}
        return new_code_cell(source, outputs=[new_output("display_data", metadata=noted)])

    members = {
        "s1.ipynb": practice(
            saved("check('7a', 's', r'2x')", "7a", s="3x"),  # typed since it last ran
            saved("%time x = 1\ncheck('7b', 'total', day / n)", "7b", total="86400.0"),
        ),
        "s2.ipynb": practice(
            new_code_cell("check('7b', 'total', day / n)"), new_code_cell("check('7a', 's', r'2x)")
        ),
        "s3.ipynb": practice(saved("check.table('7b', table)", "7b", total="86400")),
        "s3 b.ipynb": practice(saved("check('7a', 's', -2)", "7a", s="2x")),
        "s4.ipynb": practice(saved("check('7a', 's', x)", "7a", s="\ud800")),
        "s5.ipynb": practice(
            new_code_cell("check('7a', answer='2x', name='s')"),
            new_code_cell("check(part='7b', name='total', answer=day / n)"),
        ),
    }
    files = {name: text.encode(errors="backslashreplace") for name, text in members.items()}
    mark(files, "s1 s2 s3 s4 s5")
    grades = [(row["total"], row["waiting"]) for row in table("build/grades.csv")]
    assert grades == [("1.5", "0"), ("0", "2"), ("1", "0"), ("0", "0"), ("0.5", "1")]
    assert not Path("ran").exists() and marks("s3")["s"]["answer"] == "'-2"


def test_a_damaged_return_spoils_only_itself(mark):
    dice, whole = random.Random(1), zipped({"a.csv": GOOD * 3})
    members = {"s1.csv": GOOD, "s2.pdf": "%PDF", "s2.ipynb": "[" * 10**5, "s2.xlsx": whole}
    members |= {"s2.csv": '"' + GOOD, "s2 a.ipynb": '{"cells": 1}', "s2 b.csv": ""}
    for n in range(200):
        damaged = bytearray(whole)
        damaged[dice.randrange(len(whole))] = dice.randrange(256)
        members[f"s3 x{n}.zip"] = bytes(damaged)
    printed = mark(members, "s1 s2 s3")
    assert totals()["s1"] == 1.5 and printed.count("s2: Refused") == 6 and "s3: Refused" in printed


def test_limits_are_kept(mark, monkeypatch):
    monkeypatch.setattr(returns, "MAX_FILE_MB", 1)
    members = {
        "s1.csv": GOOD,
        "s2.csv": GOOD + " " * 10**6,
        "s2 a.csv": GOOD + "7,7b,,1\n" * 10_000,
    }
    members |= {"s2 b.zip": zipped({"a.ZIP": zipped({"a.csv": GOOD})})}
    members |= {"s2 c.zip": zipped({"a.csv": GOOD}, zipfile.ZIP_BZIP2)}
    members |= {"s2 d.zip": zipped({f"{n}.csv": GOOD + " " * 600_000 for n in (1, 2)})}
    assert mark(members).count("s2: Refused") == 5 and totals() == {"s1": 1.5, "s2": 0}
    monkeypatch.setattr(returns, "MAX_MEMBERS", 5)
    assert "past the limit of 5 files" in mark(members, status=1)


def test_each_set_of_values_is_solved_once_and_each_answer_judged_once(run, write, monkeypatch):
    solved, judged, judge = [], [], marking.mark
    monkeypatch.setattr(execution, "execute", lambda *a: solved.extend(a[0]) or own.execute(*a))
    monkeypatch.setattr(marking, "mark", lambda *a: judged.append(a[2]) or judge(*a))
    variants = write("variant,n\na,2\nb,4\nc,2\nunused,0", "variants.csv")
    rows = "".join(f"s{n},{'abc'[n % 3]},7,7b,43200\n" for n in range(9))
    stacked = write("student,variant,notebook,part,answer\n" + rows + "s9,z,7,7b,43200")
    printed = run(MINE, "--variants", variants, "--check", stacked)
    assert list(totals().values()) == [1, 0, 1] * 3 + [0] and "the variant 'z'" in printed
    assert len(solved) == judged.count("43200") == 2
