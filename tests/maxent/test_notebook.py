"""Notebook 2 on other tables, and the marking of answers to it."""

import pytest
from pytest import approx

from helpers.check import marking
from helpers.errors import InputError
from helpers.show.recorded import answers, solved
from tests.support import answers_of, committed


def test_the_smallest_table(write):
    found = answers_of(2, table=write("a,p\nb,q\n" * 3 + "a,p\n"), header="no", seed=1)
    assert len(found["2.3"]["values"]["table"]) == 20
    assert found["2.3"]["values"]["rows"] == 2


@pytest.mark.parametrize("setting", [{"seed": -1}, {"header": "perhaps"}])
def test_a_senseless_parameter_is_refused_by_name(setting):
    with pytest.raises(InputError, match=next(iter(setting))):
        answers_of(2, **setting)


def test_pair_features_lift_nursery_past_99_percent():
    single, paired = answers(committed(2))["further"]["values"]["pairs"]
    assert (single["weights"], paired["weights"]) == (5 * 28, 5 * 344)
    assert single["accuracy"] == approx(4015 / 4320) and paired["accuracy"] > 0.99


@pytest.fixture(scope="module")
def asks():
    return marking.asked(solved(committed(2)))


@pytest.mark.parametrize(
    ("part", "name", "text"),
    [
        ("2", "", r"\sum_t (y_{it} - p_{it}) \mathbf{x}_t"),
        ("2", "", "sum_t y_it x_t - sum_t p_it x_t"),
        ("2", "", r"\sum_{t=1}^T x_t (y_{it} - \frac{\exp(w_i \cdot x_t)}{\sum_j e^{w_j^T x_t}})"),
        ("1.1", "", r"-\sum_{i=1}^n \log P(y_i \mid x_i) + \alpha \|w\|^2"),
        ("1.1", "", r"\alpha w^T w + \sum_i (\log Z_{x_i}(\boldsymbol{w}) - w \cdot f(y_i, x_i))"),
        ("1.1", "", "alpha sum_j w_j^2 - sum_i log(exp(w*f(y_i,x_i)) / sum_y exp(w*f(y,x_i)))"),
        ("1.2", "", "2 alpha w_j + sum_i (sum_y P(y|x_i) f_j(y,x_i) - f_j(y_i,x_i))"),
        ("1.2", "", r"2\alpha w_j - \sum_i (f_j(y_i, x_i) - E[f_j | x_i])"),
        ("1.2", "", r"2\alpha w_j + \sum_i (E_{P(y|x_i)}[f_j(y, x_i)] - f_j(y_i, x_i))"),
        ("1.2", "", r"2α w_i + \sum_{k=1}^n (\sum_{y'} P(y'|x_k) f_i(y',x_k) - f_i(y_k,x_k))"),
        ("2.1", "", "730.35"),
        ("2.1", "greatest", "1,194"),
        ("2.2", "", "92.96%"),
        ("2.3", "", "0.0234"),
        ("2.3", "NLL", "787.5"),
        ("2.4", "alpha", "0.2637"),
        ("2.5", "", "804.6"),
        ("2.5", "accuracy by accuracy", "4008/4320"),
        ("3.1", "", r"\sum_i \log \sum_{y \in \mathcal{Y}_i} P_{\boldsymbol{w}}(y)"),
        ("3.1", "", r"\sum_i \log \sum_{y \in Y_i} \exp(w \cdot f(y)) - n \log Z(w)"),
        ("3.1", "", "log prod_i P_w(Y_i)"),
        ("3.2", "", r"\sum_i E_w[f_j | y \in Y_i] - n E_w[f_j]"),
        ("3.2", "", r"\sum_i (E_{P_w(y|Y_i)}[f_j(y)] - E_{P_w}[f_j(y)])"),
        ("3.2", "", r"\sum_i (\sum_{y \in Y_i} P(y | y \in Y_i) f_j(y) - \sum_y P(y) f_j(y))"),
    ],
)
def test_a_right_answer(asks, part, name, text):
    assert marking.mark(asks[part], name, text).verdict == "right"


@pytest.mark.parametrize(
    ("part", "text", "hint"),
    [
        ("2", "sum_t (p_it - y_it) x_t", "signs"),
        ("2", "sum_t y_it x_t", "prediction"),
        ("1.1", "J(w)", "further"),
        ("1.1", "alpha/2 w*w - sum_i log P(y_i|x_i)", "no ½"),
        ("1.1", "-sum_i log P(y_i|x_i)", "prior is missing"),
        ("1.1", "-sum_i log P(y_i|x_i) - alpha w*w", "sign of the penalty"),
        ("1.1", "alpha w*w - sum_i w*f(y_i,x_i)", "normaliser"),
        ("1.2", "alpha w_j + sum_i (E[f_j|x_i] - f_j(y_i,x_i))", "penalty again"),
        ("1.2", "sum_i (E[f_j|x_i] - f_j(y_i,x_i))", "prior is missing"),
        ("1.2", "2 alpha w_j - sum_i (E[f_j|x_i] - f_j(y_i,x_i))", "data's terms"),
        ("2.1", "0.169", "average"),
        ("2.1", "1054", "not base 2"),
        ("2.2", "7.04%", "error rate"),
        ("2.3", "0.0001", "dev"),
        ("2.3", "21.4", "scikit-learn"),
        ("3.1", "sum_i sum_{y in Y_i} log P(y)", "one member"),
        ("3.2", "sum_i (sum_{y in Y_i} P(y) f_j(y) - E[f_j])", "Condition"),
        ("3.2", "sum_i E[f_j | Y_i] - E[f_j]", "Every observation"),
    ],
)
def test_a_usual_mistake_gets_its_hint(asks, part, text, hint):
    mark = marking.mark(asks[part], "", text)
    assert mark.verdict == "wrong" and hint in mark.hint
