"""Who may read an exercise's model solution."""

from app.db import Database
from app.db.learner import Learner
from app.learning.submissions import submissions_of


def may_see_solution(learner: Learner | None, slug: str, db: Database) -> bool:
    return any(summary.verdict == "passed" for summary in submissions_of(learner, slug, db))
