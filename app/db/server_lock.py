"""Stops two servers from sharing a SQLite database, where they would take each other's jobs."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from app.db.opening import DatabaseError
from app.settings import Settings


@contextmanager
def hold_server_lock(settings: Settings) -> Iterator[None]:
    """Locks the data folder, if the database is SQLite.

    The kernel releases the lock when the process ends, so a crash leaves no stale lock.
    """
    with ExitStack() as stack:
        # If the folder cannot be used, `open_database` reports why.
        with suppress(OSError):
            if settings.database_url is None:
                settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
                stack.callback(os.close, folder := os.open(settings.data, os.O_RDONLY))
                _lock(folder, settings)
        yield


def _lock(folder: int, settings: Settings) -> None:
    try:
        fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise DatabaseError(
            f"Another server is using {settings.data}. Stop it, or choose another --data folder."
        ) from None
