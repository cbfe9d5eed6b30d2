"""Lets tests take turns with one PostgreSQL database, which is quicker to empty than to copy."""

import secrets
import uuid
from contextlib import contextmanager

import psycopg
from sqlalchemy import make_url

WRITTEN_TABLES = """
    SELECT oid::regclass::text FROM pg_class
    WHERE relnamespace = 'public'::regnamespace AND relkind = 'r'
        AND relname <> 'alembic_version' AND pg_relation_size(oid) > 0
"""
RESTART_SEQUENCES = "SELECT setval(seqrelid, seqstart, false) FROM pg_sequence"
DISCONNECT = "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE usename = %s"


class ReusedPostgres:
    def __init__(self, url):
        """`url` is the address of a migrated database."""
        self._url = make_url(url)
        self._admin = psycopg.connect(url, autocommit=True)
        # Turns off foreign keys for this connection, so that tables can be emptied in any order.
        self._admin.execute("SET session_replication_role = replica")

    @contextmanager
    def lend(self):
        """Yields the address of the database, in the state of a new installation.

        The address has a role of its own, which cannot change the schema. The role is dropped
        afterwards, so that a thread that outlives its test cannot reach the next test's rows.
        """
        self._reset()
        role = f"etude_{uuid.uuid4().hex}"
        self._admin.execute(f"CREATE ROLE {role} LOGIN IN ROLE pg_read_all_data, pg_write_all_data")
        try:
            yield self._url.set(username=role).render_as_string(hide_password=False)
        finally:
            self._admin.execute(f"ALTER ROLE {role} NOLOGIN")
            self._admin.execute(DISCONNECT, [role])
            self._admin.execute(f"DROP ROLE {role}")

    def close(self):
        self._admin.close()

    def _reset(self):
        tables = [name for (name,) in self._admin.execute(WRITTEN_TABLES)]
        self._admin.execute("".join(f"DELETE FROM {name};" for name in tables))
        # Otherwise the order of new rows would depend on the gaps that earlier tests left.
        self._admin.execute(f"VACUUM {', '.join(tables)}")
        self._admin.execute(RESTART_SEQUENCES)
        new_installation = "INSERT INTO installation (id, secret) VALUES (1, %s)"
        self._admin.execute(new_installation, [secrets.token_bytes(32)])
