"""Sums up how wrong code behaves in a short hash, so that equal mistakes can be grouped.

The hash does not depend on the learner's seed or on the rest of the exercise's text, so a group
outlasts an edit that leaves its cases alone.
"""

import hashlib
import re
from collections.abc import Iterable

from grader.report import CheckResult, Report

LONG_DECIMAL = re.compile(r"\d+\.\d{7,}(?:e[-+]\d+)?")


def hash_behaviour(observations: Iterable[object]) -> str:
    """Hashes some results. Numbers that differ only by rounding error hash the same."""
    text = LONG_DECIMAL.sub(
        lambda found: repr(float(f"{float(found[0]):.6g}")), ascii([*observations])
    )
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def behaviour_of_report(report: Report) -> str:
    """Hashes which checks failed and how, for a kind that has nothing finer to compare."""
    failures = [
        (
            x["title"],
            x["verdict"],
            _error_kind(x),
            x["output"]["actual"].split() if "output" in x else "",
        )
        for x in report["checks"]
        if x["verdict"] != "passed"
    ]
    return hash_behaviour([_error_kind(report), *failures])


def _error_kind(result: Report | CheckResult) -> str:
    return result["error"]["kind"] if "error" in result else ""
