"""All the notebooks, executed and exported to HTML by a command."""

import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from tests.benchmarks.harness import Case
from tests.support import ML_REPORT, PATHS


def run(*command, **environment):
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(
            [*command, folder], env=os.environ | environment, check=True, capture_output=True
        )
        return sum(
            path.read_text("utf-8").count("image/png;base64")
            for path in Path(folder).glob("*.html")
        )


def case():
    nbconvert = [Path(sys.executable).parent / "jupyter-nbconvert", "--execute", "--to", "html"]
    rivals = {
        f"nbconvert, BLAS limit {n}": [
            partial(run, *nbconvert, *PATHS.values(), "--output-dir", OPENBLAS_NUM_THREADS=n)
        ]
        for n in "12"
    }
    figures = sum(path.read_text("utf-8").count('"image/png": "') for path in PATHS.values())
    return Case(
        {"ml-report": [partial(run, ML_REPORT, "--out")]},
        rivals,
        lambda n: n >= figures,
        threads=(1,),
    )


ROWS = [("Six notebooks to HTML", 1.8, case)]
