"""A short hash of what a figure plots, which ignores pixels and rounding noise."""

import hashlib
from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.figure import Figure


def _labels(axes: Any) -> Iterator[Any]:
    yield from (axes.get_title(), axes.get_xlabel(), axes.get_ylabel())
    yield from (axes.get_xscale(), axes.get_yscale())
    for axis in axes.xaxis, axes.yaxis:  # the value that a percent axis shows as 100%
        yield getattr(axis.get_major_formatter(), "xmax", 0)
    yield from axes.get_legend_handles_labels()[1]


def _plotted(axes: Any) -> Iterator[Any]:
    for line in axes.lines:
        yield line.get_xydata()
    for patch in axes.patches:
        yield patch.get_patch_transform().transform(patch.get_path().vertices)
    for image in axes.images:
        yield from (np.ma.asarray(image.get_array()).filled(np.nan), image.get_extent())
    for text in axes.texts:
        yield from (text.get_text(), text.get_position())
    if axes.get_label() != "<colorbar>":
        for collection in axes.collections:
            yield collection.get_offsets()
            yield from (path.vertices for path in collection.get_paths())


def _contents(figure: Figure) -> Iterator[Any]:
    """Every label, as a string, and every plotted series, as an array."""
    for axes in figure.axes:
        yield from _labels(axes)
        yield from _plotted(axes)


def fingerprint(figure: Figure) -> str:
    """Changes when a label does, or a plotted value by over 1e-5 of itself (1e-11, near zero)."""
    digest = hashlib.sha256()
    for item in _contents(figure):
        if not isinstance(item, str):
            scaled = np.arcsinh(np.clip(np.asarray(item, float), -1e300, 1e300) * 1e6) * 1e5
            # The odd offset keeps zero, the commonest value, away from a rounding boundary.
            item = np.floor(np.nan_to_num(scaled, nan=1e9) + 0.37).astype("<i8").tobytes().hex()
        digest.update(item.encode() + b"\0")
    return digest.hexdigest()[:12]
