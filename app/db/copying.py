"""Copies every row from one database to another, of either kind."""

from sqlalchemy import ColumnElement, Connection, Table, cast, column, func, select, table
from sqlalchemy.dialects.postgresql import REGCLASS

from app.db.database import Database
from app.db.tables import metadata

BATCH = 500
SQLITE_COUNTERS = table("sqlite_sequence", column("name"), column("seq"))


def copy_rows(source: Database, target: Database) -> None:
    """Replaces all that the target holds, or on failure nothing. Both must be up to date."""
    with source.read() as reading, target.write() as writing:
        # One moment's view, though the source is being written to.
        if source.is_sqlite:
            reading.exec_driver_sql("BEGIN")
        else:
            reading.execution_options(isolation_level="REPEATABLE READ")
        for each in reversed(metadata.sorted_tables):
            writing.execute(each.delete())
        for each in metadata.sorted_tables:
            rows = reading.execute(each.select().execution_options(yield_per=BATCH))
            for batch in rows.mappings().partitions():
                writing.execute(each.insert(), [dict(row) for row in batch])
            if each.autoincrement_column is not None:
                _count_on_from(_last_id(each, reading), each, writing)


def _last_id(rows: Table, connection: Connection) -> int:
    """The highest ever given out. Hidden seeds derive from ids, so none may be used twice."""
    assert rows.autoincrement_column is not None
    if connection.dialect.name == "sqlite":
        counter = select(SQLITE_COUNTERS.c.seq).where(SQLITE_COUNTERS.c.name == rows.name)
    else:
        counter = select(func.pg_sequence_last_value(_sequence(rows)))
    highest = select(func.max(rows.autoincrement_column))
    return max(connection.scalar(counter) or 0, connection.scalar(highest) or 0)


def _count_on_from(last: int, rows: Table, connection: Connection) -> None:
    if connection.dialect.name == "sqlite":
        connection.execute(SQLITE_COUNTERS.delete().where(SQLITE_COUNTERS.c.name == rows.name))
        connection.execute(SQLITE_COUNTERS.insert().values(name=rows.name, seq=last))
    elif last:
        connection.execute(select(func.setval(_sequence(rows), last)))


def _sequence(rows: Table) -> ColumnElement[str]:
    assert rows.autoincrement_column is not None
    return cast(func.pg_get_serial_sequence(rows.name, rows.autoincrement_column.name), REGCLASS)
