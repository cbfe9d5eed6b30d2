"""PostgreSQL and Redis, if `.ci/services` has started them and set these variables."""

import os
import uuid
from contextlib import contextmanager

import pytest

POSTGRES = os.environ.get("ETUDE_TEST_POSTGRES")
REDIS = os.environ.get("ETUDE_TEST_REDIS")
SKIPPED = "Skipped the tests on PostgreSQL and Redis. To run them: .ci/services make test"

needs_services = pytest.mark.skipif(not (POSTGRES and REDIS), reason=SKIPPED)


@contextmanager
def postgres_database():
    """The address of an empty database."""
    import psycopg

    name = f"etude_{uuid.uuid4().hex}"
    with psycopg.connect(POSTGRES, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        try:
            yield f"{POSTGRES.rpartition('/')[0]}/{name}"
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
