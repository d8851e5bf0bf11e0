"""The report as one HTML file that needs no network."""

from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, Template

from helpers.report.document import Report


@cache
def _template() -> Template:
    mathjax = files("mathjax").joinpath("static/mathjax/es5/tex-svg-full.js").read_text("utf-8")
    environment = Environment(loader=PackageLoader("helpers.report"), autoescape=True)
    return environment.get_template("report.html.j2", globals={"mathjax": mathjax})


def export(report: Report) -> bytes:
    """Render the assembled report."""
    return _template().render(report._asdict()).encode()
