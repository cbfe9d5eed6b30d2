"""Keeps a second server off a SQLite database, where it would take over the first one's jobs."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from app.db.opening import DatabaseError
from app.settings import Settings


@contextmanager
def hold_server_lock(settings: Settings) -> Iterator[None]:
    """The kernel drops the lock when the process ends, so a crash leaves nothing to clear up."""
    with ExitStack() as stack:
        # A folder that cannot be used is for `open_database` to explain.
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
            f"Another server is using {settings.data}. Stop it, or name another folder with --data."
        ) from None
