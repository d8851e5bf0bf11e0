"""Text → tokens → tree → value, and back to TeX. Nothing here knows a problem or a notebook."""
