from dataclasses import replace

import pytest

from tests.grader.kinds.tests.exercises import exercise, verdicts
from tests.support.tiers import assert_gives_way

SOLUTION = "def double(n):\n    return 2 * n\n"
PYTEST = """
import pytest
from sums import double

@pytest.mark.points(3)
def test_zero():
    '''Doubles zero

    The rest is for staff.'''
    assert double(0) == 0

@pytest.mark.points(4)
@pytest.mark.parametrize("n", [1, 2])
def test_small(n):
    assert double(n) == n + n

def test_large():
    assert double(99) == 198
"""
UNITTEST = """
import unittest
from sums import double

class Doubles(unittest.TestCase):
    def test_a(self): self.assertEqual(double(1), 2)
    def test_b(self): self.assertEqual(double(2), 4)
    def test_c(self): self.assertEqual(double(3), 6)
"""
EXAMPLE = "from sums import double\n\ndef test_five():\n    assert double(5) == 10\n"


def test_hidden_tests_show_their_titles_points_and_endings(grading):
    sums = exercise(SOLUTION, PYTEST, points={"test_large": 3})
    report = grading.grade(sums, "def double(n): return n * n", 0)
    failed = {"verdict": "wrong", "message": "This test failed."}
    assert report["checks"] == [
        {"title": "Doubles zero", "verdict": "passed", "weight": 3},
        {"title": "test_small (case 1)", "weight": 2, **failed},
        {"title": "test_small (case 2)", "verdict": "passed", "weight": 2},
        {"title": "test_large", "weight": 3, **failed},
    ]
    assert report["score"] == 0.5


def test_examples_show_the_whole_failure(grading):
    sums = exercise(SOLUTION, PYTEST, EXAMPLE)
    [check] = grading.try_examples(sums, "def double(n):\n    print('got', n)\n    return 7")[
        "checks"
    ]
    assert "assert 7 == 10" in check["details"] and check["printed"] == "got 5\n"
    [check] = grading.try_examples(sums, "def double(n):\n    return n / 0")["checks"]
    assert (check["error"]["kind"], check["error"]["line"]) == ("ZeroDivisionError", 2)


def test_a_failure_does_not_advise_options_that_a_learner_cannot_give(grading):
    example = "from sums import double\ndef test_both(): assert [double(1), 0] == [2, 0]"
    report = grading.try_examples(exercise(SOLUTION, PYTEST, example), "def double(n): return 7")
    assert report["checks"][0]["details"].rstrip().endswith("At index 0 diff: 7 != 2")


def test_staff_see_why_a_hidden_test_failed(grading):
    report = grading.inspect(exercise(SOLUTION, UNITTEST), "def double(n): return 2", 0)
    assert "2 != 4" in report["checks"][1]["details"]


@pytest.mark.parametrize("runner", ["", "import pytest"])
@pytest.mark.parametrize(
    ("trouble", "verdict"),
    [
        ("__import__('os')._exit(0)", "crashed"),
        ("__import__('ctypes').string_at(0)", "crashed"),
        ("bytes(10**10)", "out_of_memory"),
        ("double(n)", "crashed"),
    ],
)
def test_one_test_that_crashes_costs_only_its_own_points(runner, trouble, verdict, grading):
    code = f"def double(n): return {trouble} if n == 2 else 2 * n"
    report = grading.grade(exercise(SOLUTION, runner + UNITTEST), code, 0)
    assert verdicts(report) == ["passed", verdict, "passed"]


def test_one_endless_test_costs_only_its_own_points(grading):
    sums = exercise(SOLUTION, UNITTEST)
    code = "import time\ndef double(n):\n    while n == 2: time.sleep(9)\n    return 2 * n"
    assert verdicts(grading.grade(sums, code, 0)) == ["passed", "too_slow", "passed"]
    assert_gives_way(grading, sums, code)


@pytest.mark.parametrize("tests", [PYTEST, UNITTEST])
@pytest.mark.parametrize(
    ("code", "verdict", "message"),
    [
        ("def double(n)", "invalid", "Python cannot read your code at line 1."),
        ("def twice(n): pass", "invalid", "Your code does not define double."),
        ("import requests", "invalid", "Line 1 imports requests"),
        ("\n1 / 0", "crashed", "Your code stopped at line 2"),
    ],
)
def test_code_that_does_not_load_is_told_why(tests, code, verdict, message, grading):
    report = grading.grade(exercise(SOLUTION, tests), code, 0)
    assert (report["verdict"], report["score"]) == (verdict, 0)
    assert report["message"].startswith(message)


def test_a_file_that_cannot_be_imported_leaves_the_others_their_points(grading):
    half = "from sums import half\ndef test_half(): assert half(2) == 1"
    sums = exercise(
        SOLUTION + "def half(n): return n / 2", {"test_a.py": half, "test_b.py": EXAMPLE}
    )
    report = grading.grade(sums, SOLUTION, 0)
    assert verdicts(report)[1] == "passed" and report["score"] == 0.5
    assert "does not define half" in report["message"]


@pytest.mark.parametrize(
    ("fixture", "expected"),
    [("setUpClass", ["wrong"] * 3), ("tearDownClass", ["passed"] * 2 + ["wrong"])],
)
def test_a_failing_class_fixture_counts(fixture, expected, grading):
    tests = f"{UNITTEST}    @classmethod\n    def {fixture}(cls): assert double(9) == 18"
    report = grading.grade(exercise(SOLUTION, tests), "def double(n): return 2 * n % 10", 0)
    assert verdicts(report) == expected


def test_a_test_that_only_the_learner_skips_or_lacks_does_not_pass(grading):
    tests = """
        import pytest, sums
        def test_extra():
            if not hasattr(sums, "extra"): pytest.skip()
        @pytest.mark.parametrize("n", sums.SIZES)
        def test_size(n): assert n
    """
    report = grading.grade(exercise("extra, SIZES = 0, [1, 2]", tests), "SIZES = [1]", 0)
    assert verdicts(report) == ["wrong", "passed", "wrong"]


def test_packages_on_both_sides(grading):
    code = {
        "shop/__init__.py": "from .tax import add_tax",
        "shop/tax.py": "from rates import RATE\n",
    }
    code["shop/tax.py"] += "def add_tax(n): return n * RATE"
    tests = {
        "__init__.py": "",
        "helpers.py": "PRICE = 5",
        "unit/conftest.py": "import pytest\n@pytest.fixture\ndef rate(): return 3",
        "unit/test_tax.py": """
            import shop.tax, sums
            from ..helpers import PRICE
            def test_tax(rate, monkeypatch):
                monkeypatch.setattr("shop.tax.RATE", rate)
                assert sums.shop.add_tax(PRICE) == shop.tax.add_tax(PRICE) == 15
        """,
    }
    settings = {"other_solution_files": code, "supplied": {"rates.py": "RATE = 2"}}
    shop = exercise("import shop", tests, several_files=True, **settings)
    assert verdicts(grading.grade(shop, shop.solution_files, 0)) == ["passed"]


@pytest.mark.parametrize("value", ["1, [2.0]", "True, [2]", "True, Numbers([2.0])"])
def test_exact_types(value, grading):
    tests = "import sums\ndef test(): assert sums.f() == (True, [2.0])"
    loose = exercise("def f(): return True, [2.0]", tests)
    exact, code = (
        replace(loose, exact_types=True),
        f"class Numbers(list): pass\nf = lambda: ({value})",
    )
    assert verdicts(grading.grade(loose, code, 0)) == ["passed"]
    assert verdicts(grading.grade(exact, code, 0)) == ["wrong"]
    assert verdicts(grading.grade(exact, exact.solution, 0)) == ["passed"]


def test_source_rules_apply(grading):
    sums = exercise(SOLUTION, UNITTEST, forbid=("sum",))
    assert grading.grade(sums, "def double(n): return sum([n, n])", 0)["verdict"] == "invalid"


def errors(grading, sums, mutants=False):
    return [f"{file}:{line}: {text}" for file, line, text in grading.verify(sums, 1, mutants)]


def test_a_test_that_needs_one_process_is_named(grading):
    tests = """
        import sys, sums
        def test_caller():
            assert sums.ask(lambda: sys._getframe(1).f_code.co_name) == "ask"
    """
    apart = exercise("def ask(f): return f()", tests, starter="def ask(f): pass")
    [error] = errors(grading, apart)
    assert error.startswith("tests/test_sums.py:3: test_caller behaves differently")
    assert "isolated: false" in error and "forge" in error
    assert grading.grade(apart, apart.solution, 0)["verdict"] == "grader_error"
    together = replace(apart, isolated=False)
    assert errors(grading, together) == []
    assert verdicts(grading.grade(together, "def ask(f): return 1 / 0", 0)) == ["crashed"]


@pytest.mark.parametrize(
    ("tests", "settings", "error"),
    [
        ("import sums\ndef test(): sums.double(1)", {}, "code that does nothing passes"),
        ("import sums\ndef check(): assert sums.double(1)", {}, "no test in this folder runs"),
        ("import sums\ndef test(): assert sums.double(1) == 3", {}, ":2: the solution fails test"),
        ("def test(:", {}, "does not load with the solution"),
        ("import homework", {}, "set `module: homework` in exercise.md"),
        ("def test(absent): pass", {}, "no fixture named 'absent'"),
        (PYTEST.replace("(3)", "('3')"), {}, "give points as one number"),
        (PYTEST, {"points": {"test_lage": 2}}, "'test_lage', which is not a test"),
        (PYTEST, {"starter": SOLUTION}, "the starter passes every test"),
        (EXAMPLE, {"mistakes": {"ten": "'Ten?'\ndouble = lambda n: 10"}}, "mistakes/ten.py:1"),
    ],
)
def test_check_finds_an_authors_error(tests, settings, error, grading):
    assert error in errors(grading, exercise(SOLUTION, tests, **settings))[0]


def test_a_refactoring_starter_may_pass_and_a_mutant_may_not(grading):
    tests = "import sums\ndef test(): assert sums.double(0) == 0"
    sums = exercise(SOLUTION, tests, starter=SOLUTION, refactoring=True)
    assert errors(grading, sums) == []
    assert "the mutant '2 * n -> 3 * n' passes" in errors(grading, sums, mutants=True)[0]
