"""What notebook 6's symbols mean. Each count is measured on a small network that really runs.

The model is imported late, since no question needs it and the marker does without pandas.
"""

from functools import partial
from itertools import product
from typing import Any

import numpy as np

from helpers.check.notation import Draw, Meanings

_SIZES = (7, 2, 3, 5), (5, 3, 4, 2), (3, 4, 2, 7)  # V, C, D and H


def _network(draw: Draw) -> dict[str, np.ndarray]:
    from helpers.neural_lm import model

    return {name: draw.array(*shape) for name, shape in model.shapes(*draw.among(*_SIZES)).items()}


def multiply_adds(net: dict[str, np.ndarray], C: int) -> dict[str, int]:
    """Make one prediction, with arrays that note each matrix product that they take part in."""
    from helpers.neural_lm import model

    counts = dict.fromkeys(net, 0)

    class Watched(np.ndarray):
        def __array_ufunc__(self, ufunc: Any, method: Any, *operands: Any, **options: Any) -> Any:
            if ufunc is np.matmul:
                left, right = operands
                name = next(name for name in net if watched[name] is right)
                counts[name] += left.size * right.shape[1]
            return ufunc(*map(np.asarray, operands))

    watched: dict[str, Any] = {name: array.view(Watched) for name, array in net.items()}
    model.forward(watched, np.zeros((1, C), int))
    return counts


def layers(draw: Draw) -> Meanings:
    from helpers.neural_lm import model

    (V, C, _, _), net = draw.among(*_SIZES), _network(draw)
    e, h, p = (row for (row,) in model.forward(net, np.arange(C)[None] % V))
    arrays = dict(zip(["W_1", "b_1", "W_2", "b_2"], list(net.values())[1:], strict=True))
    functions = {
        "σ(z)": lambda s, z: 1 / (1 + np.exp(-z)),
        r"\text{softmax}(z)": lambda s, z: np.exp(z) / np.exp(z).sum(),
    }
    return {"e": e, "h": h, "p": p} | arrays | functions


def counted(draw: Draw, total: str) -> Meanings:
    V, C, D, H = draw.among(*_SIZES)

    def count(layer: str, scope: object) -> int:
        net = _network(draw)
        stored = {name: array.size for name, array in net.items()}
        counts = stored if total == "parameters" else multiply_adds(net, C)
        return sum(n for name, n in counts.items() if layer in (total, name.split()[0]))

    counts = {name: partial(count, name) for name in ("embedding", "hidden", "output", total)}
    named = counts | {"n-gram table": len(list(product(range(V), repeat=C + 1)))}
    return {"V": V, "C": C, "D": D, "H": H} | {rf"\text{{{name}}}": named[name] for name in named}


NOTATION = {
    "other": layers,
    "3a": lambda draw: counted(draw, "parameters"),
    "3b": lambda draw: counted(draw, "multiply-adds"),
}
