"""Courses, programs and data from each release still work. Never edit a release's folder."""

import json
import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import select

from app.db.tables import submissions
from tests.releases.interface import interface
from tests.releases.user_views import hidden_draws, signed_in_browser, user_views
from tests.support.commands import output_of
from tests.support.servers import submit

RELEASES = sorted(Path(__file__).parent.glob("[0-9]*"))
ONLY_WHILE_RUNNING = {"served_course", "workers"}

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


def restore_database(release, folder):
    folder.mkdir()
    with closing(sqlite3.connect(file := folder / "etude.sqlite3")) as connection:
        connection.executescript((release / "database.sql").read_text("utf-8"))
    return file


def test_nothing_was_removed_from_its_interface(release, make_client):
    promised = set((release / "interface.txt").read_text().splitlines())
    assert len(promised) > 100
    assert promised - interface(make_client().get("/openapi.json").json()) == set()


def test_its_course_has_no_errors(release):
    assert "no errors" in output_of("check", "--course", release / "course", "--seeds", "1")


def test_its_database_has_rows_in_every_table(release, tmp_path):
    with closing(sqlite3.connect(restore_database(release, tmp_path / "data"))) as connection:
        tables = connection.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")
        empty = {x for (x,) in tables if not connection.execute(f"SELECT * FROM {x}").fetchone()}
    assert empty <= ONLY_WHILE_RUNNING


def test_its_users_find_their_work_and_hidden_data_as_they_were(release, make_client, tmp_path):
    users = json.loads((release / "users.json").read_text())
    if url := os.environ.get("ETUDE_DATABASE_URL"):
        output_of(
            "restore", restore_database(release, tmp_path / "backup"), "--data", tmp_path, url=url
        )
    else:
        restore_database(release, tmp_path / "data")
    client = make_client(release / "course")
    assert user_views(client, users["tokens"]) == users["seen"]

    first = users["seen"]["work"]["ada"]["submissions"][0]
    again = submit(signed_in_browser("ada", client), first["exercise"], first["code"])
    assert (again["verdict"], again["score"]) == (first["verdict"], first["score"])
    with client.app.state.site.db.read() as connection:
        seed = connection.scalar(select(submissions.c.seed).filter_by(id=again["id"]))
    assert hidden_draws(seed) == users["hidden"]
