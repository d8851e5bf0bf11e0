"""What notebook 6's symbols mean. Each count is measured on a small network that really runs."""

from itertools import product
from typing import Any

import numpy as np
from scipy.special import expit, softmax

from helpers.check.asks import Choice, Formula, Number, Words
from helpers.check.notation import Draw, Meanings
from helpers.neural_lm import model
from helpers.neural_lm.model import Architecture, Network


def _network(draw: Draw) -> tuple[Architecture, Network]:
    sizes = Architecture(*draw.among((7, 2, 3, 5), (5, 3, 4, 2), (3, 4, 2, 7)))
    return sizes, {name: draw.array(*shape) for name, shape in model.shapes(*sizes).items()}


def multiply_adds(net: Network, C: int) -> dict[str, int]:
    """Make one prediction, with arrays that note each matrix product that they take part in."""
    counts = dict.fromkeys(net, 0)

    class Watched(np.ndarray):
        def __array_ufunc__(self, operation: Any, _: str, *operands: Any, **__: Any) -> Any:
            if operation is np.matmul:
                left, right = operands
                name = next(name for name in net if watched[name] is right)
                counts[name] += left.size * right.shape[1]
            return operation(*map(np.asarray, operands))

    watched: Network = {name: array.view(Watched) for name, array in net.items()}
    model.forward(watched, np.zeros((1, C), int))
    return counts


def layers(draw: Draw) -> Meanings:
    sizes, net = _network(draw)
    e, h, p = (row for (row,) in model.forward(net, np.arange(sizes.C)[None] % sizes.V))
    arrays = dict(zip(["W_1", "b_1", "W_2", "b_2"], list(net.values())[1:], strict=True))
    functions = {"σ(z)": lambda s, z: expit(z), r"\text{softmax}(z)": lambda s, z: softmax(z)}
    return {"e": e, "h": h, "p": p} | arrays | functions


def counted(draw: Draw, total: str) -> Meanings:
    sizes, net = _network(draw)
    stored = {name: array.size for name, array in net.items()}
    counts = model.by_layer(stored if total == "parameters" else multiply_adds(net, sizes.C))
    ngrams = list(product(range(sizes.V), repeat=sizes.C + 1))
    named = {**counts, total: sum(counts), "n-gram table": len(ngrams)}
    return sizes._asdict() | {rf"\text{{{name}}}": count for name, count in named.items()}


NOTATION = {
    "other": layers,
    "3a": lambda draw: counted(draw, "parameters"),
    "3b": lambda draw: counted(draw, "multiply-adds"),
}


def asked(values: dict[str, Any]) -> dict[str, list[Words]]:
    stored, work = values["3a"], values["3b"]["total"]
    V, C, D, H = stored["sizes"]
    biases, shared = "The biases are left out.", "All positions share one embedding table."
    slips = {biases: -H - V, shared: (C - 1) * V * D, f"{shared} {biases}": (C - 1) * V * D - H - V}
    lookups = {"A lookup multiplies nothing.": V * D, "No position's lookup multiplies.": C * V * D}
    accepted = {"": work, "That counts each bias as one more.": values["3b"]["with_biases"]}
    entries = Formula("table", r"\text{n-gram table}", "V, C", about="The entries of the table")
    wrong = {hint: stored["total"] + change for hint, change in slips.items()}
    layer = dict.fromkeys(stored["largest"], "")
    return {
        "3a": [
            Number("total", stored["total"], mistakes=wrong, about="The number of parameters"),
            Choice("layer", layer, ["embedding", "hidden", "output"], about="The largest layer"),
            Number("table", stored["ngram_table"], about=entries.about)
            if stored["ngram_table"]
            else entries,
        ],
        "3b": [
            Number(
                "total",
                accepted,
                mistakes={hint: work + change for hint, change in lookups.items()},
                about="The number of multiply-adds",
            )
        ],
    }
