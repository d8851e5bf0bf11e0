"""The output folder changes all at once or not at all, and only our own files in it do."""

import hashlib
from itertools import count
from pathlib import Path

import pytest

from helpers.errors import InputError
from helpers.report import output


def put(folder, **variants):
    with output.writing(folder) as out:
        for variant, files in variants.items():
            out.add(variant.strip("_"), files)


def test_only_its_own_unchanged_files_are_replaced_or_removed(tmp_path, write):
    write("mine", "notes.txt")
    put(tmp_path, _={"report.html": b"1", "report.pdf": b"1", "a.ipynb": b"1", "data/x": b"1"})
    write("edited", "a.ipynb")
    with pytest.raises(InputError, match="edited since"):
        put(tmp_path, _={"a.ipynb": b"2"})
    put(tmp_path, _={"report.html": b"2"})
    left = {path.name: path.read_text() for path in tmp_path.glob("[!.]*")}
    assert left == {"notes.txt": "mine", "a.ipynb": "edited", "report.html": "2"}


def test_the_last_runs_variants_go_but_a_separate_run_stays(tmp_path, contents):
    put(tmp_path / "build/key", _={"page": b"1"})
    put(tmp_path / "build", a={"page": b"1"}, b={"page": b"1"})
    put(tmp_path / "build/b", _={"page": b"2"})
    put(tmp_path / "build", _={"page": b"3"})
    pages = {name: text for name, text in contents().items() if name.endswith("page")}
    assert pages == {"key/page": b"1", "b/page": b"2", "page": b"3"}


def test_whichever_file_is_stuck_nothing_changes(tmp_path, contents, monkeypatch):
    put(tmp_path / "build", a={"page": b"1", "data/x": b"1"}, b={"page": b"1"})
    before, replace = contents(), Path.replace
    for stuck in count():
        moves = count()

        def move(source, target, moves=moves, stuck=stuck):
            if next(moves) == stuck:
                raise PermissionError(13, "In use", str(source))
            return replace(source, target)

        monkeypatch.setattr(Path, "replace", move)
        try:
            put(tmp_path / "build", a={"page": b"2"}, c={"page": b"2"})
            break
        except InputError as error:
            assert "In use" in str(error) and contents() == before
            assert not (tmp_path / "build/c").exists()
    assert stuck > 6 and contents()["a/page"] == b"2"


def test_what_a_killed_run_left_is_cleared(tmp_path, contents):
    (stage := tmp_path / "build" / f"{output.MARKS_LEDGER}-x1" / "new").mkdir(parents=True)
    (stage / "answers").write_text("secret")
    put(tmp_path / "build", _={"page": b"1"})
    assert set(contents()) == {output.LEDGER, "page"}


def test_a_ledger_cannot_reach_outside_its_folder(tmp_path, write):
    (tmp_path / "build").mkdir()
    outside, digest = write("mine", "notes.txt"), hashlib.sha256(b"mine").hexdigest()
    write(f"{digest}  ../notes.txt\n{digest}  {outside}\n", f"build/{output.LEDGER}")
    put(tmp_path / "build", _={"page": b"1"})
    assert outside.exists()


def test_a_folder_of_the_first_release_is_replaced(run, write, contents):
    Path("build").mkdir()
    names = "report.html", "report.pdf", "answers.json", "03_gradient_descent.ipynb"
    ledger = ""
    for name in names:
        write(f"old {name}", f"build/{name}")
        ledger += f"{hashlib.sha256(f'old {name}'.encode()).hexdigest()}  {name}\n"
    write(ledger, "build/.ml-report.sha256")
    run("07_mine.ipynb")
    assert set(contents()) == {".ml-report.sha256", "report.html", "answers.json", "07_mine.ipynb"}
    assert not any(text.startswith(b"old") for text in contents().values())


def test_a_second_run_is_told_that_the_folder_is_busy(tmp_path, contents):
    with output.writing(tmp_path / "build") as first:
        first.add("", {"page": b"1"})
        with pytest.raises(InputError, match="another ml-report is writing"):
            put(tmp_path / "build", _={"page": b"2"})
    assert contents()["page"] == b"1"


def test_files_wait_in_a_folder_with_ordinary_rights(tmp_path):
    with output.writing(tmp_path / "build") as out:
        out.add("", {"page": b"1"})
        assert out.stage.stat().st_mode == (tmp_path / "build").stat().st_mode


def test_a_missing_drive_is_one_line(tmp_path, monkeypatch):
    def mkdir(folder):
        raise FileNotFoundError(2, "No such drive")

    monkeypatch.setattr(Path, "is_dir", lambda _: False)  # not even the root is there
    monkeypatch.setattr(Path, "mkdir", mkdir)
    with pytest.raises(InputError, match="cannot write in .*: No such drive"):
        put(tmp_path / "build")


def mark(folder, score=""):
    with output.writing(folder, output.MARKS_LEDGER) as out:
        marks = f"answer,score\n2x,{score}\n".encode()
        out.add("", {"marks.csv": marks, "grades.csv": b"1", "feedback/s01.txt": b"2x"})


def test_no_marks_are_left_in_a_hand_out(run, contents):
    run("07_mine.ipynb", "--view", "questions")
    clean = contents()
    mark(Path("build"))
    run("07_mine.ipynb", "--view", "questions")
    assert contents() == clean and not Path("build/feedback").exists()


@pytest.mark.parametrize("edited", ["marks.csv", "feedback/s01.txt", "marks-before-1.csv", None])
def test_a_persons_marks_are_neither_handed_out_nor_lost(refusal, write, contents, edited):
    mark(Path("build"), score="" if edited else "1")
    if edited:
        write("mine", f"build/{edited}")
    before = contents()
    assert "would be handed out" in refusal("07_mine.ipynb", "--view", "questions")
    assert contents() == before


def test_an_edited_file_is_replaced_once_it_is_adopted(tmp_path, write):
    put(tmp_path, _={"page": b"1"})
    with output.writing(tmp_path) as out:
        out.adopted.add(write("edited", "page"))
        out.add("", {"page": b"2"})
    assert (tmp_path / "page").read_bytes() == b"2"
