"""Wakes the workers on other machines, through Celery.

A message goes to every worker and says only that there is work. Each worker then claims jobs from
the database. So the order stays fair, and a lost message delays a submission by a few seconds but
never loses it.
"""

import logging
import re
import threading
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from app.db import Database
from app.grading.distributed.cluster import live_workers
from app.grading.queue import ExerciseName, Job
from grader.exercise import Exercise

log = logging.getLogger(__name__)

WAKE = "etude.wake"


class CeleryMissing(Exception):
    """A broker is configured, but Celery is not installed."""


def create_celery(broker_url: str) -> Any:
    try:
        from celery import Celery
        from kombu.common import Broadcast
    except ImportError:
        raise CeleryMissing(
            "ETUDE_BROKER_URL needs Celery. Install Etude with its `celery` extra."
        ) from None
    # Valkey speaks Redis's protocol.
    url = verify_certificate(re.sub("^valkey", "redis", broker_url))
    celery = Celery("etude", broker=url, set_as_current=False)
    broadcast = Broadcast(WAKE, routing_key=WAKE)
    # Without "declare", the exchange is treated as a direct one and the message is dropped.
    route = {"queue": WAKE, "exchange": WAKE, "routing_key": WAKE, "declare": [broadcast.exchange]}
    celery.conf.update(
        task_queues=[broadcast],
        task_routes={WAKE: route},
        task_ignore_result=True,
        task_publish_retry=False,
        worker_enable_remote_control=False,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        broker_transport_options={"socket_connect_timeout": 3, "socket_timeout": 3},
    )
    return celery


def verify_certificate(url: str) -> str:
    """Makes a rediss:// URL check the certificate and its host name, which Celery does not.

    A URL that sets `ssl_cert_reqs=none` is left as it is.
    """
    parts = urlsplit(url)
    options = {"ssl_cert_reqs": "required", **dict(parse_qsl(parts.query))}
    if parts.scheme != "rediss" or options["ssl_cert_reqs"].lower().endswith("none"):
        return url
    return parts._replace(query=urlencode({**options, "ssl_check_hostname": "true"})).geturl()


class RemoteWorkers:
    """The Dispatcher of a server that leaves all grading to `etude worker` processes."""

    def __init__(self, broker_url: str, db: Database) -> None:
        self.celery, self.db = create_celery(broker_url), db
        self.has_work = threading.Event()
        self.stopped = False

    def warm_up(self) -> None:
        """Does nothing, because workers may start later. Until one does, `healthy` is False."""

    def start(self) -> None:
        # Send from a separate thread, so that no request waits for the broker.
        threading.Thread(target=self.wake_workers, name="broker", daemon=True).start()

    def healthy(self) -> bool:
        with self.db.read() as connection:
            return not self.stopped and any(each.takes_jobs for each in live_workers(connection))

    def reserve(
        self, exercise: ExerciseName
    ) -> AbstractContextManager[Callable[[Job], None] | None]:
        return nullcontext()

    def offer(self, tiers: Iterable[int] = (0,)) -> None:
        self.has_work.set()

    def prepare(self, exercise: Exercise, seed: int) -> None:
        """Does nothing, because any machine may claim the submission."""

    def jobs(self) -> list[Job]:
        return []

    def stop(self, drain_seconds: float) -> None:
        self.stopped = True
        self.has_work.set()

    def wake_workers(self) -> None:
        failing = False
        while self.has_work.wait() and not self.stopped:
            self.has_work.clear()
            try:
                self.celery.send_task(WAKE)
                failing = False
            except Exception as error:
                if not failing:
                    cause = type(error).__name__
                    log.warning("The broker is unreachable (%s), so verdicts will be late.", cause)
                failing = True
