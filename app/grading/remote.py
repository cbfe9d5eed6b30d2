"""Workers on other machines, woken through Celery.

A message says only that there is work, and goes to every worker. Each then claims from the
database, so the order stays fair, and a lost message costs a few seconds, never a submission.
"""

import logging
import re
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from app.db import Database
from app.grading.cluster import live_workers
from app.grading.queue import Job

log = logging.getLogger(__name__)

WAKE = "etude.wake"


class CeleryMissing(Exception):
    pass


def create_celery(broker_url: str) -> Any:
    try:
        from celery import Celery
        from kombu.common import Broadcast
    except ImportError:
        raise CeleryMissing("ETUDE_BROKER_URL needs Etude's extra `celery`. Install it.") from None
    # Valkey speaks Redis's protocol.
    celery = Celery("etude", broker=re.sub("^valkey", "redis", broker_url), set_as_current=False)
    everyone = Broadcast(WAKE, routing_key=WAKE)
    # Unless it is declared, the exchange is taken for a direct one, and the message dropped.
    route = {"queue": WAKE, "exchange": WAKE, "routing_key": WAKE, "declare": [everyone.exchange]}
    celery.conf.update(
        task_queues=[everyone],
        task_routes={WAKE: route},
        task_ignore_result=True,
        task_publish_retry=False,
        worker_enable_remote_control=False,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        broker_transport_options={"socket_connect_timeout": 3, "socket_timeout": 3},
    )
    return celery


class RemoteWorkers:
    """The dispatcher of a server that grades nothing itself."""

    def __init__(self, broker_url: str, db: Database) -> None:
        self.celery, self.db = create_celery(broker_url), db
        self.news = threading.Event()
        self.stopped = False

    def warm_up(self) -> None:
        """Workers may start later; until one does, `healthy` is false."""

    def start(self) -> None:
        # On a thread of its own, so that no request waits for the broker.
        threading.Thread(target=self.wake_workers, name="broker", daemon=True).start()

    def healthy(self) -> bool:
        with self.db.read() as connection:
            return not self.stopped and any(each.agrees for each in live_workers(connection))

    def reserve(self, exercise: str) -> AbstractContextManager[Callable[[Job], None] | None]:
        return nullcontext()

    def offer(self, count: int) -> None:
        self.news.set()

    def jobs(self) -> list[Job]:
        return []

    def stop(self, drain_seconds: float) -> None:
        self.stopped = True
        self.news.set()

    def wake_workers(self) -> None:
        failing = False
        while self.news.wait() and not self.stopped:
            self.news.clear()
            try:
                self.celery.send_task(WAKE)
                failing = False
            except Exception as error:
                if not failing:
                    cause = type(error).__name__
                    log.warning("The broker is out of reach (%s), so verdicts will be late.", cause)
                failing = True
