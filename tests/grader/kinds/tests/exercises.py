"""Builds small exercises with ordinary tests."""

from textwrap import dedent

from grader.exercise import Exercise


def exercise(solution, tests, examples=None, **settings):
    """`tests` and `examples` are the text of one file, or of several by path."""
    folders = {"tests": _files(tests), "examples": _files(examples or {})}
    return Exercise("sums", "", dedent(solution), **folders, **settings)


def _files(files):
    files = {"test_sums.py": files} if isinstance(files, str) else files
    return {path: dedent(text).encode() for path, text in files.items()}


def verdicts(report):
    assert "fault" not in report, report["fault"]
    return [check["verdict"] for check in report["checks"]]
