"""Tests whether a submission could be stored and graded now, for the health check."""

import logging
import math
import secrets
import shutil
import tempfile
import threading
import time

from sqlalchemy.exc import DBAPIError

from app.course.model import ORIGINAL_COURSE
from app.db import Database
from app.db.columns import now
from app.db.database import UNAVAILABLE
from app.db.opening import database_file
from app.db.tables import learners, submissions

log = logging.getLogger(__name__)

REUSE_SECONDS = 2.0
"""How long a result is reused, so that requests from the public cannot keep the database busy."""
MIN_FREE_BYTES = 1_000_000
CODE_BYTES = 8_000
PROBE_ID = 0
"""No real row has this id, and using it does not advance the table's counter."""

CANNOT_STORE = "Submissions cannot be stored: the database is locked, full or unreachable."
DISK_FULL = "Submissions cannot be stored: the disk is full."
TEMPORARY_FULL = "Code cannot be run: the temporary folder is full."


class StorageProbe:
    def __init__(self, db: Database) -> None:
        self.db = db
        self._lock = threading.Lock()
        self._tested_at, self._error = -math.inf, ""

    def find_error(self) -> str:
        """Returns why submissions would fail, or "" if they would not."""
        with self._lock:
            if time.monotonic() - self._tested_at >= REUSE_SECONDS:
                self._error, self._tested_at = self._test(), time.monotonic()
            return self._error

    def _test(self) -> str:
        # A write alone can succeed on a full disk, while SQLite's log has room to reuse.
        if self.db.is_sqlite and is_full(str(database_file(self.db))):
            return DISK_FULL
        try:
            self._store_and_delete_submission()
        except (*UNAVAILABLE, DBAPIError) as error:
            log.error("The health check could not write: %s", getattr(error, "orig", error))
            return CANNOT_STORE
        return TEMPORARY_FULL if is_full(tempfile.gettempdir()) else ""

    def _store_and_delete_submission(self) -> None:
        """Commits, because a transaction that is rolled back may never reach the disk."""
        row = {"id": PROBE_ID, "course": ORIGINAL_COURSE, "exercise": "", "seed": 0}
        row |= {"learner_id": PROBE_ID, "code": secrets.token_hex(CODE_BYTES // 2)}
        with self.db.write() as connection:
            connection.execute(learners.insert(), {"id": PROBE_ID, "created_at": now()})
            connection.execute(submissions.insert(), {**row, "received_at": now()})
            connection.execute(learners.delete().filter_by(id=PROBE_ID))


def is_full(path: str) -> bool:
    try:
        return shutil.disk_usage(path).free < MIN_FREE_BYTES
    except OSError:
        return False  # A sandbox makes a missing temporary folder again.
