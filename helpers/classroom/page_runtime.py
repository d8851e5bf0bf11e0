"""What a practice page carries to mark answers: Python for a browser, and our own marker."""

import ast
import base64
import gzip
import io
import json
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import helpers
from helpers.check import notation
from helpers.errors import InputError

_PIP = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
_PIP += ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]
PYODIDE = "pyodide-314.0.8.tgz"
NUMPY = "numpy-2.6.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl"
_LARK = "lark-1.3.1-py3-none-any.whl"
_COMMANDS = {
    PYODIDE: ["npm", "pack", "pyodide@314.0.8"],
    NUMPY: [*_PIP, "numpy==2.6.0"],
    _LARK: [*_PIP, "lark==1.3.1"],
}
_SHA256 = {
    PYODIDE: "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    NUMPY: "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    _LARK: "c629b661023a014c37da873b4ff58a817398d12635d3bbb2c5a03be7fe5d1e12",
}
_FILES = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"
_MARKER = "__init__.py", "errors.py", "formula/**/*.py", "check/**/*.py"
_NOT_RUN = r"/(tests|f2py|include)/|\.dist-info/|\.(pyi|pxd|a)$"  # what a page can do without


def _download(name: str, target: str, _: object) -> None:
    program, *arguments = _COMMANDS[name]
    if not (found := shutil.which(program)):
        raise InputError("--view practice needs npm, once; install Node.js, which includes it")
    with tempfile.TemporaryDirectory() as folder:
        run = subprocess.run([found, *arguments], cwd=folder, capture_output=True)
        if run.returncode:
            errors = re.findall(r"(?im)^.*err.*|.+\Z", run.stderr.decode(errors="replace").strip())
            raise InputError(f"--view practice could not download {name}: {''.join(errors[:1])}")
        shutil.move(Path(folder, name), target)


@cache
def fetched(name: str) -> str:
    """The path of a pinned file in the download cache, where it is put on first use."""
    import pooch  # slow to import, and rarely needed

    pooch.get_logger().setLevel("ERROR")
    store = pooch.create(pooch.os_cache("ml-report"), "", env="ML_REPORT_CACHE")
    try:
        return pooch.retrieve(name, _SHA256[name], name, store.abspath, downloader=_download)
    except InputError:
        raise
    except ValueError:
        raise InputError(f"--view practice: the download {name} has the wrong checksum") from None


@cache
def _libraries() -> dict[str, bytes]:
    """The files of NumPy and Lark."""
    found: dict[str, bytes] = {}
    for wheel in NUMPY, _LARK:
        with zipfile.ZipFile(fetched(wheel)) as archive:
            found |= {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}
    return found


def _packed(content: bytes) -> str:
    return base64.b64encode(gzip.compress(content, 6, mtime=0)).decode()


def _zipped(files: dict[str, bytes]) -> str:
    """An archive that is compressed as a whole, since a browser undoes that faster than Python."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return _packed(buffer.getvalue())


@cache
def python() -> dict[str, str]:
    """Pyodide's files, and an archive of NumPy and Lark, each packed for the page."""
    with tarfile.open(fetched(PYODIDE)) as archive:
        members: dict[str, Any] = {n: archive.extractfile(f"package/{n}") for n in _FILES}
        packed = {name: _packed(member.read()) for name, member in members.items()}
    run = {name: file for name, file in _libraries().items() if not re.search(_NOT_RUN, name)}
    return packed | {"libraries.zip": _zipped(run)}


def licences() -> dict[str, str]:
    """The texts that come with NumPy and Lark, by their names."""
    return {name: file.decode() for name, file in _libraries().items() if "/licenses/" in name}


def _imports(source: bytes) -> Iterator[str]:
    """The modules that a file imports as it starts."""
    for statement in ast.parse(source).body:
        if isinstance(statement, ast.Import):
            yield from (alias.name for alias in statement.names)
        elif isinstance(statement, ast.ImportFrom) and not statement.level:
            yield str(statement.module)


def _sources(name: str) -> dict[str, bytes]:
    """A notation and its questions, by their paths. Their packages need no files of their own."""
    modules: list[Any] = [notation.declared(name), notation.questions(name)]
    sources = {m.__name__: Path(m.__file__).read_bytes() for m in modules if m}
    there = "numpy", "helpers.check", "helpers.formula", *sources, *sys.stdlib_module_names
    for source in sources.values():
        for needed in _imports(source):
            if not any(f"{needed}.".startswith(f"{package}.") for package in there):
                raise InputError(f"--view practice has only NumPy, but {name} needs {needed}")
    return {f"{module.replace('.', '/')}.py": source for module, source in sources.items()}


def marker(solved: dict[str, dict[str, Any]]) -> dict[str, str]:
    """An archive of the marker and of these solved problems, packed for the page."""
    root = Path(helpers.__file__).parent
    files = {"solved.json": json.dumps(solved).encode()}
    for path in sorted(path for pattern in _MARKER for path in root.glob(pattern)):
        files[path.relative_to(root.parent).as_posix()] = path.read_bytes()
    for name in filter(None, (problem["notation"] for problem in solved.values())):
        files |= _sources(name)
    return {"marker.zip": _zipped(files)}
