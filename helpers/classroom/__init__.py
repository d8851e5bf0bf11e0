"""Everything for a class. It sits on top of the report, which does not know that it exists."""
