"""Stands in for the decorators of gradescope-utils, so that tests which use them run unchanged."""

import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

MODULE = "gradescope_utils.autograder_utils.decorators"


def weight(points: float) -> Callable[[Any], Any]:
    def decorate(test: Any) -> Any:
        test.__weight__ = points
        return test

    return decorate


def ignore(*_: object) -> Callable[[Any], Any]:
    return lambda test: test


def install() -> None:
    parts = MODULE.split(".")
    for name in (".".join(parts[:end]) for end in (1, 2, 3)):
        sys.modules[name] = ModuleType(name)
    # The folder, not a decorator, decides what a learner sees of a test.
    ignored = dict.fromkeys(("number", "visibility", "hide_errors", "tags"), ignore)
    vars(sys.modules[MODULE]).update(ignored, weight=weight)
