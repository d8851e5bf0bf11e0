import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import Lasso, Ridge

from helpers.regularization import model as reg


@pytest.mark.parametrize("penalty", [0.01, 0.4, 3])
@pytest.mark.parametrize("sign", [1, -1])
def test_both_penalties_agree_with_scikit_learn(penalty, sign):
    x, t = reg.line_data(1)
    lasso = Lasso(penalty, fit_intercept=False).fit(x[:, None], sign * t)
    assert reg.soft_threshold(*reg.moments(x, sign * t), penalty) == approx(lasso.coef_[0])
    grid = np.linspace(-2, 2, 4001)
    for norm, best in (1, lasso.coef_), (2, reg.ridge(x[:, None], sign * t, penalty)):
        assert grid[reg.penalised(grid, x, sign * t, penalty, norm).argmin()] == approx(
            best[0], abs=1e-3
        )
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
    assert reg.train_with_masks(X, t, keep, seed=0)[-1] == approx(keep * w, rel=0.02)
