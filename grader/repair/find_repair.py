"""Runs the search for one submission, and turns its result into a hint."""

import time
from collections.abc import Sequence
from contextlib import closing

from grader.exercise import Exercise, Files
from grader.kinds.interface import ExerciseGrader
from grader.repair.describe import describe
from grader.repair.donors import read_donors
from grader.repair.patch import Original
from grader.repair.program import to_files
from grader.repair.search import RepairSearch
from grader.repair.source import SourceCode
from grader.report import Repair, RepairOutcome

MAX_SHARE = 0.9
"""A repair that changes more than this share of the program is a rewrite."""

MESSAGES: dict[RepairOutcome, str] = {
    "rewrite": (
        "No small change was found that makes this right, so it probably has to be rewritten. "
        "Work through a failing case by hand, and plan the steps again."
    ),
    "fails_large_cases": (
        "This code is right on small cases and fails only on large ones, so it is probably too "
        "slow. Look for work that is repeated inside a loop, such as a search through a list."
    ),
    "not_found": "No small change was found in the time allowed. There may be several mistakes.",
    "no_failure": (
        "This code is right on every public case, and a hint can use only those. "
        "Think about which inputs they leave out, and about speed."
    ),
    "unreadable": "This code is too long to search, or has a syntax error.",
}


def find_repair(
    exercise: Exercise,
    grader: ExerciseGrader,
    files: Files,
    passing: Sequence[Files],
    seconds: float,
) -> Repair:
    """Searches for up to `seconds`. `passing` are other learners' correct submissions."""
    deadline = time.monotonic() + seconds
    own = {path: files[path] for path in files if path not in exercise.supplied}
    try:
        code = SourceCode(own)
    except ValueError:
        return _without_repair("unreadable")
    original = Original(code.program)
    # A repair neither adds nor removes a file, so each donor is given the learner's set of files.
    correct = (exercise.solution_files, *passing)
    donors = read_donors({path: each.get(path, own[path]) for path in own} for each in correct)
    with closing(grader.public_cases(to_files(code.program))) as cases:
        if cases.confirm(to_files(code.program)):
            return _without_repair("no_failure")
        if set(cases.screen(to_files(code.program), range(cases.count))) <= {"passed"}:
            return _without_repair("fails_large_cases")
        search = RepairSearch(original, donors, cases, deadline)
        is_complete = search.run()
    if not search.best or original.patch_size(search.best, per_line=0) > MAX_SHARE * original.size:
        return _without_repair("rewrite" if is_complete else "not_found")
    places, message = describe(code, original, search.best)
    lines: dict[str, list[int]] = {}
    for path, first, last in places:
        lines.setdefault(path, []).extend(range(max(first, 1), max(last, 1) + 1))
    return Repair(outcome="found", lines=lines, message=message, fixed=code.write(search.best))


def _without_repair(outcome: RepairOutcome) -> Repair:
    return Repair(outcome=outcome, lines={}, message=MESSAGES[outcome], fixed={})
