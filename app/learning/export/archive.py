"""Writes all of a learner's work to a zip file, in formats that open without Etude."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from sqlalchemy import select

from app.course.model import Course
from app.db import Database
from app.db.tables import IS_HELD, drafts, gradings, quiz_answers, submissions
from app.db.user import User
from app.learning.checklists import get_ticks
from app.learning.draft_history import DraftKey, list_versions
from app.learning.drafts import get_drafts
from app.learning.export.exercise_notebook import companion_files, exercise_as_notebook
from app.learning.export.notebook import lesson_as_notebook
from app.learning.notebook_drafts import script_from_drafts
from app.learning.progress import get_progress
from app.learning.submissions import GRADED, for_learner

File = tuple[str, str | bytes]
AdviceRule = Callable[[User, Course, str, Database], bool]
"""Says whether a learner may see the diagnoses of their submissions to an exercise."""


def write_archive(
    learner: User,
    courses: Sequence[Course],
    db: Database,
    site_url: str,
    target: IO[bytes],
    may_see_advice: AdviceRule,
) -> None:
    """Writes the work in these courses. If there are several, each has a folder."""
    with ZipFile(target, "w", ZIP_DEFLATED) as archive:
        for course in courses:
            folder = f"courses/{course.id}/" if len(courses) > 1 else ""
            for name, content in course_files(learner, course, db, site_url, may_see_advice):
                archive.writestr(folder + name, content)


def course_files(
    learner: User, course: Course, db: Database, site_url: str, may_see_advice: AdviceRule
) -> Iterator[File]:
    yield "progress.json", as_json(progress_summary(learner, course, db))
    yield from submission_files(learner, course, db, may_see_advice)
    yield from draft_files(learner, course, db, site_url)


def progress_summary(learner: User, course: Course, db: Database) -> dict[str, object]:
    progress = get_progress(learner, course, db)
    answers = select(*quiz_answers.c["lesson", "quiz", "answer", "correct", "answered_at"])
    answers = answers.filter_by(learner_id=learner.id, course=course.key)
    ticks = get_ticks(learner, course.key, db)
    with db.read() as connection:
        quizzes = connection.execute(answers).mappings().all()
    return {
        "course": course.title,
        "solved": sorted(progress.solved),
        "best_scores": progress.best,
        "picked": {level.lesson.key: level.picked for level in progress.levels},
        "ticked": {lesson: sorted(skills) for lesson, skills in ticks.items()},
        "quizzes": [dict(row) for row in quizzes],
    }


def submission_files(
    learner: User, course: Course, db: Database, may_see_advice: AdviceRule
) -> Iterator[File]:
    query = (
        select(*submissions.c["id", "exercise", "code", "received_at"], gradings.c.report)
        .add_columns(submissions.c.files, IS_HELD.label("held"))
        .select_from(GRADED)
        .where(submissions.c.learner_id == learner.id, submissions.c.course == course.key)
        .order_by(submissions.c.id)
    )
    with db.read() as connection:
        slugs = connection.scalars(
            select(submissions.c.exercise)
            .filter_by(learner_id=learner.id, course=course.key)
            .distinct()
        ).all()
    advised = {slug for slug in slugs if may_see_advice(learner, course, slug, db)}
    with db.read() as connection:
        for row in connection.execute(query):
            name = f"exercises/{safe_file_name(row.exercise)}/submission-{row.id}"
            report = dict(for_learner(row.report)) if row.report and not row.held else {}
            if row.exercise not in advised:
                report.pop("diagnosis", None)
            if row.files:
                yield from ((f"{name}/{path}", source) for path, source in row.files.items())
            else:
                yield f"{name}.py", row.code
            yield f"{name}.json", as_json({"received_at": row.received_at, **report})


def draft_files(learner: User, course: Course, db: Database, site_url: str) -> Iterator[File]:
    """Yields every draft with its history, even if its editor is no longer in the course.

    Each edited lesson or notebook exercise also gets its notebook and its data files.
    """
    query = select(drafts.c.page).filter_by(learner_id=learner.id, course=course.key)
    with db.read() as connection:
        pages = connection.scalars(query.distinct().order_by("page")).all()
    for page in pages:
        page_drafts = get_drafts(learner, course.key, page, db)
        folder = f"{'lessons' if '/' in page else 'exercises'}/{safe_file_name(page)}"
        for cell, draft in page_drafts.items():
            name = f"{folder}/{draft_name(cell)}"
            if draft.source is not None:
                yield f"{name}.py", draft.source
            key = DraftKey(learner_id=learner.id, course=course.key, page=page, cell=cell)
            for number, version in enumerate(list_versions(key, db), 1):
                kind = "other-device" if version.conflict_id else "earlier"
                yield f"{name}-{kind}-{number}.py", version.source
        if lesson := course.lesson_keyed(page):
            yield (
                f"{folder}/lesson.ipynb",
                lesson_as_notebook(lesson, course, page_drafts, site_url),
            )
            yield from ((f"{folder}/{name}", data) for name, data in lesson.files.items())
        elif (exercise := course.exercises.get(page)) and (layout := exercise.exercise.notebook):
            script = script_from_drafts(layout, {key: x.source for key, x in page_drafts.items()})
            files: dict[str, str | bytes] = {
                f"{page}.ipynb": exercise_as_notebook(exercise, script, course, site_url),
                **companion_files(exercise, course),
            }
            yield from ((f"{folder}/notebook/{name}", data) for name, data in files.items())


def draft_name(cell: str) -> str:
    """Names the draft of a cell, a Parsons problem, an exercise's only file, or one of several."""
    if cell.endswith(".py"):
        parts = cell.removesuffix(".py").split("/")
        return "/".join(["draft", *(safe_file_name(part) or "-" for part in parts)])
    if cell.startswith("parsons-"):
        return safe_file_name(cell)
    return f"cell-{safe_file_name(cell)}" if cell else "draft"


def safe_file_name(key: str) -> str:
    return re.sub(r"[^\w-]", "-", key)


def as_json(value: object) -> str:
    return json.dumps(value, indent=2, default=str) + "\n"
