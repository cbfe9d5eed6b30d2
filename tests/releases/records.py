"""Finds and opens the releases' records.

The passwords, tokens, secret and private key in a record were made for it, and protect nothing.
"""

import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path
from unittest.mock import patch

RELEASES = sorted(Path(__file__).parent.glob("[0-9]*"))


def courses_of(release):
    return sorted(release.glob("*course"))


def restore_database(release, folder):
    folder.mkdir()
    with closing(sqlite3.connect(file := folder / "etude.sqlite3")) as connection:
        connection.executescript((release / "database.sql").read_text("utf-8"))
    return file


@contextmanager
def offline():
    """Keeps a restored site from contacting its LMS. Any request is stopped, and then fails."""
    with (
        patch("app.lti.service.LtiService.wake"),
        patch("httpx2.HTTPTransport.handle_request", side_effect=AssertionError) as send,
    ):
        yield
    send.assert_not_called()
