"""Copies every row from one database to another. Each can be SQLite or PostgreSQL."""

from sqlalchemy import ColumnElement, Connection, Table, cast, func, select, sql
from sqlalchemy.dialects.postgresql import REGCLASS

from app.db.database import Database
from app.db.tables import metadata

BATCH_ROWS = 500
SQLITE_COUNTERS = sql.table("sqlite_sequence", sql.column("name"), sql.column("seq"))


def copy_rows(source: Database, target: Database) -> None:
    """Replaces all of the target's rows in one transaction. Both must be fully migrated."""
    with source.read() as reader, target.write() as writer:
        # Read one consistent snapshot, even if a server is writing to the source.
        if source.is_sqlite:
            reader.exec_driver_sql("BEGIN")
        else:
            reader.execution_options(isolation_level="REPEATABLE READ")
        for table in reversed(metadata.sorted_tables):
            writer.execute(table.delete())
        for table in metadata.sorted_tables:
            rows = reader.execute(table.select().execution_options(yield_per=BATCH_ROWS))
            for batch in rows.mappings().partitions():
                writer.execute(table.insert(), [dict(row) for row in batch])
            if table.autoincrement_column is not None:
                _set_last_id(_last_id(table, reader), table, writer)


def _last_id(table: Table, connection: Connection) -> int:
    """Returns the highest id that the table has ever used, including for deleted rows.

    Hidden seeds are derived from ids, so an id must never be used twice.
    """
    assert table.autoincrement_column is not None
    if connection.dialect.name == "sqlite":
        counter = select(SQLITE_COUNTERS.c.seq).where(SQLITE_COUNTERS.c.name == table.name)
    else:
        counter = select(func.pg_sequence_last_value(_sequence(table)))
    highest = select(func.max(table.autoincrement_column))
    return max(connection.scalar(counter) or 0, connection.scalar(highest) or 0)


def _set_last_id(last: int, table: Table, connection: Connection) -> None:
    if connection.dialect.name == "sqlite":
        connection.execute(SQLITE_COUNTERS.delete().where(SQLITE_COUNTERS.c.name == table.name))
        connection.execute(SQLITE_COUNTERS.insert().values(name=table.name, seq=last))
    elif last:
        connection.execute(select(func.setval(_sequence(table), last)))


def _sequence(table: Table) -> ColumnElement[str]:
    assert table.autoincrement_column is not None
    return cast(func.pg_get_serial_sequence(table.name, table.autoincrement_column.name), REGCLASS)
