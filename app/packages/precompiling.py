"""Compiles a wheel to bytecode with pyodide-build, so that browsers need not at each import."""

import os
import shutil
import subprocess
import sysconfig
from pathlib import Path
from tempfile import mkdtemp

from packaging.utils import parse_wheel_filename

from app.packages.model import platform


class NotCompiled(Exception):
    """The wheel could not be compiled, but still works as source. The message gives the reason."""


def precompile(wheel: Path) -> Path:
    """Returns a compiled copy of the wheel, in a new folder beside it. Raises NotCompiled."""
    major, minor = platform().python_release
    needed = f"pyodide-build on Python {major}.{minor}"
    # Search Etude's environment, then PATH, which may have a copy that runs on a newer Python.
    search_path = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    tool = shutil.which("pyodide", path=search_path)
    if tool is None:
        raise NotCompiled(f"precompiling needs {needed}, and there is no `pyodide` command here")
    folder = Path(mkdtemp(dir=wheel.parent))
    command = [tool, "py-compile", "--silent", os.fspath(shutil.copy(wheel, folder))]
    try:
        subprocess.run(command, check=True, capture_output=True, text=True, errors="replace")
    except subprocess.CalledProcessError as error:
        cause = error.stderr.strip().rpartition("\n")[2] or f"exit status {error.returncode}"
        raise NotCompiled(f"`pyodide py-compile` failed ({cause})") from None
    except OSError as error:
        raise NotCompiled(f"{tool} would not start ({error.strerror})") from None
    # The tool tags the wheel with its own Python version. No other version can read the bytecode.
    for compiled in folder.glob("*.whl"):
        if {tag.interpreter for tag in parse_wheel_filename(compiled.name)[3]} == {
            f"cp{major}{minor}"
        }:
            return compiled
    raise NotCompiled(f"precompiling needs {needed}, and {tool} runs on another Python")
