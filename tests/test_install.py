"""Installing from a wheel and from git, and running away from the checkout."""

import json
import os
import subprocess
import sys
import sysconfig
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
