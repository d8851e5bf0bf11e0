"""Notebook 2: the maximum-entropy classifier."""

from helpers.maxent.model import fit_path

__all__ = ["fit_path"]
