"""The question sheet as a form, in a browser."""

# ruff: noqa: F811, as fixtures are imported

import csv
import io
import random
import re

import pytest
from playwright.sync_api import expect

from helpers.classroom import answer_form, sheet
from helpers.report import pdf
from tests.browser import browser, opened, visit  # noqa: F401
from tests.classroom.pages import field, posed, type_in, written
from tests.report.notebooks import pages

INSTRUCTIONS = "Due on Friday.\n<script>alert(1)</script> costs $5, *not* $6"
ERROR, WORDS = "3/3a/error", "3/3b/relation"
HEADER = "notebook,part,name,answer\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    problems = [posed(3, "s01"), posed(4, "s01")]
    return written(tmp_path_factory.mktemp("form"), "questions", problems, INSTRUCTIONS)


@pytest.fixture(scope="module")
def shared(browser, folder):
    with opened(browser, folder, 390, color_scheme="dark", has_touch=True) as page:
        yield page


@pytest.fixture
def page(shared):
    shared.evaluate("fields.filter((field) => field.value).forEach((field) => fill(field, ''))")
    return shared


def saved(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save my answers").click()
    assert download.value.suggested_filename == "my_answers.csv"
    return download.value.path().read_bytes()


def load(page, content):
    page.evaluate("say('loading', '')")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Load").click()
    chooser.value.set_files({"name": "a.csv", "mimeType": "text/csv", "buffer": content})
    expect(page.locator("#loading")).not_to_be_empty()
    return page.inner_text("#loading")


def values(page):
    return page.locator("textarea").evaluate_all("all => all.map((field) => field.value)")


def test_each_row_has_a_labelled_field_and_the_page_has_no_marker(page, folder):
    rows = [
        f"{number}/{part}/{ask.name}"
        for number in (3, 4)
        for part, asks in posed(number).asks.items()
        for ask in asks
    ]
    boxes = page.get_by_role("textbox", name=re.compile(r"\w"))
    assert boxes.evaluate_all("all => all.map((field) => field.name)") == rows
    assert page.locator(".grid").first.locator("tr:has(textarea)").count() == 5
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert page.locator("blockquote p").all_inner_texts() == INSTRUCTIONS.split("\n")
    links = page.locator('main a[href^="data/"]').all_inner_texts()
    assert links == list(posed(4).data) != []
    assert "pyodide" not in (folder / "report.html").read_text("utf-8").lower()


def test_on_paper_a_table_is_a_grid_and_instructions_stay_text():
    report = answer_form.assemble([posed(4)], "questions", "Homework", INSTRUCTIONS)
    text = re.sub(r"\s", "", "".join(pages(pdf.export(report))))
    assert re.sub(r"\s", "", INSTRUCTIONS) in text
    assert "trainMSEtestMSE" in text and "k2w1" not in text


def test_a_box_grows_and_the_contents_count_it(page):
    before = field(page, WORDS).bounding_box()["height"]
    field(page, WORDS).click()
    page.keyboard.type("a\n" * 6)
    page.keyboard.insert_text("and a long line " * 6)
    assert field(page, WORDS).bounding_box()["height"] > 2 * before
    assert field(page, WORDS).evaluate("box => box.scrollHeight <= box.clientHeight")
    expect(page.locator("nav a", has_text="3(b)").locator("small")).to_have_text(re.compile("^1/"))


def test_any_text_is_saved_as_python_would_and_loads_back(page):
    draw = random.Random(0)
    pieces = [*"'\",;=+-@\n\t \\λ", "1/3", "<img src=x onerror=alert(1)>", "x"]
    texts = ["".join(draw.choices(pieces, k=draw.randint(0, 3))) + "1" for _ in values(page)]
    page.evaluate("texts => fields.forEach((field, n) => fill(field, texts[n]))", texts)
    content = saved(page)
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))
    assert [sheet.as_typed(row["answer"]) for row in rows] == texts
    assert not any(row["answer"].lstrip().startswith(tuple("=+-@")) for row in rows)
    assert {(row["variant"], row["notebook"], row["questions"]) for row in rows} == {
        ("s01", str(number), posed(number).fingerprint) for number in (3, 4)
    }
    by_python = sheet.write([list(rows[0]), *([*map(sheet.as_typed, r.values())] for r in rows)])
    for file in content, by_python:
        page.evaluate("fields.forEach((field) => fill(field, ''))")
        load(page, file)
        assert values(page) == texts


def test_loading_keeps_other_answers_and_can_be_undone(page):
    type_in(page, ERROR, "mine")
    type_in(page, WORDS, "kept")
    text = "Week 1\r\nAnswer;Part;Notebook;Name\r\n0,5;3a;3;error\r\n;3b;3;relation\r\nx;1a;1;rows"
    assert "1/1a/rows" in load(page, text.encode())
    assert [text for text in values(page) if text] == ["0,5", "kept"]
    page.get_by_role("button", name="Undo").click()
    expect(field(page, ERROR)).to_have_value("mine")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"questions,{HEADER}q0,3,3a,error,x".encode(), "other questions"),
        (f"{HEADER}3,3a,error,x\n3,3a,error,y".encode(), "twice"),
        (f"{HEADER}3,3a,error,max(a,b)".encode(), "more cells"),
        (f'{HEADER}3,3a,error,"x\n3,3b,limit,y'.encode(), "quotation mark"),
        (f"{HEADER}3,3a,error,x²".encode("cp1252"), "UTF-8"),
        (b"date,close\n1,2", "columns"),
    ],
)
def test_a_sheet_in_doubt_is_refused_whole(page, content, cause):
    assert cause in load(page, content)
    assert not any(values(page))


def test_answers_outlast_a_visit_to_another_sheet_which_does_not_see_them(page, folder, tmp_path):
    type_in(page, WORDS, "\nkept")
    problems = [posed(3, "s01", momentum=0.5), posed(4, "s01")]
    visit(page, written(tmp_path, "questions", problems, INSTRUCTIONS))
    assert not any(values(page))
    type_in(page, WORDS, "another")
    visit(page, folder)
    expect(field(page, WORDS)).to_have_value("\nkept")
    expect(page.locator("#keeping")).to_be_empty()


def test_a_browser_that_keeps_nothing_is_named_and_saving_still_works(browser, tmp_path):
    refusing = "Object.defineProperty(window, 'localStorage', { get() { throw new Error() } })"
    with opened(browser, written(tmp_path, "questions", [posed(3)]), 1280, "", refusing) as page:
        expect(page.get_by_text("cannot keep your answers")).to_be_in_viewport()
        type_in(page, ERROR, "=1/3")
        assert b'"3","3a","error","\'=1/3"' in saved(page)


def test_a_tap_beside_the_contents_only_closes_them(page):
    link = page.locator('main a[href^="data/"]').first
    link.evaluate("link => (link.style.display = 'block')")
    link.evaluate("link => link.scrollIntoView({ block: 'center' })")
    box, address = link.bounding_box(), page.url
    page.evaluate("addEventListener('click', (e) => (window.tapped = e.target.tagName), true)")
    page.get_by_role("button", name="Contents").tap()
    assert box["x"] + 2 < page.locator("nav").bounding_box()["x"]
    page.touchscreen.tap(box["x"] + 2, box["y"] + 8)
    expect(page.locator("nav")).to_be_hidden()
    assert page.url == address and page.evaluate("window.tapped") != "A"
