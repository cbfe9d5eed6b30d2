"""Finds out whether code fails as it loads, in a child that has seen no test."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from typing import Any

from grader.engine.import_policy import packages_for_files
from grader.engine.submission_process import LOAD_SECONDS
from grader.exercise import Exercise, Files
from grader.kinds.tests.suite import main_file_first
from grader.runtime.calls.examples import describe_load_failure
from grader.runtime.messages import Loaded
from grader.runtime.testing.messages import ServeCode, encode_request
from grader.runtime.wire_format import InvalidMessage, decode_message
from grader.sandbox import Sandbox, Stopped


def find_load_failure(
    exercise: Exercise, sandbox: Sandbox, files: Files, required: Mapping[str, Sequence[str]]
) -> dict[str, Any] | None:
    """Returns the verdict, message and error of a report, or None if the code loads."""
    packages = packages_for_files(files, exercise.packages)
    modules = sorted(exercise.module_names)
    request = ServeCode(main_file_first(exercise, files), modules, required_names=required)
    try:
        with closing(sandbox.child(packages, entry="code_under_test")) as child:
            child.allow(LOAD_SECONDS * (3 if packages else 1))
            child.send(encode_request(request))
            loaded = decode_message(child.receive())
    except (Stopped, InvalidMessage):
        return None
    if not isinstance(loaded, Loaded):
        return None
    missing = [
        name for names in required.values() for name in names if name in loaded.missing_names
    ]
    return describe_load_failure(loaded.error, missing)
