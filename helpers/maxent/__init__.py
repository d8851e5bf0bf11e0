"""Notebook 2: the maximum-entropy classifier."""

from helpers.maxent.newton import fit_path

__all__ = ["fit_path"]
