"""Sums up how wrong code behaves in a short hash, so that equal mistakes can be grouped.

The hash does not depend on the learner's seed or on the rest of the exercise's text, so a group
outlasts an edit that leaves its cases alone.
"""

import hashlib
import re
from collections.abc import Iterable

from grader.report import CheckResult, Report

LONG_DECIMAL = re.compile(r"(?<!\d)\d+\.\d{7,}(?:e[-+]\d+)?")
ADDRESS = re.compile(r"0x[0-9a-f]{6,}")


def hash_behaviour(observations: Iterable[object]) -> str:
    """Hashes some results. Numbers that differ only by rounding error hash the same."""
    text = LONG_DECIMAL.sub(
        lambda found: repr(float(f"{float(found[0]):.6g}")), ascii([*observations])
    )
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def behaviour_of_report(report: Report) -> str:
    """Hashes which checks failed and how, for a kind that has nothing finer to compare."""
    failed = (check for check in report["checks"] if check["verdict"] != "passed")
    failures = ((x["title"], x["verdict"], _error_kind(x), _wrong_answer(x)) for x in failed)
    return hash_behaviour([_error_kind(report), *failures])


def _error_kind(result: Report | CheckResult) -> str:
    return result["error"]["kind"] if "error" in result else ""


def _wrong_answer(check: CheckResult) -> list[str]:
    """Returns what an example shows of the answer. A crash's details would quote the code."""
    if "output" in check:
        return check["output"]["actual"].split()
    return ADDRESS.sub("", check.get("details", "")).split() if check["verdict"] == "wrong" else []
