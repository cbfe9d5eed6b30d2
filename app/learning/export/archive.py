"""All of a learner's work, as a zip of files that open without Etude."""

import json
import re
from collections.abc import Iterator
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from sqlalchemy import select

from app.course.model import Course
from app.db import Database
from app.db.tables import drafts, gradings, quiz_answers, submissions
from app.db.user import User
from app.learning.checklists import get_ticks
from app.learning.drafts import Draft, get_drafts
from app.learning.export.notebook import lesson_as_notebook
from app.learning.progress import get_progress
from app.learning.submissions import GRADED, for_learner

File = tuple[str, str | bytes]


def write_archive(learner: User, course: Course, db: Database, site: str, to: IO[bytes]) -> None:
    with ZipFile(to, "w", ZIP_DEFLATED) as archive:
        archive.writestr("progress.json", as_json(summary(learner, course, db)))
        for files in (submitted(learner, db), edited(learner, course, db, site)):
            for name, content in files:
                archive.writestr(name, content)


def summary(learner: User, course: Course, db: Database) -> dict[str, object]:
    progress = get_progress(learner, course, db)
    answers = select(*quiz_answers.c["lesson", "quiz", "answer", "correct", "answered_at"])
    with db.read() as connection:
        quizzes = connection.execute(answers.filter_by(learner_id=learner.id)).mappings().all()
    return {
        "course": course.title,
        "solved": sorted(progress.solved),
        "best_scores": progress.best,
        "picked": {level.lesson.key: level.picked for level in progress.levels},
        "ticked": {lesson: sorted(skills) for lesson, skills in get_ticks(learner, db).items()},
        "quizzes": [dict(row) for row in quizzes],
    }


def submitted(learner: User, db: Database) -> Iterator[File]:
    query = (
        select(*submissions.c["id", "exercise", "code", "received_at"], gradings.c.report)
        .select_from(GRADED)
        .where(submissions.c.learner_id == learner.id)
        .order_by(submissions.c.id)
    )
    with db.read() as connection:
        for row in connection.execute(query):
            name = f"exercises/{safe(row.exercise)}/submission-{row.id}"
            report = dict(for_learner(row.report)) if row.report else {}
            yield f"{name}.py", row.code
            yield f"{name}.json", as_json({"received_at": row.received_at, **report})


def edited(learner: User, course: Course, db: Database, site: str) -> Iterator[File]:
    """Every draft, even of a cell or an exercise that the course no longer has."""
    query = select(drafts.c.page).filter_by(learner_id=learner.id).distinct().order_by("page")
    with db.read() as connection:
        pages = connection.scalars(query).all()
    for page in pages:
        found = get_drafts(learner, page, db)
        folder = f"{'lessons' if '/' in page else 'exercises'}/{safe(page)}"
        for cell, draft in found.items():
            yield from versions(f"{folder}/{f'cell-{safe(cell)}' if cell else 'draft'}", draft)
        if lesson := course.lesson_keyed(page):
            yield f"{folder}/lesson.ipynb", lesson_as_notebook(lesson, course, found, site)
            yield from ((f"{folder}/{name}", data) for name, data in lesson.files.items())


def versions(name: str, draft: Draft) -> Iterator[File]:
    if draft.source is not None:
        yield f"{name}.py", draft.source
    for other in draft.others:
        yield f"{name}-other-device-{other.id}.py", other.source


def safe(key: str) -> str:
    return re.sub(r"[^\w-]", "-", key)


def as_json(value: object) -> str:
    return json.dumps(value, indent=2, default=str) + "\n"
