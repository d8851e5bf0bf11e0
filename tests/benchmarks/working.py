"""How long 20 lines of working take to check. No other tool does this job, so there is no peer."""

import statistics
import time

from helpers.check import marking
from helpers.show.recorded import solved
from tests.support import committed

SOFTMAX = r"""
Z_t = \sum_j \exp(w_j \cdot x_t)
p_{it} = \exp(w_i \cdot x_t) / Z_t
\log p_{it} = w_i \cdot x_t - \log Z_t
\sum_k y_{kt} = 1
L = \sum_t \log P(y_t \mid x_t)
= \sum_t \log \prod_k p_{kt}^{y_{kt}}
= \sum_t \sum_k y_{kt} \log p_{kt}
= \sum_t \sum_k y_{kt} (w_k \cdot x_t - \log Z_t)
= \sum_t (\sum_k y_{kt} w_k \cdot x_t - \log Z_t)
\frac{\partial Z_t}{\partial w_i} = \exp(w_i \cdot x_t) x_t
\frac{\partial \log Z_t}{\partial w_i} = \frac{1}{Z_t} \frac{\partial Z_t}{\partial w_i}
= p_{it} x_t
\frac{\partial \log p_{kt}}{\partial w_i} = (\delta_{ik} - p_{it}) x_t
\frac{\partial L}{\partial w_i} = \sum_t \sum_k y_{kt} \frac{\partial \log p_{kt}}{\partial w_i}
= \sum_t \sum_k y_{kt} (\delta_{ik} - p_{it}) x_t
= \sum_t (\sum_k y_{kt} \delta_{ik} - p_{it} \sum_k y_{kt}) x_t
= \sum_t (y_{it} - p_{it} \sum_k y_{kt}) x_t
= \sum_t y_{it} x_t - \sum_t p_{it} x_t
= -\sum_t (p_{it} - y_{it}) x_t
= \sum_t (y_{it} - p_{it}) x_t"""

DROPOUT = """
E[m_j] = p
E[m_j^2] = p
Var[m_j] = E[m_j^2] - E[m_j]^2
= p (1 - p)
E[y^(i)] = sum_j E[m_j] w_j x_j^(i)
= p sum_j w_j x_j^(i)
= y~^(i)
Var[y^(i)] = sum_j Var[m_j] (w_j x_j^(i))^2
= p (1 - p) sum_j w_j^2 (x_j^(i))^2
= 1/4 sum_j (2 w~_j)^2 (x_j^(i))^2
= sum_j w~_j^2 (x_j^(i))^2
E[(y^(i) - t^(i))^2] = E[(y^(i))^2] - 2 t^(i) E[y^(i)] + (t^(i))^2
= Var[y^(i)] + E[y^(i)]^2 - 2 t^(i) E[y^(i)] + (t^(i))^2
= Var[y^(i)] + (E[y^(i)] - t^(i))^2
= Var[y^(i)] + (y~^(i) - t^(i))^2
E = 1/(2N) sum_i E[(y^(i) - t^(i))^2]
= 1/(2N) sum_i (Var[y^(i)] + (y~^(i) - t^(i))^2)
= 1/(2N) sum_i (y~^(i) - t^(i))^2 + 1/(2N) sum_i Var[y^(i)]
R = 1/(2N) sum_i Var[y^(i)]
= 1/(2N) sum_i sum_j w~_j^2 (x_j^(i))^2"""

if __name__ == "__main__":
    for number, part, text in (2, "2", SOFTMAX), (5, "2c", DROPOUT):
        asks, times = marking.asked(solved(committed(number)))[part], []
        for _ in range(5):
            start = time.perf_counter()
            mark = marking.mark(asks, "working", text)
            times.append(time.perf_counter() - start)
            assert [status for _, status in mark.lines] == ["holds"] * 20, mark.hint
        first, median = times[0], statistics.median(times)
        print(f"20 lines for {number}/{part}: {first:.2f} s at first, then {median:.2f} s")
