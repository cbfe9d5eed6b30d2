"""Exercise + source + seed -> report. What is exported here is all that a `check.py` needs."""

from grader.api.checks import accuracy, at_least, at_most, check, mean_squared_error
from grader.kinds.checks.proxy import attribute, changes, raised

__all__ = [
    "accuracy",
    "at_least",
    "at_most",
    "attribute",
    "changes",
    "check",
    "mean_squared_error",
    "raised",
]
