"""Stores how many of an exercise's hints a learner has opened."""

from sqlalchemy import select

from app.db import Database
from app.db.tables import hints
from app.db.user import User


def hints_opened(learner: User | None, slug: str, db: Database) -> int:
    if learner is None:
        return 0
    query = select(hints.c.opened).filter_by(learner_id=learner.id, exercise=slug)
    with db.read() as connection:
        return connection.scalar(query) or 0


def open_hints(learner: User, slug: str, opened: int, db: Database) -> None:
    """Raises the count to `opened`. It never falls, so an outdated tab cannot close a hint."""
    insert = db.upsert(hints).values(learner_id=learner.id, exercise=slug, opened=opened)
    with db.write() as connection:
        connection.execute(
            insert.on_conflict_do_update(
                index_elements=hints.primary_key,
                set_={"opened": opened},
                where=hints.c.opened < opened,
            )
        )
