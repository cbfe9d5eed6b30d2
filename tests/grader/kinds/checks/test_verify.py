from dataclasses import replace

import pytest

from grader.engine.mutants import make_mutants
from tests.grader.samples import exercise

VALID = exercise(
    """
    @check("Keeps what is above the limit")
    def above(code, rng):
        limit = rng.randint(1, 50)
        return code.above([limit - 1, limit, limit + 1], limit)
    """,
    """
    def above(xs, limit):
        return [x for x in xs if x > limit]
    """,
    starter="def above(xs, limit): ...",
    mistakes={"edge": '"""Not the limit itself."""\nabove = lambda xs, limit: xs[1:]'},
)
WEAK_CHECK = replace(VALID, check=VALID.check.replace("limit, limit + 1", "limit + 1"), mistakes={})


def find_errors(grading, sample=VALID, mutants=False, **changes):
    found = grading.verify(replace(sample, **changes), seeds=10, mutants=mutants)
    return [f"{file}:{line}: {message}" for file, line, message in found]


def test_a_valid_exercise_has_no_errors(grading):
    assert find_errors(grading, mutants=True) == []


def test_a_starter_must_score_zero(grading):
    [error] = find_errors(grading, starter=VALID.solution)
    assert error.startswith("starter.py:1: the starter passes")


def test_the_starter_of_a_refactoring_may_pass(grading):
    assert find_errors(grading, starter=VALID.solution, refactoring=True) == []


def one_check(body, solution, options=""):
    check = f"\n@check('Works', {options})\ndef works(code, rng):\n    {body}"
    return exercise(check, solution, starter="def f(*_): raise NotImplementedError")


@pytest.mark.parametrize(
    ("body", "solution", "message"),
    [
        ("return code.f([2, 1])", "def f(xs): xs.sort()", "passes code that does nothing"),
        ("xs = [2, 1]; code.f(xs); return xs", "def f(xs): xs.sort()", "does nothing"),
        ("return code.f(3)", "def f(n): print(n)", "passes code that does nothing"),
        ("return bool(code.f())", "class f:\n    def __bool__(self): return True", "does nothing"),
        ("x = code.f()\n    if rng.case > 99: return x", "def f(): return 1", "does nothing"),
        ("x = code.f()\n    if rng.case % 2: return x", "def f(): return 1", "nothing in case 0"),
        ("return code.f()", "def f(): return 0.1 ** 20", "such as 1e-20, from 0"),
        ("return code.f()", "def f(): return 5, [0.1 ** 15]", "such as 1e-15, from 0"),
        ("return code.f(48)", "def f(n): return 0.5 ** n", "such as 3.55e-15, from 0"),
        ("return code.f(rng.case - 3.0)", "def f(n): return n * 1.6e-19", "9.6e-19, from 0"),
    ],
)
def test_a_check_that_tests_nothing_is_refused(grading, body, solution, message):
    [error] = find_errors(grading, one_check(body, solution))
    assert error.startswith("check.py:2: works ") and message in error


@pytest.mark.parametrize(
    ("body", "solution", "options"),
    [
        ("return code.f(rng.case)", "def f(n): return n or None", ""),
        ("return code.f() * 1e20", "def f(): return 0.1 ** 20", ""),
        ("return code.f()", "def f(): return 0.1 ** 20", "tolerance=0"),
        ("return code.f()", "def f(): return 5, 0.1 + 0.2 - 0.3", ""),
    ],
)
def test_none_and_tiny_numbers_can_be_real_answers(grading, body, solution, options):
    assert find_errors(grading, one_check(body, solution, options)) == []


@pytest.mark.parametrize(("answer", "errors"), [("xs * 2", 1), ("sum(xs)", 0)])
def test_an_author_is_told_if_an_array_arrives_as_a_list_and_that_matters(grading, answer, errors):
    sample = one_check("import numpy; return code.f(numpy.ones(2))", f"f = lambda xs: {answer}")
    found = find_errors(grading, sample, packages=("numpy",))
    assert ["set arrays=True" in error for error in found] == [True] * errors


@pytest.mark.parametrize(
    ("body", "named"), [("return code.f(rng.size(1, None))", True), ("return raised(len)", False)]
)
def test_an_error_that_begins_inside_the_grader_names_its_line_too(grading, body, named):
    [error] = find_errors(grading, one_check(body, "def f(n): return n"))
    assert error.startswith("check.py:4: TypeError")
    assert ("raised in Etude's grader/api/rng.py:" in error) == named


def test_a_solution_that_fails_only_in_the_sandbox_has_its_exception_named(grading, tmp_path):
    solution = f"def f():\n    return open({str(tmp_path / 'out')!r}, 'w').write('x')"
    [error] = find_errors(grading, one_check("return code.f()", solution))
    assert error.startswith("solution.py:2: the solution fails") and "PermissionError" in error


def test_a_solution_must_pass_in_the_sandbox(grading):
    [error] = find_errors(grading, solution="import click\n" + VALID.solution)
    assert error.startswith("solution.py:1: ImportError: click is not available")


@pytest.mark.parametrize(
    ("line", "unlisted"), [("import numpy", True), ("from math import nope", False)]
)
def test_only_a_forbidden_import_gets_the_hint_to_list_its_package(grading, line, unlisted):
    [error] = find_errors(grading, starter=f"{line}\n{VALID.starter}")
    assert ("list its package" in error) == unlisted


@pytest.mark.parametrize(("module", "has_hint"), [("shapes", True), ("not_a_helper", False)])
def test_a_solution_that_imports_a_helper_gets_a_hint(grading, module, has_hint):
    solution = f"import math\nfrom {module} import SIDES\n{VALID.solution}"
    [error] = find_errors(grading, solution=solution, helpers={"shapes": "SIDES = 4"})
    assert error.startswith("solution.py:2: ModuleNotFoundError")
    assert ("only check.py can import a helper" in error) == has_hint


def box(answer):
    return exercise(
        f"""
        @check("Boxes")
        def boxes(code, rng):
            box = code.Box(rng.randint(1, 9))
            return {answer}
        """,
        """
        class Box:
            def __init__(self, n): self.n = n
            def __str__(self): return f"[{self.n}]"
            def __eq__(self, other): return self.n == other.n
        """,
        starter="class Box:\n    def __init__(self, n): ...",
    )


@pytest.mark.parametrize(
    ("answer", "hint"),
    [
        ("[box]", "an object (Box) stays in the sandbox, and cannot be compared"),
        ("box.__str__", "__str__ is not called"),
        ("rng.normal()", "rng is a random.Random"),
    ],
)
def test_a_check_that_misuses_an_object_gets_a_hint(grading, answer, hint):
    [(file, _, message)] = grading.verify(box(answer), seeds=1, mutants=False)
    assert file == "check.py" and hint in message


@pytest.mark.parametrize("answer", ["box.__str__()", "box.__eq__(code.Box(3))", "box.n + 1"])
def test_a_special_method_is_called_by_name(grading, answer):
    assert find_errors(grading, box(answer)) == []


def test_the_hint_about_a_checks_parameters_is_not_given_for_other_functions(grading):
    [error] = find_errors(grading, check=VALID.check.replace("(code, rng)", "(code)"))
    assert error.startswith("check.py:") and "a check takes (code, rng)" in error
    helper = VALID.check.replace("rng.randint(1, 50)", "(lambda rng: 1)(rng, 50)")
    [error] = find_errors(grading, check=helper)
    assert error.endswith("takes 1 positional argument but 2 were given")


def test_a_check_must_be_repeatable(grading):
    clock = VALID.check.replace("rng.randint(1, 50)", "__import__('time').time_ns()")
    [error] = find_errors(grading, check=clock)
    assert "above is not repeatable" in error


def test_a_mistake_must_fail_on_every_seed(grading):
    rarely = '"""Rare."""\nabove = lambda xs, limit: xs[1 if limit % 3 else 2 :]'
    one_case = VALID.check.replace('limit")', 'limit", cases=1)')
    [error] = find_errors(grading, check=one_case, mistakes={"rare": rarely})
    assert error.startswith("mistakes/rare.py:1: this mistake passes ")


def test_each_mistake_must_get_its_own_message(grading):
    twin = VALID.mistakes["edge"].replace("Not the", "Never the")
    [error] = find_errors(grading, mistakes={**VALID.mistakes, "twin": twin})
    assert "behaves the same as mistakes/edge.py" in error


def test_a_surviving_mutant_is_listed_unless_declared_equivalent_with_a_reason(grading):
    [error] = find_errors(grading, WEAK_CHECK, mutants=True)
    assert error.startswith("solution.py:3: the mutant 'x > limit -> x >= limit' passes every")
    equivalent = WEAK_CHECK.check + "EQUIVALENT = {'x > limit -> x >= limit': %r}"
    assert find_errors(grading, WEAK_CHECK, mutants=True, check=equivalent % "Never equal.") == []
    assert (
        "gives no reason"
        in find_errors(grading, WEAK_CHECK, mutants=True, check=equivalent % "")[0]
    )


def test_mutants_cover_comparisons_off_by_ones_guards_and_swaps():
    source = "def f(a, b):\n    if a < b:\n        raise ValueError(1)\n    return pow(a, b - 1)"
    assert {mutant.edit for mutant in make_mutants(source)} == {
        "a < b -> a <= b",
        "a < b -> a > b",
        "if a < b: -> if False:",
        "pow(a, b - 1) -> pow(b - 1, a)",
        "b - 1 -> b + 1",
        "b - 1 -> b - 2",
        "b - 1 -> b - 0",
    }
