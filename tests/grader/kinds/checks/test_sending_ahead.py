"""Which cases the code can see before it has answered the one before, and what that changes."""

import random

import pytest

from grader.api.rng import CaseId, Rng, has_been_used
from grader.engine.grader import RUNTIME, Grader
from grader.engine.submission_process import SubmissionProcess, TimeBudget
from grader.kinds.checks import run_cases
from grader.sandbox import Sandbox
from tests.grader.samples import exercise

RIGHT = "def double(x, case): return 2 * x"
DOUBLES = exercise(
    """
    @check("Doubles", cases=40)
    def doubles(code, rng):
        return code.double(rng.randint(1, 10**6), rng.case)

    @check("Doubles again", cases=3)
    def again(code, rng):
        return code.double(rng.randint(1, 10**6), -1)
    """,
    RIGHT,
)


@pytest.fixture(scope="module")
def grader():
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(".")
        loaded = Grader(Sandbox(RUNTIME))
        yield loaded
        loaded.close()


@pytest.fixture
def sent_ahead(monkeypatch):
    """The calls that were sent ahead. All code counts as quick, however busy the machine is."""
    sent, send = [], SubmissionProcess.send_ahead

    def record(process, request):
        is_sent = send(process, request)
        sent.extend([request] * is_sent)
        return is_sent

    monkeypatch.setattr(SubmissionProcess, "send_ahead", record)
    monkeypatch.setattr(run_cases, "QUICK_SECONDS", 99)
    return sent


def grade(grader, sample, code):
    return grader.load(sample).grade(sample.complete(code), 1, TimeBudget())


def verdicts(report):
    return [check["verdict"] for check in report["checks"]]


def test_random_cases_of_one_call_are_sent_ahead_but_never_a_checks_first(grader, sent_ahead):
    assert grade(grader, DOUBLES, RIGHT)["verdict"] == "passed"
    # The 34th also goes alone, after the most that may wait at once.
    assert len(sent_ahead) == 38 + 2


@pytest.mark.parametrize(
    "body",
    [
        "return code.double(2**rng.case, 0)",
        "return code.double(code.double(rng.random(), 0), 0)",
        "return code.double(rng.random(), lambda: 1)",
    ],
    ids=["each input is the last answer", "two calls", "a function"],
)
def test_a_case_that_could_give_an_answer_away_is_not_sent_ahead(grader, sent_ahead, body):
    sample = exercise(f"\n@check('Doubles', cases=5)\ndef doubles(code, rng):\n    {body}", RIGHT)
    assert grade(grader, sample, RIGHT)["verdict"] == "passed"
    assert sent_ahead == []


@pytest.mark.parametrize(
    ("fifth", "ninth", "verdict"),
    [
        ("return 0", "pass", "wrong"),
        ("return 0", "while True: pass", "wrong"),
        ("return 0", "os._exit(0)", "wrong"),
        ("return 'x' * 10**6", "return 'x' * 10**6", "wrong"),
        ("os._exit(0)", "pass", "crashed"),
        ("pass", "raise ValueError", "crashed"),
    ],
)
def test_the_report_is_that_of_one_case_at_a_time(
    grader, sent_ahead, monkeypatch, fifth, ninth, verdict
):
    lines = ["if case == 5:", f"    {fifth}", "if case == 9 and hidden:", f"    {ninth}"]
    # Only the hidden cases print nowhere, and the public ones need not wait for the loop.
    lines = ["hidden = not sys.stdout.on_print", *lines, "return 2 * x"]
    code = "import os, sys\ndef double(x, case):\n" + "".join(f"    {x}\n" for x in lines)
    report = grade(grader, DOUBLES, code)
    assert sent_ahead
    assert verdicts(report) == [verdict, "passed"]
    monkeypatch.setattr(run_cases, "QUICK_SECONDS", 0)
    assert grade(grader, DOUBLES, code) == report


def test_a_check_can_ask_more_about_another_answer_but_the_code_cannot_change_it(
    grader, sent_ahead
):
    check = """
    @check("Gives a multiple", cases=6)
    def multiple(code, rng):
        x = rng.randint(2, 10**6)
        answer = code.multiple(x)
        return answer == 2 * x or (answer % x == 0 and code.factor() == answer // x)
    """
    sample = exercise(check, "def multiple(x): return 2 * x")
    remembers = "def multiple(x):\n    global k\n    k = 3 + x % 7\n    return k * x\n"
    assert grade(grader, sample, f"{remembers}def factor(): return k")["verdict"] == "passed"
    assert sent_ahead
    corrects_itself = """
seen = []
def multiple(x):
    seen.append(x)
    return 2 * x if len(seen) != 3 else 3 * x
def factor(): return 2
"""
    assert grade(grader, sample, corrects_itself)["verdict"] == "wrong"


@pytest.mark.parametrize("draw", [random.Random.random, lambda rng: rng.choice("ab")])
def test_a_draw_from_rng_is_noticed(draw):
    rng = Rng(CaseId(1, "check", 0))
    assert not has_been_used(rng)
    draw(rng)
    assert has_been_used(rng)


COUNTS_CALLS = """
calls = 0
def double(x, case):
    global calls
    calls += 1
    return 0 if case == 5 or calls > 9 else 2 * x
"""


def test_cases_after_a_failure_leave_no_trace_in_the_next_check(grader, sent_ahead, monkeypatch):
    report = grade(grader, DOUBLES, COUNTS_CALLS)
    assert sent_ahead
    assert verdicts(report) == ["wrong", "passed"]
    monkeypatch.setattr(run_cases, "QUICK_SECONDS", 0)
    assert grade(grader, DOUBLES, COUNTS_CALLS) == report


def test_the_next_check_sees_what_the_cases_before_a_failure_left(grader, sent_ahead):
    code = """
import os
calls = 0
def double(x, case):
    global calls
    calls += 1
    if case == 9:
        os._exit(0)
    return 0 if calls >= 6 else 2 * x
"""
    assert verdicts(grade(grader, DOUBLES, code)) == ["wrong", "wrong"]
    assert sent_ahead


def test_right_code_that_keeps_state_sees_each_case_once(grader, sent_ahead):
    check = """
    @check("Gives an unused name", cases=6)
    def unused(code, rng):
        name = f"user{rng.random()}"
        given = code.register(name)
        return given == name or code.owner(given) == name
    """
    sample = exercise(check, "def register(name): return name")
    code = """
owners = {}
def register(name):
    assert name not in owners.values()
    owners[len(owners)] = name
    return len(owners) - 1
def owner(number): return owners[number]
"""
    assert grade(grader, sample, code)["verdict"] == "passed"
    assert sent_ahead


def test_a_case_gains_no_time_while_later_ones_are_being_made(grader, sent_ahead):
    check = """
    import time
    @check("Doubles", cases=3, seconds=0.1)
    def doubles(code, rng):
        time.sleep(0.25 * (rng.case == 2))
        return code.double(rng.random(), rng.case)
    """
    sample = exercise(check, RIGHT)
    code = "import time\ndef double(x, case):\n    time.sleep(0.2 * (case == 1))\n    return 2 * x"
    assert grade(grader, sample, code)["verdict"] == "too_slow"
    assert sent_ahead
