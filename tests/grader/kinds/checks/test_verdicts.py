from dataclasses import replace

import pytest

from grader.process.client import GradingProcess
from tests.grader.samples import MEAN, TALLY, exercise, mean

RIGHT = "return sum(xs) / len(xs)"
SHORT_LIMIT = replace(MEAN, check=MEAN.check.replace("cases=", "seconds=0.3, cases="), mistakes={})


@pytest.mark.parametrize(
    "source",
    [
        mean("return np.mean(xs)", "import numpy as np"),
        mean("return np.array(sum(xs) / len(xs))", "import numpy as np"),
        mean("return __import__('numpy').mean(xs)"),
        mean("return Fraction(sum(xs), len(xs))", "from fractions import Fraction"),
        mean("return Decimal(sum(xs)) / len(xs)", "from decimal import Decimal"),
        "from statistics import mean",
        mean("return sum(x / len(xs) for x in xs)"),
        mean(RIGHT, "t = results = json = sys = None"),
        mean(RIGHT) + "if __name__ == '__main__':\n    import pandas\n    input()",
        mean("print('dbg', end=''); " + RIGHT),
        mean(RIGHT, "import sys; sys.stdout.reconfigure(encoding='utf-8')"),
        mean("xs.sort(); total = sum(xs) / len(xs); xs.clear(); return total"),
        mean(RIGHT, "try:\n    import pandas\nexcept ImportError:\n    plot([1, 2])"),
        mean(
            "return Box(sum(xs) / len(xs)).value",
            "from __future__ import annotations\nfrom dataclasses import dataclass\n"
            "@dataclass\nclass Box:\n    value: float",
        ),
        mean(RIGHT, "class Empty(ValueError): ...").replace("raise ValueError", "raise Empty"),
        mean(RIGHT, "import sqlite3, hashlib, zlib, logging; logging.warning('hello')"),
    ],
)
def test_right_code_passes_in_any_style(grading, source):
    report = grading.grade(MEAN, source, seed=1)
    assert (report["verdict"], report["score"]) == ("passed", 1), report


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        (mean("return float('nan')"), "wrong"),
        (mean("return ANY", "from unittest.mock import ANY"), "wrong"),
        (mean("return Same()", "class Same(float):\n    __eq__ = lambda *_: True"), "wrong"),
        (mean("return [sum(xs) / len(xs)]"), "wrong"),
        (mean("return str(sum(xs) / len(xs))"), "wrong"),
        (mean("return 10 ** 5000"), "wrong"),
        (mean("xs.append(xs); return xs"), "wrong"),
        (mean("return range(10 ** 12)"), "wrong"),
        (mean("print('dbg', end=''); return 0"), "wrong"),
        (mean("raise SystemExit(0)"), "crashed"),
        (mean("raise StopIteration"), "crashed"),
        (mean("raise KeyboardInterrupt"), "crashed"),
        (mean("os._exit(0)", "import os"), "crashed"),
        (mean("ctypes.string_at(0)", "import ctypes"), "crashed"),
        (mean("return mean(xs)"), "crashed"),
        (mean("return [0] * 10 ** 10"), "out_of_memory"),
    ],
)
def test_wrong_code_fails_only_the_check_that_it_breaks(grading, source, verdict):
    report = grading.grade(MEAN, source, seed=1)
    assert [check["verdict"] for check in report["checks"]] == [verdict, "passed"]
    assert (report["verdict"], report["score"]) == (verdict, 0.25)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def mean(xs:\n", "line 1"),
        ("x = 1\0", "cannot read"),
        ("(" * 5000, "cannot read"),
        ("", "does not define mean"),
        (mean("import sklearn"), "Line 4 imports sklearn"),
        ("from app import bundled", "imports app"),
    ],
    ids=lambda value: value[:20],
)
def test_code_that_cannot_be_run_is_invalid(grading, source, message):
    report = grading.grade(MEAN, source, seed=1)
    assert (report["verdict"], report["checks"]) == ("invalid", [])
    assert message in report["message"]


@pytest.mark.parametrize("source", ["raise SystemExit(0)", "import os; os._exit(0)"])
def test_code_that_exits_while_loading_has_crashed(grading, source):
    assert grading.grade(MEAN, mean(RIGHT) + source, seed=1)["verdict"] == "crashed"


def test_an_exception_is_identified_by_its_nearest_built_in_class(grading):
    runtime = replace(MEAN, solution=MEAN.solution.replace("ValueError", "RuntimeError"))
    unwritten = mean(RIGHT).replace("ValueError", "NotImplementedError")
    assert grading.grade(runtime, unwritten, seed=1)["score"] == 0.75


@pytest.mark.parametrize("body", ["while True: print(xs)", "import time; time.sleep(99)"])
def test_endless_code_is_too_slow_and_the_next_submission_is_unaffected(grading, body):
    report = grading.grade(SHORT_LIMIT, mean(body), seed=1)
    assert [check["verdict"] for check in report["checks"]] == ["too_slow", "passed"]
    assert len(report["checks"][0]["case"]["output"]) < 5000
    assert grading.grade(SHORT_LIMIT, mean(RIGHT), seed=1)["verdict"] == "passed"


def test_a_check_whose_value_is_zero_is_still_compared(grading):
    zero = exercise("\n@check('Zero')\ndef zero(code, rng): return code.f()", "def f(): return 0")
    verdicts = [grading.grade(zero, f"def f(): return {x}", 1)["verdict"] for x in (0.0, None, [])]
    assert verdicts == ["passed", "wrong", "wrong"]


def test_changing_an_argument_fails_only_where_a_check_asks(grading):
    check = "\n@check('Keeps')\ndef keeps(code, rng): return changes(code.low, [3, 1, 2])"
    keeps = exercise(check, "def low(xs): return min(xs)")
    assert grading.grade(keeps, "def low(xs): return sorted(xs)[0]", 1)["verdict"] == "passed"
    report = grading.grade(keeps, "def low(xs): xs.sort(); return xs[0]", 1)
    assert "changed what it was given" in report["checks"][0]["case"]["difference"]


def test_objects_stay_in_the_sandbox_and_keep_their_identity(grading):
    on_a_list = TALLY.solution.replace("class Tally:", "class Tally(list):")
    assert grading.grade(TALLY, on_a_list, seed=1)["verdict"] == "passed"
    report = grading.grade(TALLY, TALLY.solution.replace("return self\n", "\n"), seed=1)
    assert [check["verdict"] for check in report["checks"]] == ["passed", "wrong", "crashed"]


def test_code_that_uses_random_gets_the_same_verdict_every_time(grading):
    nondeterministic = mean(
        "return sum(xs) / len(xs) + (random.random() < 0.1) * 99", "import random"
    )
    for seed in range(8):
        assert grading.grade(MEAN, nondeterministic, seed) == grading.grade(
            MEAN, nondeterministic, seed
        )
    assert len({grading.grade(MEAN, nondeterministic, seed)["verdict"] for seed in range(12)}) == 2


def test_a_score_must_meet_its_bound_and_have_the_right_length(grading):
    scored = exercise(
        """
        @check("Mostly right", expect=at_least(0.9, relative=True))
        def mostly(code, rng):
            xs = [rng.random() for _ in range(200)]
            return accuracy(code.big(xs), [x > 0.5 for x in xs])
        """,
        "def big(xs): return [x > 0.5 for x in xs]",
    )
    near, far = (f"def big(xs): return [x > {cut} for x in xs]" for cut in (0.51, 0.9))
    assert grading.grade(scored, near, 1)["verdict"] == "passed"
    assert "needs at least 0.9" in grading.grade(scored, far, 1)["checks"][0]["case"]["difference"]
    short = grading.grade(scored, "def big(xs): return [xs[0] > 0.5]", 1)
    assert short["checks"][0]["case"]["difference"] == "Expected 200 predictions, not 1."


def test_a_timed_check_says_how_many_times_too_slow_the_code_is(grading):
    timed = exercise(
        """
        @check("Keeps up", slowdown=20)
        def keeps_up(code, rng):
            return code.distinct(list(range(rng.size(5, 40_000))))
        """,
        "def distinct(xs): return len(set(xs))",
    )
    assert grading.grade(timed, "def distinct(xs): return len({*xs})", 1)["verdict"] == "passed"
    slow = grading.grade(timed, "def distinct(xs): return sum(xs.count(x) for x in xs)", 1)
    assert slow["verdict"] == "too_slow"
    assert "times slower than allowed" in slow["checks"][0]["message"]


def test_growth_compares_the_last_case_with_the_codes_own_time_on_the_others(grading):
    def costing(steps):
        return f"def f(n): sum(range({steps})); return n"

    timed = exercise(
        """
        @check("Keeps up", cases=2, slowdown=200, growth=4)
        def keeps_up(code, rng):
            return code.f([1, 100][rng.case % 2])
        """,
        costing("200_000"),
    )
    assert grading.grade(timed, costing("4_000_000"), 1)["verdict"] == "passed"
    [growing] = grading.grade(timed, costing("n * 40_000"), 1)["checks"]
    assert growing["verdict"] == "too_slow"
    assert growing["message"].endswith("slower than allowed on the largest input.")


def test_data_files_are_opened_by_name_and_only_by_their_own_exercise(grading):
    check = "\n@check('Reads')\ndef reads(code, rng): return code.f()"
    reading = "def f(): return open('data/x.csv').read()"
    with_file = exercise(check, reading, files={"data/x.csv": b"1,2"})
    assert grading.grade(with_file, reading, 1)["verdict"] == "passed"
    without = exercise(check, "def f(): return '1,2'")
    assert grading.grade(without, reading, 1)["verdict"] == "crashed"


def test_without_a_sandbox_time_and_memory_are_still_limited():
    default_limit = replace(MEAN, mistakes={})
    hog = mean("keep = []\n    while True: keep.append(b'x' * 10 ** 7)")
    with GradingProcess(confined=False) as unconfined:
        assert unconfined.grade(default_limit, mean(RIGHT), 1)["verdict"] == "passed"
        assert unconfined.grade(SHORT_LIMIT, mean("while True: pass"), 1)["verdict"] == "too_slow"
        assert unconfined.grade(default_limit, hog, 1)["verdict"] == "out_of_memory"


def test_a_byte_order_mark_is_ignored_however_the_code_is_run(grading):
    source = "\ufeff" + MEAN.solution
    assert grading.try_examples(MEAN, source)["verdict"] == "passed"
    assert grading.inspect(MEAN, source, 0)["verdict"] == "passed"


@pytest.mark.parametrize(("answer", "runs"), [("1", 1), ("1.0", 2)])
def test_a_check_runs_again_only_if_an_answer_is_not_identical(grading, tmp_path, answer, runs):
    log = tmp_path / "runs"
    check = f"""
        @check("Logs its runs", cases=1)
        def logs(code, rng):
            with open({str(log)!r}, "a") as file:
                file.write("x")
            return code.f()
    """
    logging = exercise(check, "def f(): return 1")
    grading.examples(logging)  # Loading an exercise also runs its checks.
    log.write_text("")
    assert grading.grade(logging, f"def f(): return {answer}", 1)["verdict"] == "passed"
    assert len(log.read_text()) == runs


def test_a_seeds_cases_depend_on_the_checks_function_name_but_not_its_title_or_slug(grading):
    def hidden_call(**changes):
        report = grading.inspect(replace(MEAN, **changes), mean("return 0"), seed=1)
        return report["checks"][0]["case"]["call"]

    assert hidden_call(slug="average") == hidden_call()
    assert hidden_call(check=MEAN.check.replace("Finds the mean", "Averages")) == hidden_call()
    assert hidden_call(check=MEAN.check.replace("def typical", "def usual")) != hidden_call()


def test_a_checks_asserts_hold_even_if_the_server_runs_optimised(monkeypatch):
    check = "\n@check('Asserts')\ndef asserts(code, rng):\n    assert code.f()\n    return 1"
    monkeypatch.setenv("PYTHONOPTIMIZE", "1")
    with GradingProcess() as process:
        report = process.grade(exercise(check, "f = lambda: 1"), "f = lambda: 0", 1)
    assert report["verdict"] == "wrong"
