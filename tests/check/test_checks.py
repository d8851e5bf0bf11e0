"""Every check in every notebook must fail when the formula beside it is made plausibly wrong."""

import re
from unittest.mock import patch

import pytest

from helpers.check import CheckFailed
from tests.support import PATHS, code

MISTAKES = {  # notebook: (right, wrong)
    1: [
        ("(v, 1, V))", "(v, 1, V - 1))"),
        ("(u - b) / (lam * u + (1 - lam) * b)", "(u - b) / (lam * b + (1 - lam) * u)"),
        ("-(slope**2)", "slope**2"),
    ],
    2: [
        ("y_(i, t) - p_(i, t)", "p_(i, t) - y_(i, t)"),
        ("+ alpha * sp.Sum", "+ alpha / 2 * sp.Sum"),
        ("2 * alpha * w(j)", "alpha * w(j)"),
        ("maxent.objective(W, X, Y, 0.3)[1]", "maxent.objective(W, X, Y, 0.15)[1]"),
        ("fit_path(*train, selection.ALPHAS)", "fit_path(*train, selection.ALPHAS / 2)"),
        ("newton, general.x", "newton, general.x[::-1]"),
        (
            "sp.log(sp.Sum(inside(y, i) * P_w(y), (y, 1, K)))",
            "sp.Sum(inside(y, i) * sp.log(P_w(y)), (y, 1, K))",
        ),
        ("given(i, j) - overall(j)", "overall(j) - given(i, j)"),
    ],
    3: [
        ("(1 - alpha * eta) ** n", "(1 - alpha * eta / 2) ** n"),
        ("2 / alpha, 1 / alpha", "1 / alpha, 1 / (2 * alpha)"),
        ("- beta * before", "+ beta * before"),
        ("- 4 * beta", "- 2 * beta"),
        (
            "closed_form(float(our_alpha * our_eta), float(our_beta)",
            "closed_form(float(our_alpha * our_eta), 0",
        ),
        ("2 * (1 + beta) - alpha", "2 + beta - alpha"),
        ("(1 - sp.sqrt(alpha * eta)) ** 2", "(1 - alpha * eta) ** 2"),
    ],
    4: [
        ("r - r**2 / 2", "r - r**2"),
        ("x(t) * x(t - i), (t, k + 1, T)", "x(t) * x(t - i + 1), (t, k + 1, T)"),
        ("ar.fit(toy, 4)[3]", "ar.fit(toy, 4, common=True)[3]"),
    ],
    5: [
        ("b_ / (a_ + lam)", "b_ / (a_ + 2 * lam)"),
        ("(b_ - lam) / a_", "(b_ + lam) / a_"),
        ("(b_ + lam) / a_", "(b_ - lam) / a_"),
        ("(0, True)", "(b_ / a_, True)"),
        ("mean = p *", "mean = (1 - p) *"),
        ("p * (1 - p) *", "p**2 *"),
        ("scaled = p * w_(j)", "scaled = w_(j) / p"),
        ("(2 * p * N)", "(p * N)"),
        ("[keep] * 3", "[keep**2] * 3"),
    ],
    6: [
        ('"embedding": V * D', '"embedding": C * V * D'),
        ("H * V + V", "H * V"),
        ('"hidden": C * D * H,', '"hidden": D * H,'),
        ("claimed = np.concatenate", "claimed = -np.concatenate"),
    ],
}


@pytest.mark.parametrize("number", PATHS)
def test_each_check_rejects_a_mistake(number):
    cells, names, untried = code(number), {}, list(MISTAKES.get(number, []))
    with_checks = [i for i, source in enumerate(cells) if re.search(r"\bcheck\.", source)]
    with patch("helpers.show.display"), patch("helpers.show.figure"):
        for source in cells[: max(with_checks, default=-1) + 1]:
            failed = set()
            checks = len(re.findall(r"\bcheck\.(?!finite)", source))
            for right, wrong in [pair for pair in untried if checks and pair[0] in source]:
                with pytest.raises(CheckFailed) as failure:
                    exec(source.replace(right, wrong), dict(names))
                failed.add(str(failure.value))
                untried.remove((right, wrong))
            assert len(failed) == checks, f"add a mistake for each check in:\n{source}"
            exec(source, names)
    assert not untried
