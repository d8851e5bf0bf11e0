"""Notebook 6: the neural language model."""
