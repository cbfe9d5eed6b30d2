"""Refuses, without using an attempt, code whose annotations need a newer Python."""

from collections.abc import Mapping

from grader.report import Report
from grader.runtime.errors.annotations import explain_early_name, find_early_name
from grader.runtime.errors.describe import describe_line


def annotation_report(files: Mapping[str, str]) -> Report | None:
    """Returns an `invalid` report if an annotation reads a name before it is defined.

    This only reads the source, so the verdict cannot reveal anything that the code saw as it ran.
    """
    for path, source in files.items():
        if name := find_early_name(source):
            cause = NameError(f"name {name.id!r} is not defined")
            error = describe_line(cause, files, path, name.lineno, explain_early_name(name.id))
            message = f"The annotation at line {name.lineno} needs a newer Python."
            return Report(verdict="invalid", score=0.0, checks=[], message=message, error=error)
    return None
