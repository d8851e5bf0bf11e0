"""What notebook 6's symbols mean. Each count is measured on a small network that really runs."""

from itertools import product
from typing import Any

import numpy as np
from scipy.special import expit, softmax

from helpers.check.asks import Choice, Formula, Mistakes, Number, Words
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
        def __array_ufunc__(self, ufunc: Any, method: Any, *operands: Any, **options: Any) -> Any:
            if ufunc is np.matmul:
                left, right = operands
                name = next(name for name in net if watched[name] is right)
                counts[name] += left.size * right.shape[1]
            return ufunc(*map(np.asarray, operands))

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
    stored, work = values["3a"], values["3b"]
    V, C, D, H = stored["sizes"]
    miscounts: Mistakes = {
        "The biases are left out.": lambda n: n - H - V,
        "All positions share one embedding table.": lambda n: n + (C - 1) * V * D,
        "The embedding is shared, and there are biases.": lambda n: n + (C - 1) * V * D - H - V,
    }
    lookups: Mistakes = {
        "A lookup multiplies nothing.": lambda n: n + V * D,
        "No position's lookup multiplies anything.": lambda n: n + C * V * D,
    }
    total = Number("total", stored["total"], mistakes=miscounts, about="The number of parameters")
    layers = "embedding", "hidden", "output"
    layer = Choice("layer", dict.fromkeys(stored["largest"], ""), layers, about="The largest layer")
    table: Words = Formula("table", r"\text{n-gram table}", "V, C", about="The table's size")
    if stored["ngram_table"]:
        table = Number("table", float(stored["ngram_table"]), about=table.about)
    either = {"": work["total"], "That counts each bias as one more.": work["with_biases"]}
    count = Number("total", either, mistakes=lookups, about="The number of multiply-adds")
    return {"3a": [total, layer, table], "3b": [count]}
