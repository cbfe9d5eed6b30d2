"""Suites that use much of pytest, unittest and doctest end as they do under plain pytest."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.grader.kinds.tests.exercises import exercise, verdicts

SAMPLES = {path.name: path.read_text() for path in Path(__file__).parent.glob("samples/*.*")}
SUITES = {
    "pytest": {
        "test_all.py": SAMPLES["with_pytest.py"],
        "conftest.py": "import pytest\n@pytest.fixture\ndef greeting(): return 'hello'",
        "data/rows.csv": "a,b\n",
        "answer.json": '[["a", "b"]]',
    },
    "unittest": {"test_all.py": SAMPLES["with_unittest.py"]},
    "unittest under pytest": {"test_all.py": SAMPLES["with_unittest.py"], "conftest.py": ""},
    "doctest": {"test_all.txt": SAMPLES["with_doctest.txt"]},
    "arrays": {"test_all.py": SAMPLES["with_arrays.py"]},
}


def count_plain_passes(files, folder):
    for path, text in files.items():
        (folder / path).parent.mkdir(exist_ok=True)
        (folder / path).write_text(text)
    environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    command = [sys.executable, "-m", "pytest", "-q"]
    ended = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert ended.returncode == 0, ended.stdout
    return int(re.search(r"(\d+) passed", ended.stdout)[1])


@pytest.mark.parametrize("name", SUITES)
def test_a_suite_ends_as_under_plain_pytest(name, grading, tmp_path):
    code = SAMPLES["toolbox.py"]
    toolbox = exercise(code, SUITES[name], module="toolbox", packages=("numpy", "pandas"))
    assert grading.verify(toolbox, seeds=1, mutants=False) == []
    passes = count_plain_passes(SUITES[name] | {"toolbox.py": code}, tmp_path)
    assert verdicts(grading.grade(toolbox, code, 0)) == ["passed"] * passes
