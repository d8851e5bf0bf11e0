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
    killed = output.writing(tmp_path / "build")
    killed.__enter__().add("", {"answers": b"secret"})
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
