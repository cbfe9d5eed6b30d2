"""Formats a grading report as text for a terminal."""

import re
from collections.abc import Iterator
from textwrap import indent

from grader.report import Report
from grader.runtime.schemas import Case, Error

MAX_CALL_LINES = 60
CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def format_report(file: str, report: Report) -> str:
    text = "\n".join(_report_lines(file, report))
    # Escape control characters, so that a submission cannot control the instructor's terminal.
    return CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def _report_lines(file: str, report: Report) -> Iterator[str]:
    yield f"{file}: {report['verdict']}, score {report['score']:.0%}"
    if cause := report.get("fault") or report.get("message"):
        yield indent(cause, "  ")
    if "error" in report:
        yield indent("\n".join(_error_lines(report["error"])), "  ")
    if "diagnosis" in report:
        yield indent(f"Diagnosis: {report['diagnosis']['message']}", "  ")
    case_shown = False
    for check in report["checks"]:
        yield f"  {check['verdict']:<8} {check['title']}"
        if "message" in check:
            yield f"           {check['message']}"
        if "case" in check and not case_shown:
            case_shown = True
            yield indent("\n".join(_case_lines(check["case"])), " " * 11)


def _case_lines(case: Case) -> Iterator[str]:
    lines = case["call"].split("\n")
    if len(lines) > MAX_CALL_LINES:
        lines[MAX_CALL_LINES - 5 : -5] = ["    # … (--json shows the whole call)"]
    yield "A public case that fails too:"
    yield indent("\n".join(lines), "    ")
    yield f"Expected: {''.join(case['expected'])}"
    if "returned" in case:
        yield f"Returned: {''.join(case['returned'])}"
    if case["difference"]:
        yield case["difference"]
    if case["output"]:
        printed = case["output"].splitlines()
        yield "Printed:\n" + indent("\n".join(printed[:20] + ["…"] * (len(printed) > 20)), "    ")
    if "error" in case:
        yield from _error_lines(case["error"])


def _error_lines(error: Error) -> Iterator[str]:
    yield from (f"line {frame['line']}: {frame['code']}" for frame in error["frames"])
    yield f"{error['kind']}: {error['message']}"
    if error["explanation"]:
        yield error["explanation"]
