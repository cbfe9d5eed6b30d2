"""Tests an exercise's test files for `etude check`.

The engine grades the starter, the known mistakes and the mutants, as it does for every kind.
"""

import math
from collections.abc import Iterator, Sequence

from grader.engine.mutants import do_nothing
from grader.engine.submission_process import TimeBudget
from grader.exercise import Exercise, ExerciseError
from grader.kinds.tests.results import names_for_points
from grader.kinds.tests.suite import TestSuite, describe_test

FRONT_MATTER = "exercise.md"
ONE_PROCESS = (
    "Change the test or, to run the tests in the learner's process, set `isolated: false` in "
    "exercise.md. A learner's code can then read the tests and forge their results."
)


def verify_suites(exercise: Exercise, suites: Sequence[TestSuite]) -> Iterator[ExerciseError]:
    errors = [error for suite in suites for error in _verify_solution(suite)]
    yield from errors
    if not errors:
        for suite in suites:
            yield from _verify_files(suite)
            yield from _verify_points(suite)
        yield from _verify_names_in_points(exercise, suites)
        yield from _verify_against_empty_code(exercise, suites)
    if exercise.exact_types and not exercise.isolated:
        yield ExerciseError(FRONT_MATTER, 1, "`types: exact` has no effect with `isolated: false`")


def _verify_solution(suite: TestSuite) -> Iterator[ExerciseError]:
    """Runs the solution in two processes and in one. Each test must end in the same way."""
    apart = suite.reference
    together = suite.run_solution(isolated=False) if suite.exercise.isolated else apart
    yield from suite.find_failures(together)
    labels = {test.key: (test.file, test.line, describe_test(test)) for test in together.tests}
    failed_imports = apart.import_failures()
    for path, result in failed_imports.items():
        if path not in together.results:
            yield _difference(suite, path or suite.test_files[0], 1, "this file", result.details)
    for key, label in labels.items():
        one, two = together.results.get(key), apart.results.get(key)
        if not one or one.outcome not in ("passed", "skipped"):
            continue
        if two and two.outcome != one.outcome:
            yield _difference(suite, *label, two.details)
        elif not two and not failed_imports:
            yield _difference(suite, *label, "It is not collected.")


def _difference(suite: TestSuite, path: str, line: int, name: str, details: str) -> ExerciseError:
    cause = f"{name} behaves differently when the solution is in a process of its own."
    return suite.error(path, line, f"{cause} {ONE_PROCESS}\n{details}")


def _verify_files(suite: TestSuite) -> Iterator[ExerciseError]:
    with_tests = {test.file for test in suite.graded_tests}
    if not with_tests:
        message = "no test in this folder runs; name each test_..., and do not skip them all"
        yield suite.error(suite.test_files[0], 1, message)


def _verify_points(suite: TestSuite) -> Iterator[ExerciseError]:
    for test in suite.graded_tests:
        if not all(0 <= (x or 0) < math.inf for x in (test.points, test.case_points)):
            message = "give points as one number that is not negative: @pytest.mark.points(2)"
            yield suite.error(test.file, test.line, message)


def _verify_names_in_points(
    exercise: Exercise, suites: Sequence[TestSuite]
) -> Iterator[ExerciseError]:
    known = {
        x for suite in suites for test in suite.reference.tests for x in names_for_points(test)
    }
    for path in (*exercise.tests, *exercise.examples):
        if path.endswith(".in"):
            known |= {path, path.removesuffix(".in")}
    for name in sorted(exercise.points.keys() - known):
        yield ExerciseError(FRONT_MATTER, 1, f"`points` names {name!r}, which is not a test")


def _verify_against_empty_code(
    exercise: Exercise, suites: Sequence[TestSuite]
) -> Iterator[ExerciseError]:
    """Refuses a folder of tests that code passes although its functions have no bodies."""
    solution = exercise.solution_files
    empty = {path: do_nothing(solution[path]) for path in solution} | dict(exercise.supplied)
    for suite in (each for each in suites if each.graded_tests):
        results = suite.run(empty, TimeBudget(), details=False).results
        found = (results.get(test.key) for test in suite.graded_tests)
        if all(result and result.outcome == "passed" for result in found):
            message = "code that does nothing passes every test in this folder; assert on a result"
            yield suite.error(suite.test_files[0], 1, message)
