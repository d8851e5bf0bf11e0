"""Opening a page from file:// in Chromium, with no network."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("google-chrome")


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("neither chromium nor google-chrome is on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


def visit(page, folder, anchor=""):
    page.goto((folder / "report.html").as_uri() + anchor)
    page.evaluate("MathJax.startup.promise")


@contextmanager
def opened(browser, folder, width, anchor="", before="", **options):
    """The folder's page, which may ask for nothing but pages and raise no error or dialog.

    The script `before` runs ahead of the page's own.
    """
    page = browser.new_page(viewport={"width": width, "height": 700}, offline=True, **options)
    trouble = []

    def note(request):
        if not (request.is_navigation_request() or request.url.startswith(("data:", "blob:"))):
            trouble.append(request.url)

    page.on("request", note)
    for event in "pageerror", "dialog":
        page.on(event, lambda found: trouble.append(found))
    page.add_init_script(before or ";")
    visit(page, folder, anchor)
    yield page
    page.close()
    assert trouble == []
