"""The finished documents: the default report, and one for another edition of the problems."""

import json
import re
import shutil

import pypdf
import pytest
import typst
from playwright.sync_api import sync_playwright
from pytest import approx

from helpers.report import document, inputs, pdf
from helpers.show.recorded import answers as collect
from tests.support import PATHS, committed, ml_report

DRIFT = {"rel": 1e-6, "abs": 1e-12}  # how far a value in answers.json may move between machines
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
    return build(folder, *(f"-p{name}={value}" for name, value in settings.items()))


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
    assert "after NO is" in words["1b"]["text"]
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


def assembled(folder):
    return document.assemble(
        {path.stem: inputs.load(folder / path.name) for path in PATHS.values()}
    )


def displayed_equations(folder):
    cells = assembled(folder).cells
    outputs = [output.get("data", {}) for cell in cells for output in cell.get("outputs", [])]
    texts = [cell.source for cell in cells if cell.cell_type == "markdown"]
    return (
        sum(text.count("$$") for text in texts + [o.get("text/markdown", "") for o in outputs]) // 2
    )


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("neither chromium nor google-chrome is on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.mark.parametrize("name", ["default", "edition"])
def test_the_page_in_a_browser(browser, request, name):
    folder, trouble = request.getfixturevalue(name), []
    page = browser.new_page(viewport={"width": 375, "height": 700}, offline=True)
    address = (folder / "report.html").as_uri()
    page.on("request", lambda request: request.url == address or trouble.append(request.url))
    for event in "pageerror", "dialog":
        page.on(event, lambda found: trouble.append(found))
    page.goto(address)
    page.evaluate("MathJax.startup.promise")
    assert trouble == []
    assert page.locator("mjx-container[display]").count() == displayed_equations(folder)
    assert page.locator("[data-mml-node=merror], [data-mml-node=mtext][fill=red]").count() == 0
    assert page.evaluate("[...document.images].every(i => i.alt.length > 20 && i.naturalWidth)")
    assert page.evaluate("[...document.links].every(a => document.getElementById(a.hash.slice(1)))")
    assert page.locator("#summary a").count() == sum(map(len, answers(folder).values()))
    assert page.evaluate("document.documentElement.scrollWidth") == 375

    assert page.locator("main pre:visible").count() > 0
    page.get_by_label("Show the code").uncheck()
    assert page.locator("details pre:visible").count() == 0
    prose = page.inner_text("main")
    assert prose.count(AWKWARD) >= (4 if name == "edition" else 0)
    assert not re.search(r"\$|\\[a-z]", prose.replace(AWKWARD, ""))


def text_of(folder):
    pages = pypdf.PdfReader(folder / "report.pdf").pages
    return re.sub(r"[\s\xad]", "", "".join(page.extract_text() for page in pages))


def test_the_pdf_has_every_part_and_every_displayed_equation(default, tmp_path):
    text, report = text_of(default), assembled(default)
    parts = [part for chapter in answers(default).values() for part in chapter if part != "further"]
    assert re.findall(r"Answer(\d\.\d|\d[a-z]?)\.", text) == parts
    for _, heading, _ in document.headings(report):
        assert text.count(heading.replace(" ", "")) >= 2  # in the contents, and in place
    source = pdf.to_typst(report, tmp_path)
    equations = json.loads(typst.query(source, "math.equation.where(block: true)"))
    assert len(equations) == displayed_equations(default)
    assert all("=" in str(equation) or "<" in str(equation) for equation in equations)
    assert text.count("∑") >= sum(str(equation).count("∑") for equation in equations) > 50


def test_a_users_text_stays_text_in_the_pdf(edition):
    assert text_of(edition).count(AWKWARD.replace(" ", "")) >= 4
