"""Exercise + source + seed -> report. What is exported here is all that a `check.py` needs."""

from grader.checks import at_least, at_most, check
from grader.proxy import attribute, changes, raised
from grader.scores import accuracy, mean_squared_error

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
