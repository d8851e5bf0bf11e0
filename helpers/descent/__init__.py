"""Notebook 3: gradient descent on a parabola."""
