"""Moves what learners have done to the new names of exercises, lessons and topics.

Every column called `exercise`, `lesson` or `page`, in any table, follows. A ledger sees that each
rename happens once, so an old name can be used again: a new level 3, say, ahead of the old one.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from sqlalchemy import Connection, Table, select

from app.course.model import Course, Rename
from app.db import Database
from app.db.columns import now
from app.db.tables import displaced_drafts, drafts, installation, metadata, picks, renames

COLUMNS = {"exercise": ("exercise", "page"), "lesson": ("lesson", "page")}
IN_TRANSIT = "→ "
"""No name starts like this, so names that are being swapped never meet."""

Values = Mapping[str, str]
Move = tuple[Table, Values, Values]


def apply_renames(course: Course, db: Database) -> None:
    if not course.renames:
        return
    with db.write() as connection:
        # Two servers may start at once.
        connection.execute(select(installation.c.id).with_for_update())
        applied = {tuple(x) for x in connection.execute(select(*renames.c["old", "new", "repeat"]))}
        declared: Counter[Rename] = Counter()
        for step in course.renames:
            pending = [x for x in step if (x.old, x.new, declared[x]) not in applied]
            _apply_at_once(pending, connection)
            for x in pending:
                entry = {"old": x.old, "new": x.new, "repeat": declared[x], "applied_at": now()}
                connection.execute(renames.insert(), entry)
            declared.update(step)


def _apply_at_once(step: Sequence[Rename], connection: Connection) -> None:
    # Topics go first, or their lesson's rename would take their rows along unrenamed.
    ordered = sorted(step, key=lambda rename: rename.kind != "topic")
    moves = [move for rename in ordered for move in _moves(rename)]
    for table, old, new in moves:
        _move(table, old, _in_transit(new), connection)
    for table, _, new in moves:
        _move(table, _in_transit(new), new, connection)


def _moves(rename: Rename) -> Iterator[Move]:
    for table in metadata.tables.values():
        for column in COLUMNS["exercise" if rename.kind == "exercise" else "lesson"]:
            if column not in table.c:
                continue
            if rename.kind != "topic":
                yield table, {column: rename.old}, {column: rename.new}
            elif "topic" in table.c:
                old, new = (name.split("#", 1) for name in (rename.old, rename.new))
                yield table, {column: old[0], "topic": old[1]}, {column: new[0], "topic": new[1]}


def _in_transit(values: Values) -> Values:
    return {column: IN_TRANSIT + name for column, name in values.items()}


def _move(table: Table, old: Values, new: Values, connection: Connection) -> None:
    if any(table.c[column].primary_key for column in new):
        _settle_clashes(table, old, new, connection)
    connection.execute(table.update().filter_by(**old).values(**new))


def _settle_clashes(table: Table, old: Values, new: Values, connection: Connection) -> None:
    """Where a learner has a row under both names the later work wins, but the earlier pick."""
    loser, winner = (new, old) if table is picks else (old, new)
    rest = [column for column in table.primary_key if column.name not in new]
    taken = set(connection.execute(select(*rest or table.c[tuple(new)]).filter_by(**winner)))
    if not taken:
        return
    for row in connection.execute(select(table).filter_by(**loser)).mappings().all():
        key = {column.name: row[column.name] for column in rest}
        if rest and tuple(key.values()) not in taken:
            continue
        if table is drafts and row["source"] is not None:
            kept = {**key, **new, "source": row["source"], "saved_at": row["saved_at"]}
            connection.execute(displaced_drafts.insert(), kept)
        connection.execute(table.delete().filter_by(**key, **loser))
