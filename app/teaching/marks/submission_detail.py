"""What lies behind a mark: a submission's code, its gradings, and how it differs from another."""

from dataclasses import dataclass
from datetime import datetime
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from sqlalchemy import Connection, select

from app.db.tables import gradings, submissions
from grader.report import Report

MAX_COMPARED_LINES = 2000
"""Comparing takes worse than linear time, and the learner chooses the text."""

CONTEXT = 3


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
    """Finished, but not the one that counts. Oldest first."""


class DiffLine(NamedTuple):
    kind: Literal["same", "removed", "added"]
    number: int
    """In the old text if it was removed, and otherwise in the new."""
    text: str


def get_submission_detail(submission_id: int, connection: Connection) -> SubmissionDetail:
    sent = select(*submissions.c["code", "seed"]).filter_by(id=submission_id)
    code, seed = connection.execute(sent).one()
    query = select(*gradings.c["current", "finished_at", "digest", "report"])
    query = query.filter_by(submission_id=submission_id).order_by(gradings.c.id)
    found = [GradingRecord(*row) for row in connection.execute(query)]
    others = [x for x in found if x.report and not x.current]
    return SubmissionDetail(submission_id, code, seed, next(x for x in found if x.current), others)


def diff_lines(old: str, new: str) -> list[list[DiffLine]] | None:
    """Each change, amid a few unchanged lines. None if the texts are too long to compare."""
    before, after = split_lines(old), split_lines(new)
    if max(len(before), len(after)) > MAX_COMPARED_LINES:
        return None
    hunks = []
    for group in SequenceMatcher(None, before, after).get_grouped_opcodes(CONTEXT):
        hunk = []
        for tag, i, i_end, j, j_end in group:
            if tag != "equal":
                hunk += [DiffLine("removed", n + 1, before[n]) for n in range(i, i_end)]
            kind: Literal["same", "added"] = "same" if tag == "equal" else "added"
            hunk += [DiffLine(kind, n + 1, after[n]) for n in range(j, j_end)]
        hunks.append(hunk)
    return hunks


def split_lines(code: str) -> list[str]:
    """As Python numbers them: `splitlines` would also break at a form feed."""
    return code.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n").split("\n")
