"""Files and parameters in, clean arrays and frames out. Users' input is checked here."""
