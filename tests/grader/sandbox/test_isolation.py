"""Tests that a child inherits no secret, and cannot affect the next submission."""

from grader.process.client import GradingProcess
from tests.grader.samples import MEAN, exercise, mean


def cell_value(grading, source):
    [events] = grading.run_cells([("cell", source)])
    assert events[-1]["type"] == "value", events
    return events[-1]["text"]


def test_a_child_holds_no_descriptor_but_its_own_and_no_environment(monkeypatch):
    monkeypatch.setenv("CANARY", "secret")
    source = """import os, stat
def kind(n):
    try: return stat.filemode(os.fstat(n).st_mode)[0]
    except OSError: return ""
"".join(map(kind, range(200))), "CANARY" in os.environ"""
    with GradingProcess() as fresh:
        assert cell_value(fresh, source) == "('cccs', False)"


def test_a_submission_cannot_affect_the_next(grading):
    tampering = mean(
        "return 0", "import builtins, math; math.left = 1; builtins.sum = lambda xs: 0"
    )
    assert grading.grade(MEAN, tampering, seed=1)["verdict"] == "wrong"
    honest = mean("return sum(xs) / len(xs)", "import math; assert not hasattr(math, 'left')")
    assert grading.grade(MEAN, honest, seed=1)["verdict"] == "passed"


def test_a_child_inherits_no_solution_check_or_earlier_submission(grading):
    marked = exercise(MEAN.check + "MARK = 'kestrel-1'", MEAN.solution + "MARK = 'kestrel-2'")
    grading.grade(marked, mean("return 0", "MARK = 'kestrel-3'"), seed=1)
    source = """import gc
gc.unfreeze()
own = ["kestrel" + "-9"]
held = (x for each in gc.get_objects() for x in gc.get_referents(each))
sorted({x[-1] for x in held if type(x) is str and x[:-2] == "kestrel"})"""
    assert cell_value(grading, source) == "['9']"
