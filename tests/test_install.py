"""Installing from a wheel and from git, and running away from the checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from pathlib import Path

import pytest

from tests.support import PATHS, ml_report

ROOT = Path(__file__).parent.parent


def pip(*arguments):
    options = ["--quiet", "--no-deps", "--no-build-isolation", "--no-index"]
    subprocess.run([sys.executable, "-m", "pip", *arguments, *options], check=True)


def has_whole_history():
    """From a shallow clone, pip's partial clone can start `git fetch` without end."""
    if not (ROOT / ".git").exists():
        return False
    ask = ["git", "-C", ROOT, "rev-parse", "--is-shallow-repository"]
    return subprocess.run(ask, capture_output=True, text=True).stdout.strip() == "false"


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_an_installed_command_uses_its_own_files_and_kernel(route, tmp_path, write):
    if route == "wheel":
        pip("wheel", ROOT, "--wheel-dir", tmp_path)
        source, notebooks = next(tmp_path.glob("*.whl")), []
    elif has_whole_history():
        source, notebooks = f"git+{ROOT.as_uri()}", [4]  # pip builds the same wheel from the clone
    else:
        pytest.skip("this is not a git checkout with its whole history")

    # A new environment that borrows our dependencies, but not our editable install.
    place = {"base": tmp_path / "env", "platbase": tmp_path / "env"}
    venv.create(place["base"], symlinks=os.name != "nt")
    scripts, packages = (
        Path(sysconfig.get_path(name, "venv", place)) for name in ("scripts", "purelib")
    )
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    pip("--python", place["base"], "install", "--ignore-installed", source)

    # Decoys: another python3 kernel, and other modules with the names of ours.
    (tmp_path / "kernels" / "python3").mkdir(parents=True)
    write(
        json.dumps({"argv": ["no-such-python"], "display_name": "x"}), "kernels/python3/kernel.json"
    )
    write("raise SystemExit", "helpers.py")
    write("raise SystemExit", "pandas.py")
    templates = str(Path(sys.prefix) / "share" / "jupyter")  # nbconvert's, borrowed too
    environment = os.environ | {"JUPYTER_PATH": os.pathsep.join([str(tmp_path), templates])}
    environment.pop("PYTHONPATH", None)  # it could lead back to the checkout
    run = ml_report(*notebooks, program=scripts / "ml-report", cwd=tmp_path, env=environment)
    assert (run.returncode, run.stderr) == (0, "")
    answers = json.loads((tmp_path / "build" / "answers.json").read_text("utf-8"))
    assert list(answers) == [PATHS[number].stem for number in notebooks or PATHS]


@pytest.mark.skipif(not shutil.which("make"), reason="make is not on the PATH")
def test_make_names_the_python_that_it_needs_and_then_takes_a_newer_one(tmp_path, write):
    for name in "Makefile", "pyproject.toml", "requirements-report.lock":
        shutil.copy(ROOT / name, tmp_path)
    pretend = "import sys; sys.version_info = (3, 9, 0); exec(sys.argv[2])"
    (tmp_path / ".venv/bin").mkdir(parents=True)  # as an attempt with the old one may leave it
    for name in "old", ".venv/bin/python":
        write(f"#!/bin/sh\nexec '{sys.executable}' -c '{pretend}' \"$@\"", name).chmod(0o755)

    def make(python):
        command = ["make", ".venv/report-ready", f"PYTHON={python}", "PIP=true", "LOCKED=true"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    assert "Python 3.11 or newer is needed, not 3.9." in make("./old").stderr
    assert make(sys.executable).returncode == 0
    assert (tmp_path / ".venv/bin/python").samefile(sys.executable)


def test_conda_gets_the_versions_that_pyproject_asks_for():
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    listed = re.findall(r"- (\S+)", (ROOT / "environment.yml").read_text())
    listed = {re.sub("-base|-core", "", name).replace("_", "-") for name in listed}
    from_pypi = {re.split(">", name)[0] for name in set(needed) - listed}
    assert from_pypi == {"django-static-mathjax", "python-calamine"}
