"""The baseline for comparison: a fresh process for each submission, on the same cases.

The baseline is given every advantage: its cases and their answers are computed beforehand,
it has no sandbox, and pytest loads no plugins.
"""

import os
import pickle
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

from grader.exercise import Exercise
from grader.kinds.checks.suite import Suite
from grader.runtime.calls.arguments import unpack_arguments
from grader.sandbox.launch import DETERMINISTIC_ENV

# The empty value lets Python cache bytecode. Without that, pytest takes twice as long to start.
FAST_START_ENV = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONDONTWRITEBYTECODE": ""}
TESTS = """
import pickle, pytest, submission

@pytest.mark.parametrize("name, arguments, expected", pickle.load(open("cases", "rb")))
def test_case(name, arguments, expected):
    assert getattr(submission, name)(*arguments) == expected
"""
SCRIPT = """
import pickle, submission

for name, arguments, _ in pickle.load(open("cases", "rb")):
    getattr(submission, name)(*arguments)
"""


class ExpectedCall(NamedTuple):
    name: str
    arguments: tuple[Any, ...]
    expected: Any


def expected_calls(exercise: Exercise, seed: int) -> list[ExpectedCall]:
    suite = Suite(exercise)
    return [
        ExpectedCall(step.call.name, unpack_arguments(step.call.arguments)[0], step.outcome.value)
        for check in suite.checks
        for case in suite.hidden_cases(check, seed)
        for step in case.steps
    ]


def run_pytest(source: str, cases: list[ExpectedCall]) -> None:
    """Runs the cases in a new pytest process. Raises if the source fails one."""
    _run(source, cases, TESTS, ["-m", "pytest", "-q", "-p", "no:cacheprovider"])


def run_python(source: str, cases: list[ExpectedCall]) -> None:
    """Makes the calls in a new Python process, without checking the results."""
    _run(source, cases, SCRIPT, [])


def _run(source: str, cases: list[ExpectedCall], program: str, options: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "submission.py").write_text(source)
        Path(folder, "test_submission.py").write_text(program)
        Path(folder, "cases").write_bytes(pickle.dumps([tuple(case) for case in cases]))
        subprocess.run(
            [sys.executable, *options, "test_submission.py"],
            cwd=folder,
            env=os.environ | DETERMINISTIC_ENV | FAST_START_ENV,
            stdout=subprocess.DEVNULL,
            check=True,
        )
