"""One module of figures per notebook: data in, matplotlib Figure out."""

import logging

# On a new machine matplotlib says that it is listing the fonts, which would land in a notebook.
logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)
