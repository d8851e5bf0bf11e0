"""The report as one HTML file that needs no network."""

from importlib.resources import files
from pathlib import Path

from nbconvert import HTMLExporter
from nbformat import NotebookNode
from pygments.formatters import HtmlFormatter

from helpers.report.document import headings

_TEMPLATES = Path(__file__).parent / "templates"
_MATHJAX = "static/mathjax/es5/tex-svg-full.js"


def export(report: NotebookNode) -> bytes:
    """Render the assembled report."""
    exporter = HTMLExporter(
        template_name="basic",
        template_file=str(_TEMPLATES / "report.html.j2"),
        exclude_anchor_links=True,
    )
    resources = {
        "contents": list(headings(report)),
        "css": HtmlFormatter().get_style_defs(".highlight")
        + (_TEMPLATES / "report.css").read_text("utf-8"),
        "mathjax": files("mathjax").joinpath(_MATHJAX).read_text("utf-8"),
    }
    page, _ = exporter.from_notebook_node(report, resources)
    return page.encode()
