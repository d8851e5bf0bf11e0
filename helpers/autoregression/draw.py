"""A student's own two years of prices."""

from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from helpers.autoregression import exports, read


@cache
def _full_years(path: Path, column: str) -> list[int]:
    prices, days, _ = exports.dated(path, column)
    years = prices.groupby(days.dt.year).agg(["size", "min"])
    return list(years.index[(years["size"] >= 200) & (years["min"] > 0)])


def draw(random: Random, fixed: dict[str, Any]) -> dict[str, Any] | None:
    """The course's files have only two years, so the years come from the longer record."""
    prices = fixed.get("prices", "nasdaq")
    path = read.RECORD if prices.lower() == "nasdaq" else Path(prices).expanduser().resolve()
    years = _full_years(path, fixed.get("column", "")) if path.is_file() else []
    if len(years) < 2:
        return None
    train, test = (fixed.get(name, random.choice(years)) for name in ("train_year", "test_year"))
    return {"prices": prices, "train_year": train, "test_year": test} if train != test else None
