"""What all figures share: one style, and a fingerprint. Each problem has its own figures.py."""

import logging

# On a new machine matplotlib says that it is listing the fonts, which would land in a notebook.
logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)
