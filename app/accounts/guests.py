"""Deletes the guests that visits have created, if they hold no work and have not come back."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from sqlalchemy import ColumnElement, Table, or_, select

from app.db import Database
from app.db.columns import now
from app.db.database import UNAVAILABLE
from app.db.tables import learners, metadata, picks, places, replaced_picks, tokens

log = logging.getLogger(__name__)

IDLE_LIMIT = timedelta(days=7)
READER_IDLE_LIMIT = timedelta(days=400)
"""For a guest whose browser has saved a position. It may also hold edits that were never sent, so
the guest is kept for as long as their cookie lasts.
"""

NOT_WORK = (tokens, picks, replaced_picks, places)
"""Opening a page fills these tables. A row in any other table keeps a guest for good."""

BATCH = 200
FIRST_WAIT_SECONDS, INTERVAL_SECONDS = 60, 3600


def delete_idle_guests(db: Database) -> int:
    """Deletes up to BATCH guests, so that other writes wait only briefly. Returns how many."""

    def has_row(table: Table) -> ColumnElement[bool]:
        return select(table).where(table.c.learner_id == tokens.c.learner_id).exists()

    work = (x for x in metadata.sorted_tables if "learner_id" in x.c and x not in NOT_WORK)
    idle = select(tokens.c.learner_id).where(
        tokens.c.kind == "cookie",
        tokens.c.used_at < now() - IDLE_LIMIT,
        or_(tokens.c.used_at < now() - READER_IDLE_LIMIT, ~has_row(places)),
        *(~has_row(table) for table in work),
    )
    with db.read() as connection:
        found = connection.scalars(idle.limit(BATCH)).all()
    if not found:
        return 0
    with db.write() as connection:
        # Check again, because a guest may have just come back.
        still_idle = idle.where(tokens.c.learner_id.in_(found))
        return connection.execute(learners.delete().where(learners.c.id.in_(still_idle))).rowcount


@contextmanager
def expiring_guests(db: Database) -> Iterator[None]:
    """Deletes idle guests every hour, in a background thread."""
    stopped = threading.Event()

    def run() -> None:
        wait = FIRST_WAIT_SECONDS
        while not stopped.wait(wait):
            try:
                wait = 1 if delete_idle_guests(db) == BATCH else INTERVAL_SECONDS
            except UNAVAILABLE:
                log.warning("Idle guests were not deleted: the database is unavailable.")
                wait = INTERVAL_SECONDS

    thread = threading.Thread(target=run, name="guest-expiry", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()
