"""What notebook 6 asks, and the usual mistakes."""

from typing import Any

from helpers.check.asks import Choice, Formula, Kind, Mistakes, Number


def asked(values: dict[str, Any]) -> dict[str, list[Kind]]:
    stored, work = values["3a"], values["3b"]
    V, C, D, H = stored["sizes"]
    miscounts: Mistakes = {
        "The biases are left out.": lambda n: n - H - V,
        "The embedding is left out.": lambda n: n - V * D,
        "All positions share one embedding table.": lambda n: n + (C - 1) * V * D,
        "All positions share one embedding table, and the biases count.": lambda n: (
            n + (C - 1) * V * D - H - V
        ),
    }
    lookups: Mistakes = {
        "A lookup multiplies nothing.": lambda n: n + V * D,
        "No position's lookup multiplies anything.": lambda n: n + C * V * D,
    }
    total = Number("total", stored["total"], mistakes=miscounts, about="The number of parameters")
    layers = "embedding", "hidden", "output"
    layer = Choice("layer", dict.fromkeys(stored["largest"], ""), layers, about="The largest layer")
    table: Kind = Formula("table", r"\text{n-gram table}", "V, C", about="The table's size")
    if stored["ngram_table"]:
        table = Number("table", float(stored["ngram_table"]), about=table.about)
    either = {"": work["total"], "That counts each bias as one more.": work["with_biases"]}
    count = Number("total", either, mistakes=lookups, about="The number of multiply-adds")
    return {"3a": [total, layer, table], "3b": [count]}
