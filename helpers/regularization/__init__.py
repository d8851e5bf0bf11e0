"""Notebook 5: L2 and L1 penalties, and dropout."""
