"""Finds the verdicts that other processes store, in one query for all the requests that wait."""

import threading
import time
from contextlib import suppress

from sqlalchemy import bindparam, select

from app.db import Database
from app.db.database import UNAVAILABLE
from app.db.tables import gradings
from app.grading.waiting import Waiters

INTERVAL_SECONDS = 0.03

FINISHED = select(gradings.c.submission_id, gradings.c.report).where(
    gradings.c.submission_id.in_(bindparam("watched", expanding=True)),
    gradings.c.current,
    gradings.c.status == "done",
)


class Lookout(threading.Thread):
    def __init__(self, waiters: Waiters, db: Database) -> None:
        super().__init__(name="lookout", daemon=True)
        self.waiters, self.db = waiters, db

    def run(self) -> None:
        while not self.waiters.closed:
            if watched := self.waiters.watched():
                with suppress(*UNAVAILABLE), self.db.read() as connection:
                    for number, report in connection.execute(FINISHED, {"watched": watched}):
                        self.waiters.announce(number, report)
            time.sleep(INTERVAL_SECONDS)
