import os
import signal
import subprocess
import sys
import threading

import psutil
import pytest

from grader.process import client
from grader.process.client import GradingProcess, ProcessDied, TimeBudgetExceeded
from tests.grader.samples import MEAN, exercise, mean

F = "def f(): return 1"


def checking(body):
    return exercise(f"\n@check('Sample')\ndef sample(code, rng):\n    {body}", F)


@pytest.mark.parametrize(
    ("broken", "fault"),
    [
        (checking("return code.f() / 0"), "check.py:4: ZeroDivisionError"),
        (checking("return code.g()"), "solution.py:1: the solution fails sample"),
        (checking("code.f()"), "check.py:2: sample returns nothing"),
        (checking("return 1"), "check.py:2: sample never calls the code"),
        (checking("return code.f(), code.f"), "f is not called"),
        (checking("return code.f() * float('nan')"), "NaN"),
        (checking("return code.f("), "check.py:4: SyntaxError"),
        (exercise("", F), "check.py:1: there is no check"),
    ],
)
def test_a_broken_exercise_is_a_grader_error_that_names_the_line(grading, broken, fault):
    report = grading.grade(broken, F, seed=1)
    assert report["verdict"] == "grader_error"
    assert fault in report["fault"]


def test_a_check_that_fails_only_on_the_learners_result_is_the_learners_failure(grading):
    assert grading.grade(checking("return 1 / code.f()"), "f = lambda: 0", 1)["verdict"] == "wrong"


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ("while True: pass", "check.py:4: this did not finish"),
        ("import itertools; sum(itertools.repeat(0))", "hangs"),
    ],
)
def test_a_check_that_hangs_is_stopped(grading, monkeypatch, body, fault):
    grading.start()
    with monkeypatch.context() as patch:
        patch.setattr(client, "SILENT_SECONDS", 0.5)
        assert fault in grading.grade(checking(body), F, seed=1)["fault"]
    assert grading.grade(MEAN, MEAN.solution, seed=1)["verdict"] == "passed"


def test_running_out_of_patience_is_no_verdict(grading):
    with pytest.raises(TimeBudgetExceeded):
        grading.grade(MEAN, mean("while True: pass"), seed=1, patience=0.1)
    assert grading.grade(MEAN, MEAN.solution, seed=1, patience=1)["verdict"] == "passed"


@pytest.mark.parametrize("generation", [0, 1, 2], ids=["grading process", "fork server", "child"])
def test_a_kill_from_outside_is_never_blamed_on_the_learner(generation):
    with GradingProcess() as grading:
        grading.grade(MEAN, MEAN.solution, seed=1)
        top = psutil.Process(grading.pid)

        def kill():
            for victim in [[top], top.children(), top.children()[0].children()][generation]:
                os.kill(victim.pid, signal.SIGKILL)

        threading.Timer(0.3, kill).start()
        with pytest.raises(ProcessDied):
            grading.grade(MEAN, mean("import time; time.sleep(99)"), seed=1)
        assert grading.grade(MEAN, MEAN.solution, seed=1)["verdict"] == "passed"


def test_closing_leaves_no_process_and_no_folder():
    with GradingProcess() as grading:
        grading.grade(MEAN, MEAN.solution, seed=1)
        top = psutil.Process(grading.pid)
        family, folder = [top, *top.children(recursive=True)], top.cwd()
    _, left = psutil.wait_procs(family, timeout=0.5)
    assert [each for each in left if each.status() != psutil.STATUS_ZOMBIE] == []
    assert not os.access(folder, os.F_OK)


def test_cells_share_a_namespace_and_a_stopped_one_ends_the_run(grading):
    cells = [
        ("a", "x = 2"),
        ("b", "x * slider('k', 1, 9)", {"k": 4}),
        ("c", "while 1: 0"),
        ("d", "x"),
    ]
    _, second, third, fourth = grading.run_cells(cells, seconds=0.3)
    assert second[-1] == {"type": "value", "text": "8"}
    assert third[-1]["error"]["kind"] == "TimeoutError"
    assert fourth == []


def test_a_fork_server_ends_quietly_where_another_has_tidied_up():
    script = (
        "import os; from grader.engine.grader import Grader\n"
        "sandbox = Grader().sandbox; sandbox.child(); sandbox.folder.rmdir(); os._exit(0)"
    )
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert ended.stderr == b""
