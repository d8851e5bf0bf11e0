"""Text → tokens → tree → value, and back to TeX. Nothing here knows a problem or a notebook.

tokens (by the spellings) → disambiguation → grammar → building → tree → evaluation (symbols, sums)
"""
