"""Searches for repairs in the real sandbox, and grades each repair that is found."""

from dataclasses import replace
from textwrap import dedent, indent

import pytest

from app.course import load_course
from grader.exercise import Exercise
from tests.support.samples.sample_course import write_sample_course

CHECK = """\
from grader import check

@check("Counts", cases=20)
def counts(code, rng):
    return code.count_above([rng.randint(0, 9) for _ in range(rng.size(0, 9))], rng.randint(0, 9))
"""
SOLUTION = "def count_above(secret_name, bar):\n    return sum(x > bar for x in secret_name)\n"
LOOP = """\
def count_above(xs, limit):
    # Count them.
    count = 0
    for x in xs:
        if x > limit:
            count += 1
    return count
"""
COUNTING = Exercise("counting", CHECK, SOLUTION)


def repair_of(grading, exercise, code, passing=()):
    """Returns a repair that has passed on hidden cases."""
    assert grading.grade(exercise, code, 1)["verdict"] != "passed"
    repair = grading.find_repair(exercise, code, passing, seconds=60)
    assert repair["outcome"] == "found", repair
    fixed = repair["fixed"] if isinstance(code, str) else {**code, **repair["fixed"]}
    assert grading.grade(exercise, fixed, 2)["verdict"] == "passed"
    return repair


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("x > limit", "x >= limit", 5, "Look again at the comparison on line 5."),
        ("count = 0", "count = 1", 3, "Look again at the number on line 3."),
        ("    return", "        return", 7, "The return on line 7 is inside the loop."),
        ("return count", "print(count)", 7, "is printed, which is not the same as returning"),
        ("return count", "return x", 7, "which variable is used on line 7"),
        ("    return count\n", "", 4, "A return is missing after the block at line 4."),
    ],
)
def test_one_mistake_is_found_named_and_nothing_else_is_changed(grading, old, new, line, message):
    repair = repair_of(grading, COUNTING, LOOP.replace(old, new))
    assert repair["lines"] == {"submission.py": [line]}
    assert message in repair["message"]
    assert repair["fixed"] == {"submission.py": LOOP}


def test_two_mistakes_are_both_marked(grading):
    code = LOOP.replace("x > limit", "x < limit").replace("count = 0", "count = 1")
    assert repair_of(grading, COUNTING, code)["lines"] == {"submission.py": [3, 5]}


def test_an_endless_loop_is_repaired_from_a_classmate_in_the_learners_own_names(grading):
    code = """\
        def count_above(xs, limit):
            count = 0
            i = 0
            while i < len(xs):
                if xs[i] > limit:
                    count += 1
            return count
    """
    classmate = dedent(code).replace("    return", "        i += 1\n    return")
    classmate = classmate.replace("count ", "tally ").replace("xs", "private")
    classmate = classmate.replace("return count", "return tally")
    quick = replace(COUNTING, check=CHECK.replace("cases=20", "cases=20, seconds=0.2"))
    repair = repair_of(grading, quick, dedent(code), [classmate])
    assert "A step is missing" in repair["message"]
    assert "private" not in str(repair)


@pytest.mark.parametrize(
    ("code", "outcome"),
    [
        ("def count_above(xs, limit):\n    pass\n", "rewrite"),
        (LOOP, "no_failure"),
        ("def count_above(:\n", "unreadable"),
    ],
)
def test_code_that_has_no_small_repair_gets_a_reason_and_no_lines(grading, code, outcome):
    repair = grading.find_repair(COUNTING, code, seconds=60)
    assert (repair["outcome"], repair["lines"], repair["fixed"]) == (outcome, {}, {})


def test_the_search_stops_when_its_time_is_up(grading):
    repair = grading.find_repair(COUNTING, LOOP.replace(">", "<"), seconds=0)
    assert (repair["outcome"], repair["fixed"]) == ("not_found", {})


def test_a_repair_obeys_the_exercises_rules(grading):
    exercise = replace(COUNTING, solution=LOOP, forbid=("sum",))
    code = "def count_above(xs, limit):\n    return len([x > limit for x in xs])\n"
    assert "sum" in repair_of(grading, COUNTING, code)["fixed"]["submission.py"]
    assert "sum" not in str(grading.find_repair(exercise, code, [SOLUTION])["fixed"])


def test_a_method_of_a_class_is_repaired(grading):
    check = """\
        from grader import check

        @check("Keeps a total", cases=10)
        def total(code, rng):
            tally = code.Tally()
            for _ in range(rng.size(1, 5)):
                tally.add(rng.randint(1, 9))
            return tally.read()
    """
    solution = """\
        class Tally:
            def __init__(self):
                self.total = 0

            def add(self, n):
                self.total += n

            def read(self):
                return self.total
    """
    exercise = Exercise("tally", dedent(check), dedent(solution))
    repair = repair_of(grading, exercise, exercise.solution.replace("+=", "-="))
    assert repair["lines"] == {"submission.py": [6]}


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    return load_course(write_sample_course(tmp_path_factory.mktemp("course"))).exercises


@pytest.mark.parametrize(
    ("kind", "path", "old", "new", "line"),
    [
        ("tests", "averages.py", "/ len", "* len", 4),
        ("program", "program.py", "sum(", "max(", 2),
        ("files", "averages.py", "/ len", "- len", 2),
    ],
)
def test_every_kind_with_examples_is_repaired(grading, samples, kind, path, old, new, line):
    exercise = samples[kind].exercise
    own = {x: text for x, text in exercise.solution_files.items() if x not in exercise.supplied}
    repair = repair_of(grading, exercise, {**own, path: own[path].replace(old, new)})
    assert repair["lines"] == {path: [line]}


def test_a_file_that_only_the_learner_or_only_a_classmate_has_is_no_obstacle(grading, samples):
    exercise = samples["files"].exercise
    right = {x: text for x, text in exercise.solution_files.items() if x not in exercise.supplied}
    classmate = {
        **right,
        "averages.py": "from theirs import mean\n",
        "theirs.py": right["averages.py"],
    }
    own = {
        **right,
        "averages.py": "from mine import mean\n",
        "mine.py": right["averages.py"].replace("/", "*"),
    }
    repair = repair_of(grading, exercise, own, [classmate])
    assert repair["lines"] == {"mine.py": [2]}


def test_no_hidden_test_is_used(grading, samples):
    exercise = samples["tests"].exercise
    code = "def mean(xs):\n    return sum(xs) // len(xs)\n"
    assert grading.grade(exercise, code, 0)["verdict"] == "wrong"
    assert grading.find_repair(exercise, code)["outcome"] == "no_failure"


SUMMING = "t = 0\nfor w in input().split():\n    t += int(w)\n"


@pytest.mark.parametrize("last", ['print("total:", t)', "print(t)", 'print(f"Total:{t}")'])
def test_a_slip_in_printed_text_is_repaired(grading, samples, last):
    repair = repair_of(grading, samples["program"].exercise, SUMMING + last)
    assert repair["lines"] == {"program.py": [4]}


def test_a_main_function_that_is_never_called_gets_its_call(grading, samples):
    code = "def main():\n" + indent(SUMMING + 'print("Total:", t)\n', "    ")
    repair = repair_of(grading, samples["program"].exercise, code)
    assert repair["fixed"] == {"program.py": code + "main()\n"}


def test_a_forgotten_step_of_a_loop_is_added_with_no_classmate_to_copy(grading, samples):
    code = "def mean(xs):\n    i = t = 0\n    while i < len(xs):\n        t += xs[i]\n"
    code += "    return t / len(xs)\n"
    exercise = samples["checks"].exercise
    quick = replace(exercise, check=exercise.check.replace("cases=10", "cases=10, seconds=0.2"))
    assert "i += 1" in repair_of(grading, quick, code)["fixed"]["submission.py"]


def test_a_method_that_is_slower_than_the_solutions_can_be_repaired(grading):
    solution = "n = int(input())\nprint(n * (n + 1) // 2)\n"
    exercise = Exercise("total", "", solution, examples={"large.in": b"2000000\n"})
    code = "n = int(input())\nt = 1\nfor i in range(n + 1):\n    t += i\nprint(t)\n"
    assert grading.find_repair(exercise, code.replace("t = 1", "t = 0"))["outcome"] == "no_failure"


def test_code_that_is_only_slow_is_told_so(grading):
    check = CHECK + dedent("""
        @check("Is quick", cases=1, slowdown=5)
        def quick(code, rng):
            return code.count_above(list(range(20_000)), 5)
    """)
    slow = LOOP.replace("x > limit", "x > limit and x in xs")
    repair = grading.find_repair(replace(COUNTING, check=check), slow)
    assert repair["outcome"] == "fails_large_cases"


def test_a_long_program_ends_with_an_answer_at_the_deadline(grading):
    lines = (f"    v{i} = v{i - 1} + xs[0] * 3 - v{i // 2}\n" for i in range(1, 200))
    code = f"def count_above(xs, v0):\n{''.join(lines)}    return v199\n"
    assert grading.find_repair(COUNTING, code, seconds=2)["outcome"] == "not_found"


def test_a_misplaced_return_is_moved_rather_than_replaced(grading):
    check = CHECK.replace("count_above", "first_above")
    solution = (
        "def first_above(xs, n):\n    for x in xs:\n        if x > n:\n            return x\n"
    )
    exercise = Exercise("first", check, solution + "    return None\n")
    repair = repair_of(grading, exercise, solution + "        return None\n")
    assert repair["message"] == "The return on line 5 is inside the loop."
