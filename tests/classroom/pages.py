"""Forms cut from the committed notebooks, so that none has to be run."""

from dataclasses import replace

from helpers.classroom import answer_form
from helpers.classroom.posed import Posed
from helpers.report import html, inputs


def posed(number, variant="", **parameters):
    (problem,) = inputs.named([str(number)])
    notebook = inputs.load(problem.path)
    notebook.metadata.ml_report["parameters"] = problem.defaults | parameters
    return Posed(replace(problem, variant=variant), notebook)


def written(folder, view, problems, instructions=""):
    report = answer_form.assemble(problems, view, "Homework", instructions)
    (folder / "report.html").write_bytes(html.export(report))
    return folder


def field(page, name):
    return page.locator(f'[name="{name}"]')


def reply(page, name):
    return page.locator(f'.box:has([name="{name}"]) + output')


def type_in(page, name, text):
    """Click a field, replace its text from the keyboard, and move on."""
    field(page, name).click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(text)
    page.keyboard.press("Tab")
