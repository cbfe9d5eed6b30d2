import json
from base64 import b64decode

import pytest

from app.course import load_course
from app.grading.submitted_files import split_submission
from grader.engine.grader import RUNTIME
from grader.engine.submission_process import TimeBudget
from grader.kinds.notebooks import runs
from grader.kinds.notebooks.grader import NotebookGrader
from grader.sandbox import Sandbox
from tests.support.notebooks import (
    SLUG,
    SOLUTION,
    rainfall_notebook,
    write_exercise,
    write_rainfall,
)
from tests.support.tiers import assert_gives_way

THREE = {"a": "a = 1", "b": "b = 2", "c": "c = b + 1"}
THREE_TESTS = {
    "examples/a.py": "assert a == 1",
    "tests/b.py": "assert b == 2",
    "tests/c.py": "assert c == 3",
}


def test_a_notebook_with_pandas_gets_its_points_and_keeps_the_figure_to_mark(tmp_path, grading):
    page = load_course(write_rainfall(tmp_path)).exercises[SLUG]

    def grade(answers):
        script, _ = split_submission(rainfall_notebook(**answers), page)
        return grading.grade(page.exercise, script, 0)

    right = grade(SOLUTION)
    assert [(x["question"], x["weight"]) for x in right["checks"]] == [
        *[("q1", 1), ("q1", 1)],
        *[("q2", 1), ("q2", 2)],
    ]
    assert (right["verdict"], right["score"], list(right["outputs"])) == ("passed", 1, ["chart"])
    assert b64decode(right["outputs"]["chart"][0]["png"]).startswith(b"\x89PNG")
    means = "totals = rain.groupby('town')['mm'].mean()"
    assert grade(SOLUTION | {"totals": means})["score"] == 3 / 5
    blank = grade({})
    assert blank["score"] == 0
    assert "SECRET" not in json.dumps(blank)


@pytest.mark.parametrize(
    ("source", "kind"),
    [
        ("b = 1 / 0", "ZeroDivisionError"),
        ("def b(...):", "SyntaxError"),
        ("import seaborn", "ModuleNotFoundError"),
        ("import os; os._exit(0)", "RuntimeError"),
        ("b = bytearray(2**31)", "MemoryError"),
        ("b = input()", "EOFError"),
    ],
)
def test_a_failing_cell_costs_only_the_questions_that_need_it(small, source, kind):
    notebook = small(THREE | {"d": "d = a + 3"}, THREE_TESTS | {"examples/d.py": "assert d == 4"})
    report = notebook.grade(b=source)
    assert [x["verdict"] for x in report["checks"]] == ["passed", "wrong", "wrong", "passed"]
    failures = [(x["cell"], x["error"]["kind"]) for x in report["failed_cells"]]
    assert failures == [("b", kind), ("c", "NameError")]


def test_an_endless_cell_is_waited_for_once_and_then_skipped(small, monkeypatch):
    monkeypatch.setattr(runs, "MIN_SECONDS", 0.3)
    notebook, sandbox = small(THREE, THREE_TESTS), Sandbox(RUNTIME)
    exercise, budget = notebook.page.exercise, TimeBudget(100)
    try:
        sandbox.provide({})
        files = exercise.complete(notebook.script(a="while True: pass"))
        report = NotebookGrader(exercise, sandbox).grade(files, 0, budget)
    finally:
        sandbox.close()
    assert [x["verdict"] for x in report["checks"]] == ["wrong", "passed", "passed"]
    assert report["failed_cells"][0]["error"]["kind"] == "TimeoutError"
    assert 100 - budget.seconds < 0.6


def test_a_slow_notebook_gives_way_if_its_next_tier_is_full(small, grading):
    notebook = small(THREE, THREE_TESTS)
    assert_gives_way(grading, notebook.page.exercise, notebook.script(b="while True: pass"))


def test_tests_run_before_a_later_question_reuses_their_names(small):
    tests = {"tests/a.py": "assert x == 1", "tests/b.txt": ">>> x\n2\n"}
    assert small({"a": "x = 1", "b": "x = 2"}, tests).verdicts() == ["passed", "passed"]


def test_checking_a_question_runs_only_the_cells_above_it_and_its_public_tests(small, grading):
    notebook = small(THREE, THREE_TESTS | {"tests/a.py": "assert a"})
    report = grading.check_question(notebook.page.exercise, notebook.script(b="1 / 0"), "a")
    assert [x["title"] for x in report["checks"]] == ["A: Test 1"]
    assert "failed_cells" not in report


def test_magics_and_calls_of_otter_do_not_stop_a_cell(small):
    source = "%matplotlib inline\nimport otter\ngrader = otter.Notebook()\n!ls\n%time a = 1"
    assert small(THREE, THREE_TESTS).grade(a=source)["verdict"] == "passed"


def test_a_test_can_delete_and_replace_a_function_of_the_notebook(small):
    solution = {"a": "def one(): return 1", "b": "def two(): return one() + 1"}
    test = """
saved = one
del one
try:
    two()
except NameError:
    pass
else:
    raise AssertionError
one = lambda: 5
assert two() == 6
one = saved
# %%
assert two() == 2 and saved() == 1
"""
    notebook = small(solution, {"tests/a.py": "assert 'one' in globals()", "tests/b.py": test})
    assert notebook.verdicts() == ["passed"] * 3
    assert notebook.verdicts(b="def two(): return 2") == ["passed", "wrong", "passed"]


def test_a_test_sees_what_the_solution_does_to_a_global(small):
    solution = {"a": "count = 0\ndef add():\n    global count\n    count += 1"}
    notebook = small(solution, {"tests/a.py": "count = 10\nadd()\nassert count == 11"})
    assert notebook.verdicts() == ["passed"]
    assert notebook.verdicts(a="count = 0\ndef add(): pass") == ["wrong"]


def test_a_hidden_test_runs_in_place_of_the_public_one_with_its_title(small):
    tests = {
        "examples/a.py": "# %% Counts\n# points: 0\nassert next(numbers) == 0",
        "tests/a.py": "# %% Counts\nassert next(numbers) == 0\nassert next(numbers) == 1",
    }
    report = small({"a": "numbers = iter(range(9))"}, tests).grade()
    assert [(x["title"], x["verdict"]) for x in report["checks"]] == [
        ("A: Counts", "passed"),
        ("A: Counts (hidden)", "passed"),
    ]


def test_doctests_read_printed_text_and_either_way_of_showing_numpy_numbers(small):
    test = ">>> say()\nhello\n\n# %%\n>>> x > 1, x\n(True, 1.5)\n\n# %%\n>>> x\nnp.float64(1.5)\n"
    solution = {"a": "x = np.mean([1, 2])\ndef say(): print('hello')"}
    notebook = small(solution, {"tests/a.txt": test}, setup="import numpy as np")
    assert notebook.verdicts() == ["passed"] * 3
    assert notebook.verdicts(a="x = np.mean([1, 3])\ndef say(): pass") == ["wrong"] * 3


def test_the_authors_messages_are_shown(small):
    notebook = small({"a": "a = 1"}, {"tests/a.py": "# failure: Count.\n# success: Yes.\nassert a"})
    assert [notebook.grade(a=x)["checks"][0]["message"] for x in ("a = 1", "a = 0")] == [
        "Yes.",
        "Count.",
    ]


def test_a_supplied_module_and_its_classes_are_shared_with_the_tests(small):
    files = {"shapes.py": "class Box: pass", "tests/a.py": "assert isinstance(box, Box)"}
    setup, settings = "from shapes import Box", "supplied: [shapes.py]"
    notebook = small({"a": "box = Box()"}, files, setup=setup, settings=settings)
    assert notebook.verdicts() == ["passed"]
    assert notebook.verdicts(a="class Box: pass\nbox = Box()") == ["wrong"]


def test_ordinary_test_files_import_the_notebook_as_a_module(small):
    test = "from small import b\ndef test_b():\n    assert b == 2"
    notebook = small(THREE, {"examples/a.py": "assert a == 1", "tests/test_small.py": test})
    assert notebook.verdicts(c="def c(...):") == ["passed", "passed"]
    assert notebook.verdicts(a="1 / 0") == ["wrong", "passed"]
    assert notebook.verdicts(b="b = 3") == ["passed", "wrong"]


def test_a_cell_that_does_not_parse_does_not_hide_a_forbidden_name(small):
    report = small(THREE, THREE_TESTS, settings="forbid: [sorted]").grade(a="(", c="sorted([])")
    assert report["message"].startswith("Line 1 of code cell 4 uses sorted")
    assert report["verdict"] == "invalid"


def test_check_reports_a_failing_solution_and_learners_are_not_blamed(small):
    notebook = small(THREE | {"b": "b = 5"}, THREE_TESTS | {"tests/c.py": "assert c == 6"})
    [(file, line, message)] = notebook.verify()
    assert (file, line) == ("tests/b.py", 1)
    assert message.startswith('the solution fails "Hidden test 1"')
    assert notebook.grade(b="b = 2")["verdict"] == "grader_error"


def test_check_reports_a_mutant_that_survives(small):
    notebook = small({"a": "def f(x): return x < 3"}, {"tests/a.py": "assert f(1) and not f(9)"})
    assert notebook.verify() == []
    assert any("'x < 3 -> x <= 3' passes" in x[2] for x in notebook.verify(mutants=True))


def test_a_mutant_can_be_declared_equivalent(small):
    settings = 'equivalent: {"x < 3 -> x <= 3": "x is never 3"}'
    tests = {"tests/a.py": "assert f(1) and not f(9)"}
    notebook = small({"a": "def f(x): return x < 3"}, tests, settings=settings)
    assert not any("x <= 3" in x[2] for x in notebook.verify(mutants=True))


def test_check_reports_a_missing_package_even_with_no_solution(small):
    tests, starter = {"examples/a.py": "assert a == 1"}, {"a": "a = ..."}
    [(file, _, message)] = small(starter, tests, setup="import seaborn", starter=starter).verify()
    assert file == "starter.ipynb"
    assert "No module named 'seaborn'" in message


def test_code_that_is_only_marked_by_hand_is_accepted_and_its_chart_is_kept(tmp_path, grading):
    files = {"exercise.md": "---\nmanual: {Chart: 2}\n---\n# Draw\n", "starter.py": ""}
    exercise = load_course(write_exercise(tmp_path, "draw", files)).exercises["draw"].exercise
    report = grading.grade(exercise, "print(1)\nplot([1, 2], [3, 4])", 0)
    assert (report["verdict"], report["checks"]) == ("passed", [])
    assert [event["type"] for event in report["outputs"]["draw.py"]] == ["chart"]
    assert grading.verify(exercise, 1, True) == []
