import sqlite3
from contextlib import closing

import pytest

from app.db import open_database
from app.db.opening import connect_sqlite, get_revision, list_revisions, migrate
from app.db.tables import learners, metadata
from app.settings import Settings
from tests.support.commands import etude, output_of
from tests.support.servers import serving, submit
from tests.support.services import needs_services, postgres_database
from tests.support.small_course import SOLUTIONS, write_course

CODE = SOLUTIONS["mean"] + "# café \0"


def all_rows(data, url=None):
    with (
        closing(open_database(Settings(data=data, database_url=url))) as db,
        db.read() as connection,
    ):
        return {
            x.name: sorted(map(repr, connection.execute(x.select())))
            for x in metadata.sorted_tables
        }


@pytest.fixture(scope="module")
def installation(tmp_path_factory):
    """An installation with some work in it, and a backup that was taken while it served."""
    folder = tmp_path_factory.mktemp("installation")
    with serving(folder / "data", write_course(folder / "course")) as server:
        client = server.guest()
        for code in (CODE, "def mean(xs): print('\\0')", SOLUTIONS["mean"]):
            submit(client, "mean", code)
        server.progress, server.headers = client.get("/api/v1/progress").json(), client.headers
        server.guest()
        with closing(sqlite3.connect(server.data / "etude.sqlite3")) as connection, connection:
            connection.execute("PRAGMA foreign_keys = ON")
            connection.execute("DELETE FROM learners WHERE id = 2")
        server.backup, server.course = folder / "backup.sqlite3", folder / "course"
        output_of("backup", server.backup, "--data", server.data)
        refusal = output_of("restore", server.backup, "--data", server.data, "--replace", status=1)
    assert "Stop every server" in refusal
    return server


def assert_still_works(installation, data, url=None):
    assert all_rows(data, url) == all_rows(installation.data)
    with serving(data, installation.course, {"ETUDE_DATABASE_URL": url or ""}) as server:
        client = server.client(headers=installation.headers)
        assert client.get("/api/v1/progress").json() == installation.progress
        assert client.get("/api/v1/submissions/1").json()["code"] == CODE
        assert submit(client, "mean", SOLUTIONS["mean"])["id"] == 4
        server.guest()
    with (
        closing(open_database(Settings(data=data, database_url=url))) as db,
        db.read() as connection,
    ):
        assert (
            connection.exec_driver_sql("SELECT count(DISTINCT seed) FROM submissions").scalar() == 1
        )
        # The deleted user's id, which their hidden seeds derive from, is not reused.
        assert sorted(connection.scalars(learners.select())) == [1, 3]


def test_a_restored_backup_keeps_work_tokens_and_hidden_seeds(installation, tmp_path):
    output_of("restore", installation.backup, "--data", tmp_path / "data")
    assert_still_works(installation, tmp_path / "data")


@needs_services
def test_a_move_to_postgres_and_back_keeps_work_tokens_and_hidden_seeds(installation, tmp_path):
    with postgres_database() as url:
        output_of("move", "--data", installation.data, url=url)
        output_of("backup", tmp_path / "again", url=url)
        assert "already holds" in output_of("move", "--data", installation.data, url=url, status=1)
        assert_still_works(installation, tmp_path / "unused", url)
        output_of(
            "restore", tmp_path / "again", "--replace", "--data", tmp_path / "unused", url=url
        )
        assert all_rows(tmp_path, url) == all_rows(installation.data)
    output_of("restore", tmp_path / "again", "--data", tmp_path / "data")
    assert_still_works(installation, tmp_path / "data")


def test_restoring_over_data_needs_a_flag_and_keeps_what_it_replaces(installation, tmp_path):
    damaged = b"Once a database." * 99
    (tmp_path / "etude.sqlite3").write_bytes(damaged)
    assert "--replace" in output_of("restore", installation.backup, "--data", tmp_path, status=1)
    output_of("restore", installation.backup, "--data", tmp_path, "--replace")
    assert [file.read_bytes() for file in (tmp_path / "backups").iterdir()] == [damaged]
    assert all_rows(tmp_path) == all_rows(installation.data)


def test_a_roster_that_nobody_has_joined_yet_counts_as_data(installation, tmp_path):
    (tmp_path / "class.csv").write_text("Name,Email\nAda Example,ada@example.org\n")
    output_of("roster", "import", tmp_path / "class.csv", "--data", tmp_path)
    before = all_rows(tmp_path)
    assert "--replace" in output_of("restore", installation.backup, "--data", tmp_path, status=1)
    assert all_rows(tmp_path) == before


@pytest.mark.parametrize("keep", [0, 100, 20_000])
def test_a_truncated_backup_is_refused_and_changes_nothing(installation, tmp_path, keep):
    (tmp_path / "cut").write_bytes(installation.backup.read_bytes()[:keep])
    assert "damaged" in output_of(
        "restore", tmp_path / "cut", "--data", tmp_path / "data", status=1
    )
    assert not (tmp_path / "data").exists()


def test_a_backup_overwrites_nothing_and_is_private(installation, tmp_path):
    assert "already exists" in output_of(
        "backup", installation.backup, "--data", installation.data, status=1
    )
    assert "no database" in output_of("backup", tmp_path / "new", "--data", tmp_path, status=1)
    assert installation.backup.stat().st_mode & 0o077 == 0


def test_a_backup_of_a_mistyped_folder_does_not_create_it(tmp_path):
    assert "There is no database" in output_of("backup", "--data", tmp_path / "typo", status=1)
    assert not (tmp_path / "typo").exists()


def test_an_older_database_is_copied_before_it_is_upgraded(tmp_path):
    oldest = list_revisions()[-1]
    with closing(connect_sqlite(tmp_path / "etude.sqlite3")) as old:
        migrate(old, to=oldest)
        secret = old.secret
    assert "will upgrade it" in etude("doctor", "--data", tmp_path).output
    with closing(open_database(Settings(data=tmp_path))) as db:
        assert (get_revision(db), db.secret) == (list_revisions()[0], secret)
    [backup] = (tmp_path / "backups").iterdir()
    with closing(connect_sqlite(backup)) as kept:
        assert (get_revision(kept), kept.secret) == (oldest, secret)
