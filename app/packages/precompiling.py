"""Compiles a wheel to bytecode with pyodide-build, so that no browser has to at each import."""

import os
import shutil
import subprocess
import sysconfig
from pathlib import Path
from tempfile import mkdtemp

from packaging.utils import parse_wheel_filename

from app.packages.model import platform


class NotCompiled(Exception):
    """The wheel still works as it is. The message says why it was left so."""


def precompile(wheel: Path) -> Path:
    """A compiled copy of a wheel, in a new folder beside it."""
    major, minor = platform().python_release
    cure = f"pyodide-build on Python {major}.{minor}"
    # Etude's own environment first; then PATH, for a copy that has a newer Python to itself.
    search = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    tool = shutil.which("pyodide", path=search)
    if tool is None:
        raise NotCompiled(f"that takes {cure}, and there is no `pyodide` command here")
    folder = Path(mkdtemp(dir=wheel.parent))
    command = [tool, "py-compile", "--silent", os.fspath(shutil.copy(wheel, folder))]
    try:
        subprocess.run(command, check=True, capture_output=True, text=True, errors="replace")
    except subprocess.CalledProcessError as error:
        cause = error.stderr.strip().rpartition("\n")[2] or f"exit status {error.returncode}"
        raise NotCompiled(f"`pyodide py-compile` failed ({cause})") from None
    except OSError as error:
        raise NotCompiled(f"{tool} would not start ({error.strerror})") from None
    # It tags the wheel with the Python that it ran on, whose bytecode no other can read.
    for compiled in folder.glob("*.whl"):
        if {tag.interpreter for tag in parse_wheel_filename(compiled.name)[3]} == {
            f"cp{major}{minor}"
        }:
            return compiled
    raise NotCompiled(f"that takes {cure}, and {tool} runs on another Python")
