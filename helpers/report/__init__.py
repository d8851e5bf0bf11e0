"""The ml-report command: execute notebooks, collect their answers, and export one document.

Nothing here knows about any one problem.
"""

import sys

# nbformat imports jsonschema, which spends over a second on this optional URL grammar if it is
# installed. Notebooks have no use for it, and None makes it look absent.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
