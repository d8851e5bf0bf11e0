"""Notebook 4: predicting prices from their past."""
