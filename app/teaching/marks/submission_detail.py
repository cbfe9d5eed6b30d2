"""Loads a submission's code and gradings, and compares the code of two submissions."""

from dataclasses import dataclass
from datetime import datetime
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from sqlalchemy import Connection, select

from app.db.tables import gradings, submissions
from grader.exercise import Files
from grader.report import Repair, Report

MAX_COMPARED_LINES = 2000
"""Limits the work, because a diff takes more than linear time and learners control the text."""

CONTEXT_LINES = 3


@dataclass(frozen=True)
class GradingRecord:
    current: bool
    finished_at: datetime | None
    digest: str | None
    report: Report | None


@dataclass(frozen=True)
class SubmissionDetail:
    id: int
    code: str
    seed: int
    current: GradingRecord
    others: list[GradingRecord]
    """The finished gradings that do not count, oldest first."""
    files: Files | None = None

    @property
    def sources(self) -> Files:
        """The code by path. A submission of one file has an empty path."""
        return self.files or {"": self.code}


class DiffLine(NamedTuple):
    kind: Literal["same", "removed", "added"]
    number: int
    """The line number: in the old text for a removed line, and otherwise in the new text."""
    text: str


def get_submission_detail(submission_id: int, connection: Connection) -> SubmissionDetail:
    submission = select(*submissions.c["code", "seed", "files"]).filter_by(id=submission_id)
    code, seed, files = connection.execute(submission).one()
    query = select(*gradings.c["current", "finished_at", "digest", "report"])
    query = query.filter_by(submission_id=submission_id).order_by(gradings.c.id)
    found = [GradingRecord(*row) for row in connection.execute(query)]
    others = [x for x in found if x.report and not x.current]
    current = next(x for x in found if x.current)
    return SubmissionDetail(submission_id, code, seed, current, others, files)


def diff_files(old: Files, new: Files) -> dict[str, list[list[DiffLine]]] | None:
    """Returns the hunks of each file that differs, by path. None if there are too many lines."""
    pairs = {path: (old.get(path, ""), new.get(path, "")) for path in {**new, **old}}
    changed = {path: pair for path, pair in pairs.items() if pair[0] != pair[1]}
    lines = sum(max(len(split_lines(text)) for text in pair) for pair in changed.values())
    if lines > MAX_COMPARED_LINES:
        return None
    return {path: hunks for path, pair in changed.items() if (hunks := diff_lines(*pair))}


def diff_lines(old: str, new: str) -> list[list[DiffLine]] | None:
    """Returns the hunks of a diff, with context lines. None if either text is too long."""
    before, after = split_lines(old), split_lines(new)
    if max(len(before), len(after)) > MAX_COMPARED_LINES:
        return None
    hunks = []
    for group in SequenceMatcher(None, before, after).get_grouped_opcodes(CONTEXT_LINES):
        hunk = []
        for tag, i, i_end, j, j_end in group:
            if tag != "equal":
                hunk += [DiffLine("removed", n + 1, before[n]) for n in range(i, i_end)]
            kind: Literal["same", "added"] = "same" if tag == "equal" else "added"
            hunk += [DiffLine(kind, n + 1, after[n]) for n in range(j, j_end)]
        hunks.append(hunk)
    return hunks


def split_lines(code: str) -> list[str]:
    """Splits code into lines as Python numbers them. `splitlines` also splits at a form feed."""
    if not code:
        return []
    return code.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n").split("\n")


def diff_repair(submission: SubmissionDetail, repair: Repair) -> dict[str, list[list[DiffLine]]]:
    """Returns the hunks by which a repair changes a submission."""
    fixed = (
        repair["fixed"]
        if submission.files
        else dict(zip([""], repair["fixed"].values(), strict=False))
    )
    return diff_files(submission.sources, {**submission.sources, **fixed}) or {}
