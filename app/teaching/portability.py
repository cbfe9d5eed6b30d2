"""All that the site holds about one account, to take away."""

from dataclasses import asdict
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from app.accounts import Learner
from app.accounts.tokens import tokens_of
from app.course.model import Course
from app.db import Database
from app.learning.archive import as_json, write_archive
from app.teaching.admission import places_of


def write_export(learner: Learner, course: Course, db: Database, site: str, to: IO[bytes]) -> None:
    """`to` must be readable too."""
    with db.read() as connection:
        details = {
            **asdict(learner),
            "classes": [asdict(place) for place in places_of(learner, connection)],
            "sessions_and_tokens": [asdict(token) for token in tokens_of(learner, connection)],
        }
    write_archive(learner, course, db, site, to)
    with ZipFile(to, "a", ZIP_DEFLATED) as archive:
        archive.writestr("account.json", as_json(details))
