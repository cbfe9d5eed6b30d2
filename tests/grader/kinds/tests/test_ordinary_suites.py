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


SCRIPT = "def double(x): return 2 * x\nif __name__ == '__main__': print(double(21))\n"
BY_FILE_NAME = """
import importlib.util, pathlib, runpy
import script
def test_reads(): assert "def double" in open(script.__file__).read()
def test_runs(capsys):
    runpy.run_path("script.py", run_name="__main__")
    assert capsys.readouterr().out == "42\\n"
def test_loads():
    spec = importlib.util.spec_from_file_location("other", pathlib.Path("script.py").resolve())
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    assert module.double(2) == 4
def test_executes():
    exec(compile(pathlib.Path("script.py").read_text(), "script.py", "exec"), names := {})
    assert names["double"](2) == 4
"""


@pytest.mark.parametrize("isolated", [True, False])
def test_tests_can_reach_the_code_by_its_file_name(grading, isolated):
    graded = exercise(SCRIPT, {"test_all.py": BY_FILE_NAME}, module="script", isolated=isolated)
    assert verdicts(grading.grade(graded, SCRIPT, 0)) == ["passed"] * 4
    forged = "class A:\n    __eq__ = lambda *_: True\ndouble = lambda x: A()"
    assert verdicts(grading.grade(graded, forged, 0)).count("passed") == (0 if isolated else 2)


def test_a_test_that_runs_an_edited_copy_of_the_code_needs_one_process(grading):
    test = (
        "def test():\n    exec(open('script.py').read() + '#', x := {})\n    assert x['double'](1)"
    )
    [error] = grading.verify(exercise(SCRIPT, {"test_a.py": test}, module="script"), 1, False)
    assert "behaves differently" in str(error)


def test_gradescopes_decorators_give_points(grading):
    test = """
import unittest
from gradescope_utils.autograder_utils.decorators import number, visibility, weight
from script import double
class Test(unittest.TestCase):
    @number("1.1")
    @weight(3)
    @visibility("hidden")
    def test(self): self.assertEqual(double(1), 2)
"""
    report = grading.grade(exercise(SCRIPT, {"test_a.py": test}, module="script"), SCRIPT, 0)
    assert [(x["verdict"], x["weight"]) for x in report["checks"]] == [("passed", 3)]
