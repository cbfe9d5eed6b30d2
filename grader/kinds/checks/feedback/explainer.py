"""Adds feedback to a failing report: a diagnosis, public cases that fail, and their hash."""

from collections.abc import Sequence

from grader.engine.submission_process import SubmissionCode, TimeBudget
from grader.kinds.checks.feedback.case_report import report_case
from grader.kinds.checks.feedback.diagnosis import Behaviour, PublicRun, diagnose, record_mistakes
from grader.kinds.checks.run_case import RESOURCE_VERDICTS
from grader.kinds.checks.run_check import CheckRun
from grader.kinds.checks.suite import Suite
from grader.report import Report

NONDETERMINISTIC_NOTE = (
    " The case below gave another answer when it was run again. Does your code keep something"
    " between calls, in a global variable, a class variable or a default argument?"
)
NO_PUBLIC_CASE_NOTE = " No public case was found that fails in this way."


class Explainer:
    """Explains failures in one exercise. It runs the known mistakes once, when first needed."""

    def __init__(self, suite: Suite) -> None:
        self._suite = suite
        self._mistakes: dict[str, Behaviour] | None = None

    def explain(
        self,
        report: Report,
        hidden_runs: Sequence[CheckRun],
        code: SubmissionCode,
        time_budget: TimeBudget | None = None,
    ) -> None:
        """Adds feedback to `report`, whose checks are the results of `hidden_runs`."""
        if self._mistakes is None:
            code.sandbox.on_caching()
            self._mistakes = record_mistakes(self._suite, code)
        failures = [run for run in hidden_runs if run.verdict != "passed"]
        public = PublicRun(self._suite, code, time_budget)
        with public.process:
            public.process.short_limits = any(
                run.verdict == "too_slow" and not run.check.slowdown for run in failures
            )
            if diagnosis := diagnose(public, failures, self._mistakes):
                report["diagnosis"] = diagnosis
            self._add_cases(report, hidden_runs, public)
            if behaviour := public.behaviour_hash():
                report["behaviour"] = behaviour

    def _add_cases(
        self, report: Report, hidden_runs: Sequence[CheckRun], public: PublicRun
    ) -> None:
        # A case that exceeds a limit is slow to run, so only one is shown.
        shown_over_limit = False
        for result, hidden in zip(report["checks"], hidden_runs, strict=True):
            over_limit = hidden.verdict in RESOURCE_VERDICTS
            if hidden.verdict == "passed":
                continue
            if over_limit and (shown_over_limit or hidden.check.slowdown):
                continue
            if run := public.find_failing_case(hidden):
                result["case"] = report_case(run, self._suite)
                shown_over_limit = shown_over_limit or over_limit
                if public.is_nondeterministic(run):
                    result["message"] = hidden.message + NONDETERMINISTIC_NOTE
            else:
                result["message"] = hidden.message + NO_PUBLIC_CASE_NOTE
