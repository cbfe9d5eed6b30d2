"""Grades a learner's code: an exercise, the code and a seed go in, and a report comes out.

The names exported here are the public interface, and are all that an exercise's `check.py` needs:

    from grader import check

    @check("Finds the mean")
    def typical(code, rng):
        return code.mean([rng.randint(-9, 9) for _ in range(rng.size(1, 50))])

docs/authors/exercises.md is the guide to writing checks.
"""

from grader.api.calls import (
    arguments_after,
    attribute,
    changes,
    exception,
    give_input,
    printed,
    raised,
)
from grader.api.checks import check
from grader.api.scores import accuracy, at_least, at_most, mean_squared_error

__all__ = [
    "accuracy",
    "arguments_after",
    "at_least",
    "at_most",
    "attribute",
    "changes",
    "check",
    "exception",
    "give_input",
    "mean_squared_error",
    "printed",
    "raised",
]
