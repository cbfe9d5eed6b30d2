"""When run as root, repeats the tests in this folder as an ordinary user."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from app.bundled import bundled
from grader.sandbox.allowed_paths import installed_package

NOBODY = 65534
SOLUTION = "exercises/which-bird-is-singing/solution.py"


def copy_for_all_users(home):
    """Copy this Python, and everything that these tests import, to where any user can read them."""
    standard = Path(os.__file__).parent
    unneeded = shutil.ignore_patterns("site-packages", "test", "tests", "config-*", "idlelib")
    shutil.copytree(standard, home / "lib" / standard.name, ignore=unneeded)
    for library in standard.parent.glob("*.so*"):
        if not standard.is_relative_to("/usr"):
            shutil.copy(library, home / "lib")
    (home / "bin").mkdir()
    shutil.copy(Path(sys.executable).resolve(), home / "bin/python")
    packages = [
        path for name in ("numpy", "psutil", "pytest") for path in installed_package(name).paths
    ]
    copies = {Path(path): home / "packages" / Path(path).name for path in packages}
    etude_files = ["grader", "tests/grader", "app/bundled.py", "hatch_build.py", SOLUTION]
    for source, target in (
        copies | {bundled(name): home / "etude" / name for name in etude_files}
    ).items():
        target.parent.mkdir(parents=True, exist_ok=True)
        (shutil.copytree if source.is_dir() else shutil.copy)(source, target)
    subprocess.run(["chmod", "-R", "a+rX", home], check=True)


@pytest.mark.skipif(os.geteuid() != 0, reason="already running as an ordinary user")
def test_the_sandbox_tests_also_pass_for_an_ordinary_user():
    with tempfile.TemporaryDirectory() as home:
        copy_for_all_users(Path(home))
        folder = Path(__file__).parent.relative_to(bundled())
        run = subprocess.run(
            [f"{home}/bin/python", "-m", "pytest", "-q", "-p", "no:cacheprovider", folder],
            user=NOBODY,
            group=NOBODY,
            extra_groups=[],
            cwd=f"{home}/etude",
            env={
                "PATH": os.defpath,
                "PYTHONPATH": f"{home}/etude:{home}/packages",
                "LD_LIBRARY_PATH": f"{home}/lib",
            },
            capture_output=True,
            text=True,
        )
    assert run.returncode == 0, run.stdout[-3000:] + run.stderr
    assert " passed, 1 skipped" in run.stdout
