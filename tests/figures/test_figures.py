import matplotlib
import numpy as np
import pytest
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from helpers.descent import figures, model
from helpers.figures.fingerprint import fingerprint
from helpers.figures.style import png

DRAWINGS = {
    "line": lambda axes, y: axes.plot(y),
    "bars": lambda axes, y: axes.bar(range(len(y)), y),
    "intervals": lambda axes, y: axes.vlines(range(len(y)), 0, y),
    "points": lambda axes, y: axes.scatter(y, y),
    "image": lambda axes, y: axes.imshow([y]),
    "percent scale": lambda axes, y: axes.yaxis.set_major_formatter(PercentFormatter(y[7])),
    "label": lambda axes, y: axes.set_xlabel(f"{y[7]:.4f}"),
}


@pytest.mark.parametrize("kind", DRAWINGS)
def test_a_fingerprint_sees_one_changed_value_but_not_noise(kind):
    def printed(y):
        DRAWINGS[kind]((figure := Figure()).subplots(), y)
        return fingerprint(figure)

    y = np.linspace(0, 5, 50)
    assert printed(y) == printed(y * (1 + 1e-13) + 1e-16)
    assert printed(y) != printed(y + 0.001 * (np.arange(50) == 7))
    assert printed(y) != printed(2 * y)


def test_our_figures_ignore_the_users_settings_and_leave_them_alone():
    def drawn():
        return png(figures.plane(model.rate_map(), 1, 0.4, 0.1))

    theirs = {"text.color": "w", "axes.labelcolor": "w", "text.usetex": True, "axes.grid": False}
    theirs |= {"savefig.transparent": True, "font.size": 30}
    expected = drawn()
    with matplotlib.rc_context(theirs):
        before = dict(matplotlib.rcParams)
        assert drawn() == expected
        assert dict(matplotlib.rcParams) == before
