"""Loads code in the sandbox, ready for the checks, or reports why it cannot be run."""

from collections.abc import Sequence
from typing import Any, cast

from grader.engine.annotations import annotation_report
from grader.engine.import_policy import forbidden_import_report
from grader.engine.submission_process import SubmissionProcess, TimeBudget
from grader.exercise import Files
from grader.kinds.checks.run_case import verdict_for_stop
from grader.kinds.checks.run_check import CheckRun
from grader.kinds.checks.suite import Suite
from grader.report import Report
from grader.runtime.calls.examples import describe_load_failure
from grader.sandbox import MEMORY, Sandbox, Stopped

TOTAL_SECONDS = 30.0
"""The time for loading a submission and running its untimed checks.

If three times the `seconds` of any check is longer, that is the limit instead.
"""


class CannotRun(Exception):
    """The code cannot be run on any case.

    `report` is worded for a learner. The other attributes give the cause as data, so that `verify`
    can word it for an author. If none is set, the cause is the error in the report.
    """

    def __init__(
        self,
        report: Report,
        *,
        forbidden_import: bool = False,
        missing_names: Sequence[str] = (),
        stop_reason: str | None = None,
    ) -> None:
        self.report = report
        self.forbidden_import = forbidden_import
        self.missing_names = missing_names
        self.stop_reason = stop_reason


def load_submission(
    suite: Suite,
    sandbox: Sandbox,
    files: Files,
    time_budget: TimeBudget | None = None,
    capture_output: bool = False,
) -> SubmissionProcess:
    """Returns a process that has loaded the code and has seen no case yet. Raises CannotRun."""
    if report := forbidden_import_report(files, suite.exercise.packages, suite.required_names):
        raise CannotRun(report, forbidden_import=True)
    code = suite.code_for(sandbox, files)
    seconds = max(TOTAL_SECONDS, *(3 * check.seconds for check in suite.checks))
    process = SubmissionProcess(code, seconds, time_budget, capture_output)
    try:
        loaded = process.load()
    except Stopped as stop:
        reason = _describe_stop(stop, process.limit)
        advice = "Look at the lines that are outside your functions."
        message = f"Your code did not load: {reason}. {advice}"
        report = _failure_report(suite, {"verdict": verdict_for_stop(stop), "message": message})
        raise CannotRun(report, stop_reason=reason) from None
    if failure := describe_load_failure(loaded.error, loaded.missing_names):
        process.close()
        if loaded.error and (report := annotation_report(files)):
            raise CannotRun(report)
        missing_names = () if loaded.error else loaded.missing_names
        raise CannotRun(_failure_report(suite, failure), missing_names=missing_names)
    return process


def _failure_report(suite: Suite, failure: dict[str, Any]) -> Report:
    """Completes a report from its verdict and message. Every check gets the same verdict."""
    verdict = failure["verdict"]
    checks = [] if verdict == "invalid" else [CheckRun(c, verdict).result() for c in suite.checks]
    return cast(Report, failure | {"score": 0.0, "checks": checks})


def _describe_stop(stop: Stopped, seconds: float) -> str:
    return {
        "too_slow": f"it was still running after {seconds:.2g} s",
        "out_of_memory": f"it needed more than {MEMORY >> 20} MB of memory",
    }.get(verdict_for_stop(stop), str(stop))
