"""Cutting views, choosing parts and renumbering them."""

import re
from copy import deepcopy

import pytest

from helpers.errors import InputError
from helpers.report import document, html, views
from tests.report.notebooks import code, notebook, part, prose


def problem(**choices):
    return notebook(
        prose("# A problem\n\n*A course, sheet 1.*"),
        prose("An introduction."),
        code("hidden = 1", "setup"),
        *part("1a", "1(a) First"),
        prose("## An aid", "serves:1b"),
        prose("Aid to 1(b), and $1(b)$ is a product."),
        *part("1b", "1(b) Second"),
        *part("further", "Further: more"),
        prose("## What to take away"),
        **choices,
    )


def shown(cut):
    """The first line of each cell's source and of each output."""
    texts = [
        text
        for cell in cut.cells
        for text in [cell.source, *(o.data["text/markdown"] for o in cell.get("outputs", []))]
    ]
    return [text.splitlines()[0] for text in texts if text]


def test_the_full_view_is_the_notebook():
    whole = problem()
    assert views.cut(whole, "full") == whole


def test_a_key_has_questions_and_answers_only_and_leaves_its_source_alone():
    whole = problem(parts=["1b", "further"], label="4.3")
    before = deepcopy(whole)
    assert shown(views.cut(whole, "key")) == [
        "# A problem",
        "## 4.3(b) Second",
        "**Question.** Asked in 1b.",
        "> **Answer 4.3(b).** Found in 1b.",
    ]
    assert whole == before


def test_chosen_parts_bring_the_sections_that_serve_them():
    def headings(*parts):
        return [s[3:] for s in shown(views.cut(problem(parts=parts), "full")) if s[:2] == "##"]

    assert headings("1a", "further") == ["1(a) First", "Further: more"]
    assert headings("1b") == ["An aid", "1(b) Second"]


def test_a_label_renumbers_what_is_read_and_not_the_anchors():
    page = html.export(
        document.assemble({"01_one": views.cut(problem(label="4.3"), "full")})
    ).decode()
    assert page.count("4.3(a) First") == 3  # in the contents, in the summary and in place
    assert "1(a)" not in page.partition("<script>")[0]
    assert '<h2 id="01-one-1a">' in page
    assert 'Aid to 4.3(b), and <span class="math">$1(b)$' in page


@pytest.mark.parametrize(
    ("headings", "expected"),
    [
        ({"1b": "1(b) One", "2a": "2(a) Two"}, ["5.1(b) One", "5.2(a) Two"]),
        ({"2.1": "CS1 2.1: loss", "2.3": "CS1 2.3: α"}, ["5.1 Loss", "5.3 α"]),
        ({"2": "CSE 250A 2: slope", "1.1": "CS1 1.1: cost"}, ["5.2 Slope", "5.1.1 Cost"]),
    ],
)
def test_a_label_replaces_a_shared_number_and_precedes_others(headings, expected):
    cells = [cell for name, heading in headings.items() for cell in part(name, heading)]
    assert (
        re.findall("## (.*)", "\n".join(shown(views.cut(notebook(*cells, label="5"), "key"))))
        == expected
    )


def test_text_under_a_heading_stays_off_a_sheet():
    cut = views.cut(notebook(*part("1a", "1(a) First\n\nThe secret.")), "key")
    assert "secret" not in str(cut)


@pytest.mark.parametrize("view", ["questions", "key"])
def test_a_notebook_without_tags_has_no_sheet(view):
    with pytest.raises(InputError, match="tagged 'question'"):
        views.cut(notebook(prose("# Mine"), code("x = 1")), view)
