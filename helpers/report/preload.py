"""What the fork server does once, so that no notebook has to. Only the server imports this.

It never runs a notebook itself, so nothing can carry over from one notebook to the next.
"""

import gc
import os
import signal
import sys
from contextlib import suppress

signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the command, which stops the rest
sys.excepthook = lambda *_: None  # and may do so while it is handing a notebook over
gc.disable()  # imports make little garbage

with suppress(Exception):  # a notebook meets the same fault, and reports it
    from nbformat.v4 import new_output

    from helpers.figures.style import panels, png
    from helpers.report.kernel import Shell

    Shell.instance()
    new_output("stream")  # the first output compiles nbformat's schema
    figure, (axes,) = panels(height=1)
    axes.set_title("$x$")  # the first formula builds matplotlib's parser
    png(figure)
    exec(os.environ["ML_REPORT_IMPORTS"], {})

gc.freeze()  # or each child's collector would walk, and so copy, all that is shared
gc.enable()
