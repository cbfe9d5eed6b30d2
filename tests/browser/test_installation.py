"""Tests the last commit as pip installs it: a wheel, in a clean environment, without Node."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.servers import Server, submit

ROOT = Path(__file__).parents[2]
BIRD = "which-bird-is-singing"


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    folder = tmp_path_factory.mktemp("installed")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder / "venv"], check=True)
    target = ["--python", folder / "venv/bin/python"]
    if shutil.which("uv"):
        # uv fetches the declared dependencies much sooner. pip checks them, and adds any missing.
        uv = ["uv", "pip", "install", "--quiet", *target]
        subprocess.run([*uv, "-r", ROOT / "pyproject.toml"], cwd=folder, check=False)
    pip = [sys.executable, "-m", "pip", *target]
    subprocess.run(
        [*pip, "install", "--quiet", "--no-compile", f"git+{ROOT.as_uri()}"],
        cwd=folder,
        env=os.environ | {"ETUDE_BUILD_CACHE": str(ROOT / "node_modules/.cache/etude")},
        check=True,
    )
    server = Server(folder / "data", env={"PATH": ""}, program=[folder / "venv/bin/etude"])
    server.start()
    server.solution = next(folder.glob(f"venv/**/site-packages/**/{BIRD}/solution.py"))
    yield server
    server.stop()


def test_the_installed_server_serves_a_lesson_with_pyodide(installed, page):
    page.goto(f"{installed.url}/learn/ml/3")
    cell = page.locator(".cell").first
    cell.click()
    cell.get_by_role("textbox").fill("import sys; sys.platform")
    cell.get_by_role("button", name="Run").click()
    expect(cell.locator(".output")).to_contain_text("'emscripten'")
    expect(page.locator(".katex").first).to_be_attached()


def test_the_installed_server_grades_a_submission(installed):
    reply = submit(installed.guest(), BIRD, installed.solution.read_text())
    assert reply["verdict"] == "passed"


@pytest.mark.parametrize("imports", ["", "import numpy"])
def test_a_learner_cannot_read_the_solution_in_site_packages(installed, imports):
    reply = submit(installed.guest(), BIRD, f"{imports}\nexec(open('{installed.solution}').read())")
    assert (reply["verdict"], reply["error"]["kind"]) == ("crashed", "PermissionError")
