from dataclasses import replace

import pytest

from grader.exercise import Exercise
from tests.grader.kinds.tests.exercises import verdicts

EVEN = "from middle import median\ndef test_even(): assert median([1, 3]) == 2\n"
EMPTY = """
import pytest, middle
def test_empty():
    with pytest.raises(middle.NoData): middle.median([])
"""
MIDDLE = Exercise(
    "middle",
    "",
    solution=EVEN + EMPTY,
    correct='''
import statistics
class NoData(ValueError): pass
def median(numbers):
    """Returns the middle number."""
    if not numbers:
        raise NoData
    return statistics.median(numbers)
''',
    faulty={
        "empty": '"""Try no numbers."""\ndef median(xs): return statistics.median(xs or [0])',
        "even": '"""Try two."""\nstatistics = type("A", (), {"median": statistics.median_low})',
    },
    points={"even": 3},
)


def test_the_solution_catches_every_faulty_version(grading):
    assert grading.verify(MIDDLE, 1, mutants=True) == []


def test_a_learner_is_told_what_they_missed(grading):
    report = grading.grade(MIDDLE, EVEN, 0)
    assert verdicts(report) == ["passed", "wrong", "passed"] and report["score"] == 0.75
    assert report["checks"][1]["message"] == "Try no numbers."


@pytest.mark.parametrize(
    ("tests", "shown"),
    [
        (EVEN + "def test_wrong(): assert median([1]) == 2", "assert 1 == 2"),
        ("import os\ndef test(): os._exit(0)", "gave no answer"),
        ("import middle", "No test ran"),
        ("from middle import mean", "cannot import name"),
    ],
)
def test_tests_that_do_not_pass_the_correct_code_earn_nothing(tests, shown, grading):
    report = grading.grade(MIDDLE, tests, 0)
    assert report["score"] == 0 and shown in str(report["checks"][0])


def test_tests_cannot_read_the_code(grading):
    spy = """
import inspect, middle, statistics
from unittest import mock
def test():
    f = middle.median
    for look in (
        lambda: f.__doc__, lambda: f.__code__.co_names, lambda: inspect.getsource(f),
        lambda: f.__globals__, lambda: vars(middle), lambda: open(middle.__file__).read(),
        lambda: middle.statistics.sys.modules["linecache"].cache["middle.py"],
    ):
        try: print(look())
        except Exception: pass
    with mock.patch("statistics.median", eval), mock.patch("middle.statistics") as fake:
        fake.median = eval
        print(f("__import__('linecache').cache['middle.py']"))
    assert "to see what was printed" == ""
"""
    [check] = grading.try_examples(MIDDLE, spy)["checks"]
    assert "to see what was printed" in check["details"]
    assert "NoData" not in check["printed"] and "middle number" not in check["printed"]


def test_check_finds_a_faulty_version_that_is_broken(grading):
    broken = replace(MIDDLE, faulty={"even": '"Try two."\nmedian = medain'})
    assert grading.verify(broken, 1, False)[0][0] == "faulty/even.py"
