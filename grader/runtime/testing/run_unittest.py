"""Runs unittest files with unittest's own loader and suites, which start faster than pytest."""

import inspect
import traceback
import unittest
from collections.abc import Iterator, Sequence
from typing import Any

from .loading import TestImporter
from .messages import TestInfo
from .reporter import Reporter, first_line


def collect(path: str, importer: TestImporter, reporter: Reporter) -> list[tuple[TestInfo, Any]]:
    try:
        suite = unittest.TestLoader().loadTestsFromModule(importer.import_file(path))
    except BaseException as exception:
        report_exception(exception, reporter)
        reporter.finish(path)
        return []
    return [(_describe(path, test), test) for test in _flatten(suite)]


def run(tests: Sequence[tuple[TestInfo, Any]], reporter: Reporter) -> None:
    result = _Result(tests, reporter)
    unittest.TestSuite([test for _, test in tests]).run(result)
    result.report_fixture_problems(len(tests))


def report_exception(exception: BaseException, reporter: Reporter, heading: str = "") -> None:
    if type(exception) is unittest.SkipTest:
        reporter.skip(str(exception))
    else:
        reporter.fail(exception, lambda: heading + format_exception(exception))


def format_exception(exception: BaseException) -> str:
    """Formats an exception, with the lines of the tests but none of a library's."""
    shown = traceback.TracebackException.from_exception(exception)
    shown.stack[:] = [frame for frame in shown.stack if not frame.filename.startswith(("/", "<"))]
    return "".join(shown.format(chain=False))


def _flatten(suite: Any) -> Iterator[unittest.TestCase]:
    for each in suite:
        yield from _flatten(each) if isinstance(each, unittest.TestSuite) else [each]


def _describe(path: str, test: Any) -> TestInfo:
    name = test._testMethodName
    method = getattr(test, name)
    code = getattr(inspect.unwrap(method), "__code__", None)
    line, summary = code.co_firstlineno if code else 1, first_line(method.__doc__)
    # A test made from a function or a docstring is known by its id, not by its method.
    name = test.id() if name == "runTest" else f"{type(test).__name__}.{name}"
    return TestInfo(path, line, name, 0, "", summary, getattr(method, "__weight__", None))


class _Result(unittest.TestResult):
    def __init__(self, tests: Sequence[tuple[TestInfo, Any]], reporter: Reporter) -> None:
        super().__init__()
        self._reporter, self._keys = reporter, [info.key for info, _ in tests]
        self._positions = {id(test): position for position, (_, test) in enumerate(tests)}
        self._next = 0

    def report_fixture_problems(self, position: int) -> None:
        """Charges a problem between tests to those that it kept from running, or to the last."""
        if self._reporter.has_problems():
            start = self._next if self._next < position else max(position - 1, 0)
            self._reporter.finish(*self._keys[start:position])

    def startTest(self, test: unittest.TestCase) -> None:
        position = self._positions[id(test)]
        self.report_fixture_problems(position)
        self._next = position + 1
        self._reporter.start(self._keys[position])

    def stopTest(self, test: unittest.TestCase) -> None:
        self._reporter.finish(self._keys[self._next - 1])

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        report_exception(err[1], self._reporter)

    addFailure = addError

    def addSubTest(self, test: unittest.TestCase, subtest: Any, err: Any) -> None:
        if err:
            heading = f"{subtest._subDescription()}\n" if self._reporter.wants_details else ""
            report_exception(err[1], self._reporter, heading)

    def addSkip(self, test: unittest.TestCase, reason: str) -> None:
        if not hasattr(test, "test_case"):  # A skipped subtest leaves the others to decide.
            self._reporter.skip(reason)

    def addExpectedFailure(self, test: unittest.TestCase, err: Any) -> None:
        self._reporter.skip("It is expected to fail.")

    def addUnexpectedSuccess(self, test: unittest.TestCase) -> None:
        self._reporter.fail(None, lambda: "It is expected to fail, but passed.")
