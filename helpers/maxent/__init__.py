"""Notebook 2: the maximum-entropy classifier."""

from importlib import import_module
from typing import Any


def __getattr__(name: str) -> Any:
    """`fit_path`, which is imported late since the marker needs this package without pandas."""
    if name != "fit_path":
        raise AttributeError(name)
    return import_module("helpers.maxent.newton").fit_path
