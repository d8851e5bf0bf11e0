"""Numbers as people write them: in a file's cell, after -p, or in a notebook's first cell."""

import math
import re
from fractions import Fraction

_NUMBER = {  # by decimal mark; Indian grouping goes in twos above the thousands
    point: re.compile(
        rf"[-+]?(?=[{point}]?\d)(?:[1-9]\d{{0,2}}(?:[{group}]\d{{2,3}})*[{group}]\d{{3}}|\d*)"
        rf"(?:[{point}]\d*)?(?:[eE][-+]?\d{{1,3}})?"
    )
    for point, group in (".,", ",.")
}


def plain(text: str, point: str) -> str | None:
    """A number that has this decimal mark, as Python writes it. None if it is no such number."""
    text = text.replace("−", "-")
    if not _NUMBER[point].fullmatch(text):
        return None
    text = text.replace("," if point == "." else ".", "").replace(point, ".")
    return text if math.isfinite(float(text)) else None


def typed(text: str, whole: bool = False) -> Fraction:
    """The value of 0.25, 0,25 or 1/4. Anything else raises ValueError, as 1,250 does.

    A full stop is a decimal point, unless a `whole` number is due: then 1.000 is in doubt too.
    """
    if text.count("/") == 1:
        above, below = map(typed, text.split("/"))
        if below:
            return above / below
    text = text.strip().replace("_", "")
    points = ".," if whole or "," in text else "."
    readings = {plain(text, point) for point in points} - {None}
    if len(readings) != 1:
        raise ValueError(f"'{text}' is no number, or could be two")
    return Fraction(str(readings.pop()))
