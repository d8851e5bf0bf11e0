"""Notebook 3 on other inputs: its conclusions must follow them."""

import base64
import json
import zlib

import pytest

from helpers.descent import figures, model
from helpers.errors import InputError
from helpers.show.recorded import recorded
from tests.support import answers_of, committed


@pytest.mark.parametrize(
    ("setting", "plain", "heavy"),
    [
        ((2, 0.5, 0), "descent reaches the minimum in one step", "momentum changes nothing"),
        (
            (1, 2, 0.5),
            "jumps between two points",
            "converges with it and does not converge without",
        ),
        ((1, 5, 0.1), "descent diverges, overshooting", "descent diverges with it"),
        ((1, 0, 2), "descent never moves", "never moves at all"),
        ((1, 0.5, 1), "descent converges.", "does not converge"),
        ((3, 0.3, 0.9), "descent converges.", "momentum is slower"),
        ((1, 1, 0), "in one step", "c = 0."),
        ((1, 2.25, 0.25), "descent diverges", "c = −1/2."),
        ((1e-6, 0.001, 0), "factor is 0.999999999, so", "rate is 0.999999999, against 0.999999999"),
        ((1e6, -1e6, -100), "descent diverges", "descent diverges with it"),
        ((1, 1e-30, 0.5), f"factor is 0.{'9' * 30}, so descent converges", "momentum is faster"),
    ],
)
def test_descent_at_its_edges(setting, plain, heavy):
    names = "curvature", "learning_rate", "momentum"
    found = answers_of(3, further=False, **dict(zip(names, setting, strict=True)))
    assert plain in found["3b"]["text"]
    assert heavy in found["3d"]["text"]


@pytest.mark.parametrize("setting", [{"curvature": 0}, {"momentum": float("nan")}])
def test_a_senseless_parameter_is_refused_by_name(setting):
    with pytest.raises(InputError, match=next(iter(setting))):
        answers_of(3, **setting)


def test_the_sliders_grid_has_axis_titles_and_the_true_errors():
    (packed,) = (noted["grid"] for noted in recorded(committed(3)) if "grid" in noted)
    grid = json.loads(zlib.decompress(base64.b64decode(packed)))
    assert grid["axes"] == ["step n", "error εₙ / ε₀"]
    (_, _, eta), (_, betas, beta) = grid["controls"]
    (_, errors), _ = grid["traces"][eta * len(betas) + beta][0]
    assert errors == pytest.approx([(1 + 2 * n / 3) / 3**n for n in range(13)], rel=0.005)


def test_a_diverging_comparison_does_not_flatten_the_readers_curve():
    own, comparison = model.run(1, 3, 0.8), model.run(1, 3, 0)
    low, high = figures.momentum(own, comparison).axes[0].get_ylim()
    assert low < own["simulated"].min() and own["simulated"].max() < high < 10
