"""Fixtures for any test. They import the server only when used: most tests need none of it."""

import gc
import os
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from tests.support.services import POSTGRES, REDIS, SKIPPED, postgres_database
from tests.support.small_course import write_course

# With every test's libraries loaded, Python's default makes the collector scan them far too often.
gc.set_threshold(50_000)


def pytest_collection_modifyitems(items):
    """Ends with folders of short files, so that no worker is left with a long one at the end."""
    last = [Path(__file__).with_name(name) for name in ("accounts", "course", "learning")]
    items.sort(key=lambda item: any(folder in item.path.parents for folder in last))


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(autouse=True, scope="session")
def no_settings_from_the_shell():
    from app.settings import Settings

    for name in Settings.model_fields:
        os.environ.pop(f"ETUDE_{name.upper()}", None)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A real server on the bundled course. Tests share it, each with learners of its own."""
    from tests.support.servers import serving

    with serving(tmp_path_factory.mktemp("server") / "data") as running:
        yield running


@pytest.fixture
def small_course(tmp_path):
    """The folder of a course that the test may edit."""
    return write_course(tmp_path / "course")


def pytest_generate_tests(metafunc):
    """Where there is a PostgreSQL, every test that uses a database also runs on that."""
    only_sqlite = metafunc.definition.get_closest_marker("sqlite")
    if POSTGRES and "storage" in metafunc.fixturenames and not only_sqlite:
        metafunc.parametrize("storage", ["sqlite", "postgres"], indirect=True)


def pytest_terminal_summary(terminalreporter):
    if not (POSTGRES and REDIS):
        terminalreporter.write_line(SKIPPED, yellow=True)


@pytest.fixture(scope="session")
def sqlite_template(tmp_path_factory):
    from tests.support.reuse.databases import create_template

    data = tmp_path_factory.mktemp("template")
    create_template(data)
    return data


@pytest.fixture(scope="session")
def postgres_template(tmp_path_factory):
    from tests.support.reuse.databases import create_template

    with postgres_database() as url:
        create_template(tmp_path_factory.mktemp("template"), url)
        yield url


@pytest.fixture(scope="session")
def reused_postgres(postgres_template):
    from tests.support.reuse.reused_postgres import ReusedPostgres

    with postgres_database(postgres_template) as url, closing(ReusedPostgres(url)) as database:
        yield database


@pytest.fixture
def storage(request, monkeypatch):
    """Points whatever reads the settings at this test's database."""
    from tests.support.course_scope import watch_statements
    from tests.support.reuse.compiled_sql import share_compiled_sql

    share_compiled_sql()
    watch_statements()
    if getattr(request, "param", "sqlite") == "sqlite":
        yield
        return
    with request.getfixturevalue("reused_postgres").lend() as url:
        monkeypatch.setenv("ETUDE_DATABASE_URL", url)
        yield


@pytest.fixture
def db(tmp_path, storage, sqlite_template):
    from app.db import open_database
    from app.settings import Settings
    from tests.support.reuse.databases import copy_sqlite_template

    copy_sqlite_template(sqlite_template, tmp_path / "data")
    database = open_database(Settings(data=tmp_path / "data"))
    yield database
    database.close()


@pytest.fixture
def make_client(tmp_path, small_course, storage, sqlite_template, monkeypatch):
    """Makes an in-process client. Grading processes start only if something is graded."""
    from tests.support.reuse.databases import copy_sqlite_template
    from tests.support.reuse.reused_graders import ReusedGradingProcess
    from tests.support.sites import open_client

    monkeypatch.setattr("app.grading.local.pool.GradingProcess", ReusedGradingProcess)
    with ExitStack() as stack:

        def make(course=None, data=tmp_path / "data", **options):
            copy_sqlite_template(sqlite_template, data)
            return stack.enter_context(open_client(course or small_course, data, **options))

        yield make


@pytest.fixture
def client(make_client):
    """A new learner on the small course, known by a bearer token."""
    from tests.support.servers import as_guest

    return as_guest(make_client())
