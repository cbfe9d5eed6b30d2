"""What the site holds about one account, to take away."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from sqlalchemy import Connection, select

from app.accounts import User
from app.accounts.tokens import list_tokens
from app.course.model import Course
from app.db import Database
from app.db.tables import comments
from app.learning.export.archive import as_json, write_archive
from app.teaching.assignments.model import list_assignments
from app.teaching.classes import find_class
from app.teaching.marks.gradebook import get_results
from app.teaching.rosters.roster import list_enrolments
from app.teaching.rosters.sign_up import list_memberships

COMMENTS = select(*comments.c["exercise", "submission_id", "author", "written_at", "text"])


def write_export(learner: User, course: Course, db: Database, site: str, to: IO[bytes]) -> None:
    """`to` must be readable too."""
    with db.read() as connection:
        remarks = COMMENTS.filter_by(learner_id=learner.id).order_by(comments.c.id)
        details = {
            **asdict(learner),
            "sessions_and_tokens": [asdict(token) for token in list_tokens(learner, connection)],
            "classes": [asdict(place) for place in list_memberships(learner, connection)],
            "marks": list(marks_of(learner, course, connection)),
            "comments": [row._asdict() for row in connection.execute(remarks)],
        }
    write_archive(learner, course, db, site, to)
    with ZipFile(to, "a", ZIP_DEFLATED) as archive:
        archive.writestr("account.json", as_json(details))


def marks_of(learner: User, course: Course, connection: Connection) -> Iterator[object]:
    """With their own deadlines, and even in a class from which they have withdrawn."""
    for row in list_enrolments(learner, connection, withdrawn=True):
        if class_ := find_class(row.class_id, connection):
            for result in get_results(
                row, list_assignments(class_, connection), course, connection
            ):
                yield {
                    "class_name": class_.name,
                    "assignment": result.assignment.title,
                    "opens_at": result.terms.opens_at,
                    "due_at": result.terms.due_at,
                    "closes_at": result.terms.closes_at,
                    "points": result.total,
                    "out_of": result.assignment.points,
                    "exercises": [
                        {"exercise": x.exercise, "points": x.points} for x in result.marks
                    ],
                }
