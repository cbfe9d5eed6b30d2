"""The tests in one of an exercise's two folders, and how they run on the solution."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property

from grader.engine.import_policy import packages_for_sources
from grader.engine.relay import TestResult, TestRun
from grader.engine.submission_process import TimeBudget
from grader.exercise import Exercise, ExerciseError, Files, is_test_file
from grader.kinds.tests.read_files import imported_names, needs_pytest
from grader.kinds.tests.run_tests import TestRunner
from grader.runtime.testing.messages import RunTests, ServeCode, TestInfo
from grader.sandbox import Sandbox


class TestSuite:
    def __init__(self, exercise: Exercise, sandbox: Sandbox, is_public: bool) -> None:
        self.exercise, self.is_public, self._sandbox = exercise, is_public, sandbox
        self.folder = "examples" if is_public else "tests"
        files = exercise.examples if is_public else exercise.tests
        self.test_files = sorted(path for path in files if is_test_file(path, files[path]))
        self._sources = {
            path: content.decode()
            for path, content in files.items()
            if path.endswith(".py") or path in self.test_files
        }
        self._data = {path: files[path] for path in files if path not in self._sources}
        self._use_pytest = needs_pytest(self._sources, self.test_files)
        self.required_names = imported_names(self._sources.values(), exercise.module_names)
        # A doctest's imports follow its prompts.
        examples = [line.strip() for x in self._sources.values() for line in x.split(">>> ")[1:]]
        sources = [*self._sources.values(), *(each.partition("\n")[0] for each in examples)]
        self._packages = packages_for_sources(sources, exercise.packages)

    @cached_property
    def reference(self) -> TestRun:
        """The run on the solution. It decides which tests there are, and what each may do."""
        self._sandbox.on_caching()
        return self.run_solution(self.exercise.isolated)

    @cached_property
    def graded_tests(self) -> list[TestInfo]:
        """The tests that the solution does not skip. Raises ExerciseError unless it passes them."""
        results = self.reference.results
        if error := next(self.find_failures(self.reference), None):
            raise error
        return [test for test in self.reference.tests if results[test.key].outcome == "passed"]

    def run_solution(self, isolated: bool) -> TestRun:
        return self._runner(self.exercise.solution_files, isolated, details=True).run()

    def run(self, files: Files, time_budget: TimeBudget, details: bool) -> TestRun:
        runner = self._runner(files, self.exercise.isolated, details or self.is_public)
        runner.request = replace(
            runner.request,
            recording=self.reference.recording,
            only=[test.key for test in self.graded_tests],
        )
        runner.usual_seconds, runner.time_budget = self.reference.seconds, time_budget
        return runner.run()

    def find_failures(self, run: TestRun) -> Iterator[ExerciseError]:
        """Yields an error for each file and test that failed in a run of the solution."""
        for path, result in run.import_failures().items():
            if result.outcome != "skipped":
                message = f"this does not load with the solution.{self._module_hint(result)}"
                message += f"\n{result.details}"
                yield self.error(path or self.test_files[0], 1, message)
        for test in run.tests:
            result = run.results.get(test.key, TestResult("not_tried"))
            if result.outcome not in ("passed", "skipped"):
                message = f"the solution fails {describe_test(test)}.\n{result.details}"
                yield self.error(test.file, test.line, message)

    def _module_hint(self, result: TestResult) -> str:
        """Tests that were written elsewhere often import the code by another name."""
        missing = re.search(r"No module named '(\w+)'", result.details)
        if not missing or self.exercise.several_files:
            return ""
        name = missing[1]
        return f" If {name} is the learner's code, set `module: {name}` in exercise.md."

    def error(self, path: str, line: int, message: str) -> ExerciseError:
        return ExerciseError(f"{self.folder}/{path}", line, message.strip().replace("\n", "\n    "))

    def _runner(self, files: Files, isolated: bool, details: bool) -> TestRunner:
        exercise = self.exercise
        code = main_file_first(exercise, files)
        modules = sorted(exercise.module_names)
        # A file with the name of one of the exercise's own is meant for the code, in its place.
        is_secret = isolated and not self.is_public
        secret = {x: self._data[x] for x in self._data if is_secret and x not in exercise.files}
        request = RunTests(
            self._sources,
            self.test_files,
            self._use_pytest,
            code,
            modules,
            seed=int(exercise.digest[:8], 16),
            data=secret,
            isolated=isolated,
            exact_types=exercise.exact_types,
            details=details,
        )
        return TestRunner(
            sandbox=self._sandbox,
            request=request,
            code=ServeCode(code, modules, details=details) if isolated else None,
            # Both children get all the packages, since either may be sent the other's arrays.
            packages=self._packages | packages_for_sources(list(files.values()), exercise.packages),
            usual_seconds=None,
            scratch_files=self._data | dict.fromkeys(secret, b""),
        )


def describe_test(test: TestInfo) -> str:
    """Names a test for its author, or for an example. The name may hold the test's inputs."""
    return f"{test.name}[{test.case_id}]" if test.case else test.name


def main_file_first(exercise: Exercise, files: Files) -> Mapping[str, str]:
    """Orders files as the children expect: an error's `line` is a line of the first."""
    return {exercise.main_file: files[exercise.main_file], **files}
