"""The finished documents: the default report, and the key to another edition of the problems."""

# ruff: noqa: F811, as a fixture is imported

import json
import re
from functools import cache
from itertools import groupby

import numpy as np
import pypdf
import pytest
from playwright.sync_api import expect
from pytest import approx

from helpers.classroom import answer_form
from helpers.classroom.posed import Posed
from helpers.report import document, html, inputs, pdf, views
from helpers.show.recorded import answers as collect
from tests.browser import browser, opened  # noqa: F401
from tests.report.notebooks import pages
from tests.support import PATHS, committed, ml_report

DRIFT = {"rel": 1e-6, "abs": 1e-12}  # how far a value in answers.json may move between machines
BAD_TEX = "[data-mml-node=merror], [data-mml-node=mtext][fill=red]"
AWKWARD = r"""<script>alert("$x$")</script> *a* | it's \(b\) _c_ `d` #e @f [g](h) &amp; --"""


def build(folder, *arguments):
    run = ml_report(*arguments, "--pdf", "--out", ".", cwd=folder)
    assert (run.returncode, run.stderr) == (0, "")
    return folder


@pytest.fixture(scope="module")
def default(tmp_path_factory):
    return build(tmp_path_factory.mktemp("default"))


@pytest.fixture(scope="module")
def edition(tmp_path_factory):
    folder = tmp_path_factory.mktemp("edition")
    rows = [f"{AWKWARD if n % 4 else 'plain'}\tu{n % 4}\tv{n % 3}\n" for n in range(100)]
    (folder / "my table.tsv").write_text("kind\tfirst\tsecond\n" + "".join(rows))
    settings = {
        "letter": "b",
        "word": "no",
        "sentence": AWKWARD,
        "table": "my table.tsv",
        "label": "kind",
        "seed": 7,
    }
    settings |= {"curvature": 2, "learning_rate": "1/4", "momentum": 0.5, "keep_probability": 0.8}
    settings |= {
        "prices": "nasdaq",
        "train_year": 2007,
        "test_year": 2008,
        "max_order": 20,
        "transform": "level",
    }
    settings |= {
        "vocabulary_size": 100_000,
        "context_length": 5,
        "embedding_size": 300,
        "hidden_size": 4000,
    }
    return build(folder, "--view=key", *(f"-p{name}={value}" for name, value in settings.items()))


def answers(folder):
    return json.loads((folder / "answers.json").read_text("utf-8"), parse_constant=pytest.fail)


def leaves(value, path=""):
    if not isinstance(value, dict | list):
        return {path: value}
    items = value.items() if isinstance(value, dict) else enumerate(value)
    return {
        place: leaf for key, item in items for place, leaf in leaves(item, f"{path}/{key}").items()
    }


def test_answers_have_not_drifted_from_the_committed_ones(default):
    recorded = {path.stem: collect(committed(number)) for number, path in PATHS.items()}
    expected = {
        place: approx(leaf, **DRIFT) if isinstance(leaf, float) else leaf
        for place, leaf in leaves(recorded).items()
    }
    assert leaves(answers(default)) == expected


def test_the_answers_follow_the_parameters(edition):
    words, maxent, descent, market, dropout, network = list(answers(edition).values())[:6]
    assert {row["token"][0] for row in words["1a"]["values"]["table"]} == {"B"}
    assert "follows NO is" in words["1b"]["text"]
    assert maxent["2.5"]["values"]["table"][0]["right"] == 34
    assert descent["3d"]["values"]["rate"] == approx(0.5**0.5)
    assert market["4a"]["values"] == {"peak": 2859.12, "peak_day": "31 October 2007"}
    assert market["4d"]["values"]["first_day"][19]["first price predicted"] == 21
    assert not re.search("dot-com|opening prices", str(market))
    assert r"\frac{4}{25}" in dropout["2a"]["values"]["formulas"][1]
    assert network["3a"]["values"]["total"] == 30_000_000 + 6_004_000 + 400_100_000


def test_the_course_counts_through_the_command(course, tmp_path):
    sentence = "mixture_sentence=The stock market fell a hundred points on Friday."
    run = ml_report(
        1, "-p", "corpus=.", "-p", "letter=b", "-p", sentence, "--out", tmp_path, cwd=course
    )
    assert run.returncode == 0
    assert answers(tmp_path)["01_language_model"]["1e"]["values"]["weight"] == approx(
        0.161543, abs=5e-7
    )


@cache
def executed(folder):
    return {path.stem: inputs.load(folder / path.name) for path in PATHS.values()}


@pytest.fixture(scope="module")
def sheets(default, tmp_path_factory):
    """A folder for each of the short views, cut from the notebooks of the default build."""
    folders = {view: tmp_path_factory.mktemp(view) for view in ("questions", "key")}
    notebooks = executed(default)
    keys = {name: views.cut(notebook, "key") for name, notebook in notebooks.items()}
    posed = [Posed(problem, notebooks[problem.path.stem]) for problem in inputs.named([])]
    reports = (
        answer_form.assemble(posed, "questions", "Questions", ""),
        document.assemble(keys, "key"),
    )
    for folder, report in zip(folders.values(), reports, strict=True):
        (folder / "report.html").write_bytes(html.export(report))
        (folder / "report.pdf").write_bytes(pdf.export(report))
    return folders


def text_of(folder):
    return re.sub(r"[\s\xad]", "", "".join(pages((folder / "report.pdf").read_bytes())))


def test_the_pdfs_have_every_part_and_every_mark(default, sheets):
    parts = [part for chapter in answers(default).values() for part in chapter if part != "further"]
    for folder in default, sheets["key"]:
        text, page = text_of(folder), (folder / "report.html").read_text("utf-8")
        found = re.findall(r"(Question)\.|Answer(\d\.\d|\d[a-z]?)\.", text)
        assert [part for part, _ in groupby(part for _, part in found) if part] == parts
        assert not re.search(r"\\[a-z]", text.replace("\\n", ""))
        marks = page.count('class="verified"')
        assert len(re.findall("✓(?!Checked|marks)", text)) == marks > 10
    assert len(pypdf.PdfReader(default / "report.pdf").pages) <= 7 * len(PATHS)


def test_a_users_text_stays_text_in_the_pdf(edition):
    assert text_of(edition).count(AWKWARD.replace(" ", "")) >= 3  # a sentence, a class, a setting


def test_a_question_sheet_holds_no_answer(default, sheets):
    cuts = [views.cut(notebook, "questions") for notebook in executed(default).values()]
    everything = json.dumps(cuts, ensure_ascii=False)
    everything += (sheets["questions"] / "report.html").read_text("utf-8").partition("<script>")[0]
    for answer in (answer for chapter in answers(default).values() for answer in chapter.values()):
        assert answer["text"][:60] not in everything
        assert not any(formula in everything for formula in answer["values"].get("formulas", []))
    assert not re.search('"kind": "answer"|"exempt"|Answer \\d|Further|<pre', everything)
    assert everything.count("<strong>Question.") == everything.count('class="fields"') > 30


def test_the_key_to_a_two_part_problem_is_short(default):
    name, network = list(executed(default).items())[5]
    assert len(pages(pdf.export(document.assemble({name: views.cut(network, "key")}, "key")))) <= 2


@pytest.fixture(scope="module")
def whole_page(browser, default):
    with opened(browser, default, 1280, permissions=["clipboard-read"]) as page:
        yield page


@pytest.fixture
def desktop(whole_page):
    whole_page.emulate_media(media="screen")
    whole_page.set_viewport_size({"width": 1280, "height": 700})
    return whole_page


def top(page, anchor):
    return page.locator(f'[id="{anchor}"]').bounding_box()["y"]


@pytest.mark.parametrize("name", ["edition", "questions"])
def test_the_short_views_on_a_phone(browser, edition, sheets, name):
    with opened(browser, sheets.get(name, edition), 375, color_scheme="dark") as page:
        assert page.locator("mjx-container").count() == page.locator(".math").count() > 100
        assert not page.locator(BAD_TEX).count()
        assert page.evaluate("[...document.images].every(i => i.alt.length > 20 && i.naturalWidth)")
        assert page.evaluate("document.documentElement.scrollWidth") == 375
        assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(22, 25, 29)"

        clipped = "boxes => boxes.map(box => box.scrollWidth > box.clientWidth + 2)"
        cued = "boxes => boxes.map(box => getComputedStyle(box, '::before').content != 'none')"
        boxes = page.locator("table, .display, pre")
        assert boxes.evaluate_all(clipped) == boxes.evaluate_all(cued)
        assert any(boxes.evaluate_all(clipped)) or name == "questions"

        page.evaluate("scrollTo(0, 5000)")
        page.get_by_role("button", name="Contents").click()
        page.locator("nav a", has_text="4(e)").click()
        expect(page.locator("nav")).to_be_hidden()
        assert 0 <= top(page, "04-nasdaq-autoregression-4e") < 50

        page.add_style_tag(content="pre, .tex { display: none !important }")
        prose = page.inner_text("main")
        assert prose.count(AWKWARD) >= (3 if name == "edition" else 0)
        assert not re.search(r"\$|\\[a-z]", prose.replace(AWKWARD, ""))


def test_every_part_has_one_anchor_that_the_summary_links_to(desktop, default):
    expected = [
        f"#{name.replace('_', '-')}-{part}"
        for name, chapter in answers(default).items()
        for part in chapter
    ]
    assert desktop.locator(".part a").evaluate_all("links => links.map(a => a.hash)") == expected
    targets = "[...document.links].map(a => document.querySelectorAll(`[id='${decodeURI(a.hash.slice(1))}']`).length)"  # noqa: E501
    assert set(desktop.evaluate(targets)) == {1}


def test_a_shared_link_opens_on_its_part_and_a_reload_keeps_code_and_place(
    browser, default, tmp_path
):
    name, anchor = "03_gradient_descent", "03-gradient-descent-3d"  # as in the whole report
    alone = document.assemble({name: executed(default)[name]})
    (tmp_path / "report.html").write_bytes(html.export(alone))
    with opened(browser, tmp_path, 1280, f"#{anchor}") as page:
        assert 0 <= top(page, anchor) < 50
        expect(page.locator("nav [aria-current]")).to_contain_text("3(d)")
        assert (
            page.locator(".taught:visible").count() > page.locator(".folded:visible").count() == 0
        )
        page.evaluate("scrollBy(0, 40)")
        before = top(page, anchor)
        page.locator("#code").select_option("none")
        page.reload()
        page.evaluate("MathJax.startup.promise")
        assert page.locator("main .highlight:visible").count() == 0
        assert top(page, anchor) == approx(before, abs=2)


def test_the_first_tab_stop_skips_the_contents(browser, sheets):
    with opened(browser, sheets["questions"], 1280) as page:
        page.keyboard.press("Tab")
        expect(page.get_by_text("Skip to the text")).to_be_in_viewport()
        page.keyboard.press("Enter")
        expect(page.locator("main")).to_be_focused()


def test_copying_keeps_the_formulas(desktop, default):
    def copied(element):
        element.select_text()
        desktop.keyboard.press("ControlOrMeta+c")
        return desktop.evaluate("navigator.clipboard.readText()").strip()

    answer = answers(default)["03_gradient_descent"]["3c"]
    expected = f"Answer 3c. {answer['text']} $${answer['values']['formulas'][0]}$$"
    assert copied(desktop.locator(".answer", has_text="Answer 3c.")).split() == expected.split()
    cells = committed(3).cells
    lines = [line for c in cells if c.cell_type == "markdown" for line in c.source.split("\n\n")]
    line = next(line for line in lines if re.fullmatch(r"\w[\w ,]{20}[^*`\n]*\$[^*`\n]*", line))
    assert copied(desktop.locator("main > p", has_text=line[:20]).first) == line


@pytest.mark.parametrize("how", ["drag", "three clicks"])
def test_a_mouse_selects_and_copies_a_formula(desktop, default, how):
    formula = desktop.locator(".answer", has_text="Answer 3c.").locator(".display").first
    formula.scroll_into_view_if_needed()
    desktop.mouse.click(5, 5)
    box = formula.locator("svg").bounding_box()
    x, y = box["x"] + 3, box["y"] + box["height"] / 2
    if how == "drag":
        desktop.mouse.move(x, y)
        desktop.mouse.down()
        desktop.mouse.move(x + box["width"] - 6, y, steps=3)
        desktop.mouse.up()
    else:
        desktop.mouse.click(x, y, click_count=3)
    expect(formula).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")
    desktop.keyboard.press("ControlOrMeta+c")
    tex = answers(default)["03_gradient_descent"]["3c"]["values"]["formulas"][0]
    assert desktop.evaluate("navigator.clipboard.readText()").strip() == f"$${tex}$$"


def test_the_code_menu_stays_in_view_and_back_finds_its_part(desktop):
    for part in "#03-gradient-descent-3a", "#04-nasdaq-autoregression-4e":
        desktop.locator(f'nav a[href="{part}"]').click()
        desktop.mouse.move(800, 300)
        expect(desktop.locator("nav [aria-current]")).to_have_attribute("href", part)
        expect(desktop.locator("#code")).to_be_in_viewport()
    desktop.locator("#code").select_option("none")
    desktop.go_back()
    expect(desktop.locator('[id="03-gradient-descent-3a"]')).to_be_in_viewport()
    desktop.locator("#code").select_option("taught")


def test_on_paper_each_heading_is_boxed_with_what_follows_it(desktop):
    boxed = """() => {
        const blocks = () => [...document.querySelector("main").children];
        const before = blocks();
        dispatchEvent(new Event("beforeprint"));
        const next = all("h2").map((h) => h.matches(".together > :first-child:not(:last-child)"));
        dispatchEvent(new Event("afterprint"));
        return [next.every(Boolean), blocks().every((block, n) => block === before[n])];
    }"""
    assert desktop.evaluate(boxed) == [True, True]


def test_the_sliders_show_the_models_numbers(desktop):
    eta, beta = desktop.locator(".sliders input").all()
    status = desktop.locator(".sliders [role=status]")
    expect(status).to_contain_text(re.compile(r"(0\.33|1/3).*converges|converges.*(0\.33|1/3)"))

    titles = desktop.locator(".sliders g > text").all_text_contents()[-2:]
    assert all(titles) and titles[0] != titles[1]

    def slide(slider, stop, label):
        slider.fill(str(stop))
        expect(slider).to_have_attribute("aria-valuetext", label)

    slide(eta, 31, "η = 3")
    slide(beta, 37, "β = 0.8")  # which converges, while descent without momentum doubles each step
    expect(status).to_contain_text(re.compile(r"0\.89.*converges|converges.*0\.89"))
    errors = [1, 1 - 3]
    points = desktop.locator(".sliders svg svg polyline").first.get_attribute("points")
    heights = np.array(points.split(","), float)[1::2]
    while len(errors) < len(heights):
        errors.append((1 - 3 + 0.8) * errors[-1] - 0.8 * errors[-2])
    assert np.corrcoef(heights, errors)[0, 1] == approx(-1, abs=1e-4)
    assert np.ptp(heights) > 100
    slide(beta, 20, "β = 0")
    expect(status).to_contain_text("diverges")


def test_a_wide_table_shows_that_it_scrolls(desktop):
    confusion = desktop.locator("table", has_text="true class")
    expect(confusion).not_to_have_class("wide")
    desktop.set_viewport_size({"width": 375, "height": 700})
    expect(confusion).to_have_class("wide")
    assert desktop.evaluate("document.documentElement.scrollWidth") == 375
    assert not desktop.locator(BAD_TEX).count()


def test_printing_clips_nothing(desktop):
    desktop.locator("#code").select_option("all")
    desktop.emulate_media(media="print")
    desktop.set_viewport_size({"width": 680, "height": 1000})  # A4 with margins of 15 mm
    boxes = desktop.locator("pre, table, .display, img")
    outside = """boxes => boxes.filter(box => box.scrollWidth > box.clientWidth + 2
        || box.getBoundingClientRect().right > innerWidth).map(box => box.textContent)"""
    assert desktop.locator(".folded:visible").count() > 50
    assert boxes.evaluate_all(outside) == []
