"""What a grading process does with code that runs long."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from textwrap import indent

import psutil
import pytest

from grader.exercise import Exercise
from grader.process.client import GaveWay, GradingProcess
from tests.grader.samples import MEAN, exercise, mean
from tests.support.servers import eventually
from tests.support.tiers import assert_gives_way, in_tier

RIGHT = "return sum(xs) / len(xs)"
COMPUTE = "import time\nend = time.process_time() + 0.15\nwhile time.process_time() < end: pass"


def descendants(grading):
    return psutil.Process(grading.pid).children(recursive=True)


def test_quick_code_asks_for_no_other_place(grading):
    grading.grade(MEAN, MEAN.solution, seed=1)
    with in_tier(grading, 0, pytest.fail):
        assert grading.grade(MEAN, MEAN.solution, seed=1)["verdict"] == "passed"


def test_code_that_runs_long_asks_for_each_tier_in_turn_and_loses_its_priority(grading):
    asked = []

    def may_enter(tier):
        asked.append((tier, max(each.nice() for each in descendants(grading))))
        return tier == 2

    with in_tier(grading, 0, may_enter), pytest.raises(GaveWay):
        grading.grade(MEAN, mean(RIGHT, "import time; time.sleep(99)"), seed=1)
    assert asked == [(2, os.nice(0)), (3, 19)]


def test_code_in_a_later_tier_uses_only_an_idle_processor_and_gets_its_usual_verdict(grading):
    def is_idle(process):
        with suppress(OSError):
            return os.sched_getscheduler(process.pid) == os.SCHED_IDLE

    slow = mean(RIGHT, "import time; time.sleep(1.1)")
    grading.start()
    with in_tier(grading, 1, lambda tier: True), ThreadPoolExecutor(1) as thread:
        report = thread.submit(grading.grade, MEAN, slow, 1)
        eventually(lambda: any(map(is_idle, descendants(grading))))
        assert report.result()["verdict"] == "passed"


@pytest.mark.parametrize("code", [mean("while True: pass"), "while True: pass"])
def test_code_that_gives_way_is_killed_and_the_process_carries_on(grading, code):
    grading.grade(MEAN, MEAN.solution, seed=1)
    pid = grading.pid
    assert_gives_way(grading, MEAN, code)
    eventually(lambda: all(x.status() != psutil.STATUS_RUNNING for x in descendants(grading)))
    assert grading.grade(MEAN, MEAN.solution, seed=1)["verdict"] == "passed"
    assert grading.pid == pid


def test_a_check_that_catches_everything_cannot_turn_giving_way_into_a_verdict(grading):
    check = """
@check("Catches everything", cases=1)
def careless(code, rng):
    apply = code.apply
    try:
        return apply(lambda: 1)
    except:
        return 0
"""
    careless = exercise(check, "def apply(f): return f()")
    assert_gives_way(grading, careless, "import time\ndef apply(f): time.sleep(2); return f()")


def test_a_process_whose_job_runs_long_keeps_no_spare_children():
    def count_children():
        [fork_server] = psutil.Process(process.pid).children()
        return sum(x.status() != psutil.STATUS_ZOMBIE for x in fork_server.children())

    def may_enter(tier):
        eventually(lambda: count_children() == {2: 2, 3: 1}[tier])
        return tier == 2

    with GradingProcess() as process, in_tier(process, 0, may_enter), pytest.raises(GaveWay):
        process.run_cells([("cell", "import time; time.sleep(9)")])


def test_code_that_is_unusually_slow_gives_way_but_not_while_a_cache_is_being_filled():
    slow = mean("return 0", "import time; time.sleep(0.5)")
    with_slow_mistake = replace(MEAN, mistakes={"slow": f'"""It is slow."""\n{slow}'})
    with GradingProcess() as process, in_tier(process, 0, lambda tier: True):
        process.unusual_after = 0.1
        assert process.grade(with_slow_mistake, mean("return 0"), seed=1)["verdict"] == "wrong"
        assert process.last_seconds > 0.1
        with pytest.raises(GaveWay) as raised:
            process.grade(with_slow_mistake, slow, seed=1)
    assert raised.value.tier == 1


def test_a_cell_gives_way_too(grading):
    with in_tier(grading, 2, lambda tier: False), pytest.raises(GaveWay) as raised:
        grading.run_cells([("cell", "import time; time.sleep(9)")])
    assert raised.value.tier == 3


def test_a_process_that_keeps_long_code_ends_only_the_fork_servers_that_it_is_not_using():
    def fork_server(process, source, packages):
        [[event]] = process.run_cells([("cell", f"{source}; import os; os.getppid()")], packages)
        return psutil.Process(int(event["text"]))

    with GradingProcess(True, 10, shared=True) as process:
        unused = fork_server(process, "import psutil", ["psutil"])
        with in_tier(process, 0, lambda tier: True):
            used = fork_server(process, "import idna, time; time.sleep(1)", ["idna"])
        eventually(lambda: not unused.is_running())
        assert used.is_running()


def test_shared_processes_fork_from_one_preloader_at_their_own_priority():
    def ancestors(process):
        [[event]] = process.run_cells([("cell", "import os; os.getppid()")])
        fork_server = psutil.Process(int(event["text"]))
        return fork_server, fork_server.parent()

    with GradingProcess(True, 10, shared=True) as a, GradingProcess(True, 15, shared=True) as b:
        (server_a, preloader_a), (server_b, preloader_b) = ancestors(a), ancestors(b)
        assert preloader_a == preloader_b and server_a != server_b
        assert (server_a.nice(), server_b.nice()) == (os.nice(0) + 10, os.nice(0) + 15)
    eventually(lambda: not server_a.is_running() and not server_b.is_running())


def test_long_code_is_stopped_while_it_is_asked_to_pause_and_that_time_does_not_count():
    states = []

    def wait_to_resume():
        eventually(lambda: psutil.STATUS_STOPPED in [x.status() for x in descendants(process)])
        states.append("stopped")
        time.sleep(0.7)

    with GradingProcess() as process, in_tier(process, 3, pytest.fail):
        process.should_pause, process.wait_to_resume = lambda: not states, wait_to_resume
        [[event]] = process.run_cells([("cell", f"{COMPUTE}\n7")], seconds=0.5)
    assert (states, event["text"]) == (["stopped"], "7")


def test_pauses_do_not_let_a_sleep_escape_its_time_limit():
    with GradingProcess() as process, in_tier(process, 3, pytest.fail):
        process.should_pause, process.wait_to_resume = lambda: True, lambda: time.sleep(0.3)
        [[event]] = process.run_cells([("cell", "import time; time.sleep(1.5); 7")], seconds=0.5)
    assert event["error"]["kind"] == "TimeoutError"


def test_code_that_a_test_may_time_keeps_its_priority_and_is_never_paused():
    test = b"import time\nfrom work import spin\ndef test_spin():\n    assert spin() == 7"
    code = f"def spin():\n{indent(COMPUTE.replace('0.15', '1.1'), '    ')}\n    return 7"
    timed = Exercise("work", "", code, tests={"test_work.py": test})
    priorities, pauses = set(), []

    def may_enter(tier):
        priorities.update(each.nice() for each in descendants(process))
        return True

    with GradingProcess() as process, in_tier(process, 1, may_enter):
        process.should_pause = lambda: pauses.append(True)
        assert process.grade(timed, code, seed=1)["verdict"] == "passed"
        assert (priorities, pauses) == ({os.nice(0)}, [])
        process.run_cells([("cell", COMPUTE)])
    assert pauses


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("import time", True),
        ("import os, timeit", True),
        ("from time import perf_counter", True),
        ("    from datetime import datetime", True),
        ("import timetable\ntime = 3", False),
    ],
)
def test_an_exercise_may_read_the_clock_if_its_checks_or_tests_import_one(source, expected):
    files = {"test_a.py": source.encode()}
    for part in (
        {"check": source},
        {"helpers": {"a": source}},
        {"tests": files},
        {"examples": files},
    ):
        assert replace(MEAN, **part).may_read_clock is expected
