"""What nbval cannot see in the committed notebooks and data."""

import re

import pytest

from helpers import cells
from helpers.bundled import DATA, NOTEBOOKS, sha256
from helpers.show.recorded import answers as collect
from helpers.show.recorded import facts, recorded
from tests.support import PATHS, committed

PARTS = {
    1: "1a 1b 1c 1d 1e further",
    2: "2 1.1 1.2 2.1 2.2 2.3 2.4 2.5 3.1 3.2 further",
    3: "3a 3b 3c 3d further",
    4: "4a 4b 4c 4d 4e 4f further",
    5: "1a 1b 2a 2b 2c further",
    6: "3a 3b further",
}


@pytest.mark.parametrize("number", PATHS)
def test_every_part_is_answered(number):
    assert list(collect(committed(number))) == PARTS[number].split()


@pytest.mark.parametrize("number", PATHS)
def test_it_was_run_once_from_top_to_bottom_and_cleanly(number):
    cells = [cell for cell in committed(number).cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1)), (
        "run make refresh"
    )
    assert "parameters" in cells[0].metadata.tags
    for cell in cells:
        assert "nbval" not in f"{cell.source} {cell.metadata}".lower()
        for output in cell.outputs:
            assert output.output_type != "error" and output.get("name") != "stderr"
            if output.get("data", {}).pop("image/png", None):
                assert output.metadata.get("image/png", {}).get("alt"), "use show.figure"
        local = rf"/(home|Users|root|tmp)/|\b[A-Z]:\\\\|site-packages|{re.escape(str(NOTEBOOKS))}"
        assert not re.search(local, str(cell))


@pytest.mark.parametrize("number", PATHS)
def test_each_part_has_its_question_and_answer_in_tagged_and_folded_cells(number):
    kinds = []
    for part, cell in cells.with_parts(committed(number)):
        if cell.cell_type == "code":
            folded = cell.metadata.get("jupyter", {}).get("source_hidden", False)
            assert folded == bool(cells.tags(cell) & cells.FOLDED), "run make refresh"
        for noted in map(facts, cell.get("outputs", [])):
            if noted.get("kind") in (cells.QUESTION, cells.ANSWER):
                assert noted["part"] == part and noted["kind"] in cells.tags(cell)
                kinds.append((noted["kind"], part))
    asked = [part for kind, part in kinds if kind == cells.QUESTION]
    assert asked == PARTS[number].removesuffix("further").split()


@pytest.mark.parametrize(("number", "part"), [(2, "2"), (3, "3c"), (3, "3d"), (5, "2c")])
def test_where_a_derivation_is_asked_for_the_key_has_one(number, part):
    own = [cell for name, cell in cells.with_parts(committed(number)) if name == part]
    assert "step by step" in next(c.source for c in own if cells.QUESTION in cells.tags(c))
    key = [c.source for c in own if c.cell_type == "markdown" and cells.ANSWER in cells.tags(c)]
    assert "$$" in key[0]


@pytest.mark.parametrize("number", PATHS)
def test_no_answer_is_longer_than_three_sentences(number):
    for noted in recorded(committed(number)):
        if noted["kind"] == "answer":
            assert len(re.split(r"\. (?=[A-Z])", noted["text"])) <= 3, noted["text"]


@pytest.mark.parametrize("number", PATHS)
def test_mathematics_keeps_to_what_github_renders(number):
    for cell in committed(number).cells:
        if cell.cell_type == "markdown":
            assert not re.search(r"\\tag|\\begin\{(align|equation)\*?\}|\\\[|\\\(", cell.source)
            inline = re.sub(r"(?s)\$\$.*?\$\$", "", cell.source).split("$")[1::2]
            assert inline == [tex.strip() for tex in inline]


def test_bundled_files_match_their_checksums():
    listed = dict(line.split()[::-1] for line in (DATA / "SHA256SUMS").read_text().splitlines())
    present = [*DATA.glob("*.csv"), *DATA.glob("*.json"), *DATA.glob("reuters/*")]
    assert {path.relative_to(DATA).as_posix(): sha256(path) for path in present} == listed
