import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import Lasso, Ridge

from helpers.regularization import model as reg


@pytest.mark.parametrize("sign", [1, -1])
def test_the_lowest_point_of_each_curve_is_scikit_learns(sign):
    x, t = reg.line_data(1)
    for norm, peer, scale in (1, Lasso, 1), (2, Ridge, len(x)):
        for penalty, best in reg.loss_curves(x, sign * t, norm).idxmin().iloc[1:].items():
            fit = peer(penalty * scale, fit_intercept=False).fit(x[:, None], sign * t)
            assert best == approx(fit.coef_[0], abs=0.005)


@pytest.mark.parametrize("penalty", [0.01, 0.4, 3])
def test_ridge_agrees_with_scikit_learn(penalty):
    X, t = reg.scaled_data(1)
    assert reg.ridge(X, t, penalty) == approx(
        Ridge(penalty * len(t), fit_intercept=False).fit(X, t).coef_
    )


@pytest.mark.parametrize("keep", [0.1, 0.5, 0.8, 1])
def test_the_dropout_solution_is_least_squares_over_all_masks(keep):
    X, t = reg.scaled_data(2)
    masks = np.indices([2, 2, 2]).reshape(3, -1).T
    root = np.sqrt(keep ** masks.sum(axis=1) * (1 - keep) ** (3 - masks.sum(axis=1)))
    rows = np.vstack([r * X * mask for r, mask in zip(root, masks, strict=True)])
    w = np.linalg.lstsq(rows, np.outer(root, t).ravel(), rcond=None)[0]
    assert reg.dropout_solution(X, t, keep) == approx(keep * w)
    assert reg.train_with_masks(X, t, keep, seed=0) == approx(keep * w, rel=0.02)
