"""How stored gradings reach workers. The database is the truth; a dispatcher only brings news."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import Protocol

from app.grading.queue import Job


class Dispatcher(Protocol):
    def warm_up(self) -> None:
        """Returns once grading is known to work, or raises. If called, it is before `start`."""

    def start(self) -> None: ...

    def healthy(self) -> bool: ...

    def reserve(self, exercise: str) -> AbstractContextManager[Callable[[Job], None] | None]:
        """Keeps an idle worker, if there is one, to be handed a job that is stored as claimed."""

    def offer(self, count: int) -> None:
        """Tells the workers that this many gradings are waiting to be claimed."""

    def jobs(self) -> Sequence[Job]:
        """What this process is grading now, and so must keep leased."""

    def stop(self, drain_seconds: float) -> None:
        """Goes on grading for at most this long, then puts back what is unfinished."""
