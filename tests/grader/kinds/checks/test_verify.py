from dataclasses import replace

import pytest

from grader.kinds.checks.mutants import mutants_of
from tests.grader.samples import exercise

SOUND = exercise(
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
LAX = replace(SOUND, check=SOUND.check.replace("limit, limit + 1", "limit + 1"), mistakes={})


def faults(grading, sample=SOUND, mutants=False, **changes):
    found = grading.verify(replace(sample, **changes), seeds=10, mutants=mutants)
    return [f"{file}:{line}: {message}" for file, line, message in found]


def test_a_sound_exercise_has_no_faults(grading):
    assert faults(grading, mutants=True) == []


def test_a_starter_must_score_nothing(grading):
    [fault] = faults(grading, starter=SOUND.solution)
    assert fault.startswith("starter.py:1: the starter passes")


def test_a_solution_must_pass_in_the_sandbox(grading):
    [fault] = faults(grading, solution="import click\n" + SOUND.solution)
    assert fault.startswith("solution.py:1: ImportError: click is not available")


@pytest.mark.parametrize(
    ("line", "unlisted"), [("import numpy", True), ("from math import nope", False)]
)
def test_only_an_import_that_is_refused_is_cured_by_listing_its_package(grading, line, unlisted):
    [fault] = faults(grading, starter=f"{line}\n{SOUND.starter}")
    assert ("list its package" in fault) == unlisted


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
    ("answer", "words"),
    [
        ("[box]", "an object (Box) stays in the sandbox, and cannot be compared"),
        ("str(box)", "call the method by name"),
        ("len(box)", "call the method by name"),
        ("box.n + 1", "use attribute("),
        ("rng.normal()", "rng is a random.Random"),
    ],
)
def test_a_check_that_misuses_an_object_is_told_the_cure(grading, answer, words):
    [fault] = grading.verify(box(answer), seeds=1, mutants=False)
    assert fault[0] == "check.py" and words in fault[2]


@pytest.mark.parametrize("answer", ["box.__str__()", "box.__eq__(code.Box(3))"])
def test_a_special_method_is_called_by_name(grading, answer):
    assert faults(grading, box(answer)) == []


def test_only_a_check_is_told_what_a_check_takes(grading):
    [fault] = faults(grading, check=SOUND.check.replace("(code, rng)", "(code)"))
    assert fault.startswith("check.py:") and "a check takes (code, rng)" in fault
    helper = SOUND.check.replace("rng.randint(1, 50)", "(lambda rng: 1)(rng, 50)")
    [fault] = faults(grading, check=helper)
    assert fault.endswith("takes 1 positional argument but 2 were given")


def test_a_check_must_be_repeatable(grading):
    clock = SOUND.check.replace("rng.randint(1, 50)", "__import__('time').time_ns()")
    [fault] = faults(grading, check=clock)
    assert "above is not repeatable" in fault


def test_a_mistake_must_fail_on_every_seed(grading):
    rarely = '"""Rare."""\nabove = lambda xs, limit: xs[1 if limit % 3 else 2 :]'
    one_case = SOUND.check.replace('limit")', 'limit", cases=1)')
    [fault] = faults(grading, check=one_case, mistakes={"rare": rarely})
    assert fault.startswith("mistakes/rare.py:1: this mistake passes ")


def test_each_mistake_must_get_its_own_message(grading):
    twin = SOUND.mistakes["edge"].replace("Not the", "Never the")
    [fault] = faults(grading, mistakes={**SOUND.mistakes, "twin": twin})
    assert "behaves just as mistakes/edge.py does" in fault


def test_a_surviving_mutant_is_listed_unless_excused_with_a_reason(grading):
    [fault] = faults(grading, LAX, mutants=True)
    assert fault.startswith("solution.py:3: the mutant 'x > limit -> x >= limit' passes every")
    excuse = LAX.check + "EQUIVALENT = {'x > limit -> x >= limit': %r}"
    assert faults(grading, LAX, mutants=True, check=excuse % "Never equal.") == []
    assert "gives no reason" in faults(grading, LAX, mutants=True, check=excuse % "")[0]


def test_mutants_cover_comparisons_off_by_ones_guards_and_swaps():
    source = "def f(a, b):\n    if a < b:\n        raise ValueError(1)\n    return pow(a, b - 1)"
    assert {mutant.edit for mutant in mutants_of(source)} == {
        "a < b -> a <= b",
        "a < b -> a > b",
        "if a < b: -> if False:",
        "pow(a, b - 1) -> pow(b - 1, a)",
        "b - 1 -> b + 1",
        "b - 1 -> b - 2",
        "b - 1 -> b - 0",
    }
