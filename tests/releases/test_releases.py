"""Courses, programs and data from each release still work. Never edit a release's folder."""

import json
import os
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import select

from app.db.tables import submissions
from tests.releases.interface import interface
from tests.releases.records import RELEASES, courses_of, restore_database
from tests.releases.term.answers import hand_in
from tests.releases.user_views import as_recorded, hidden_draws, signed_in_browser, user_views
from tests.support.commands import output_of
from tests.support.servers import submit

ONLY_WHILE_RUNNING = {"served_course", "workers"}

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
each_later_release = pytest.mark.parametrize("release", RELEASES[1:], ids=lambda x: x.name)


@pytest.mark.sqlite
@each_release
def test_nothing_was_removed_from_its_interface(release, make_client):
    promised = set((release / "interface.txt").read_text().splitlines())
    assert len(promised) > 100
    assert promised - interface(make_client()) == set()


@each_release
def test_its_courses_have_no_errors(release):
    for course in courses_of(release):
        assert "no errors" in output_of("check", "--course", course, "--seeds", "1")


@each_release
def test_its_database_has_rows_in_every_table(release, tmp_path):
    with closing(sqlite3.connect(restore_database(release, tmp_path / "data"))) as connection:
        tables = connection.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")
        empty = {x for (x,) in tables if not connection.execute(f"SELECT * FROM {x}").fetchone()}
    assert empty <= ONLY_WHILE_RUNNING


@each_release
def test_its_users_find_their_work_and_hidden_data_as_they_were(release, make_client, tmp_path):
    users = json.loads((release / "users.json").read_text())
    if url := os.environ.get("ETUDE_DATABASE_URL"):
        output_of(
            "restore", restore_database(release, tmp_path / "backup"), "--data", tmp_path, url=url
        )
    else:
        restore_database(release, tmp_path / "data")
    client = make_client(courses_of(release))
    seen = as_recorded(user_views(client, users, users["seen"]), users["seen"])
    for name, recorded in users["seen"].items():
        assert seen[name] == recorded, name

    first = users["seen"]["work"]["ada"]["submissions"][0]
    again = submit(signed_in_browser("ada", client), first["exercise"], first["code"])
    assert (again["verdict"], again["score"]) == (first["verdict"], first["score"])
    with client.app.state.site.db.read() as connection:
        seed = connection.scalar(select(submissions.c.seed).filter_by(id=again["id"]))
    assert hidden_draws(seed) == users["hidden"]


@pytest.mark.sqlite
@each_later_release
def test_each_kind_of_exercise_gives_the_scores_that_it_gave(release, make_client, tmp_path):
    def outcome(submission):
        return (
            (submission["exercise"], submission["verdict"], submission["score"]),
            [(x["verdict"], x["weight"], x.get("question")) for x in submission["checks"]],
            [x["cell"] for x in submission.get("failed_cells", ())],
            submission.get("diagnosis"),
        )

    restore_database(release, tmp_path / "data")
    teacher = signed_in_browser("teacher", make_client(courses_of(release)))
    for sample in json.loads((release / "users.json").read_text())["seen"]["samples"]:
        field = "files" if sample.get("files") else "code"
        again = hand_in(teacher, sample["exercise"], **{field: sample[field]})
        assert outcome(again) == outcome(sample)


@pytest.mark.sqlite
@each_later_release
def test_its_work_stays_with_its_course_in_any_order(release, make_client, tmp_path):
    users = json.loads((release / "users.json").read_text())
    restore_database(release, tmp_path / "data")
    client = make_client(courses_of(release)[::-1])
    client.headers["Authorization"] = f"Bearer {users['tokens']['ada']}"
    progress = client.get("/api/v1/courses/birdsong/progress").json()
    assert progress["solved"] == users["seen"]["work"]["ada"]["solved"] != []
