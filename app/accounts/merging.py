"""Brings what was done as a guest into the account that the guest has signed in to.

Every table with a `learner_id` follows, including any that is added later. Where both have a row
under one key the account's stands, so the steps that come first settle what deserves better.
"""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Connection, RowMapping, Table, select

from app.accounts.tokens import revoke_every_token
from app.db.tables import (
    accounts,
    displaced_drafts,
    drafts,
    hints,
    learners,
    metadata,
    picks,
    places,
    quiz_answers,
    replaced_picks,
    submissions,
)
from app.db.user import User


def merge_guest(guest: User, account: User, connection: Connection) -> None:
    if not is_still_a_guest(guest, connection):
        return
    lock_user(account, connection)
    revoke_every_token(guest, connection)
    for settle in (merge_picks, merge_idempotency_keys, merge_drafts, merge_other_tables):
        settle(guest, account, connection)
    for table in metadata.sorted_tables:
        if "learner_id" in table.c:
            for theirs, _ in conflicting_rows(table, guest, account, connection):
                delete_row(table, theirs, connection)
            move = table.update().filter_by(learner_id=guest.id).values(learner_id=account.id)
            connection.execute(move)
    connection.execute(learners.delete().filter_by(id=guest.id))


def is_still_a_guest(learner: User, connection: Connection) -> bool:
    """Another tab may have just signed them up or in. If not, none can until this commits."""
    has_account = select(accounts.c.learner_id).filter_by(learner_id=learner.id)
    return lock_user(learner, connection) and connection.scalar(has_account) is None


def lock_user(learner: User, connection: Connection) -> bool:
    query = select(learners.c.id).filter_by(id=learner.id).with_for_update()
    return connection.scalar(query) is not None


def merge_picks(guest: User, account: User, connection: Connection) -> None:
    """A level's picks were drawn together, so they stand or fall together."""
    drawn = select(picks.c.lesson).filter_by(learner_id=account.id).correlate(None)
    for table in (picks, replaced_picks):
        theirs = table.delete().filter_by(learner_id=guest.id)
        connection.execute(theirs.where(table.c.lesson.in_(drawn)))


def merge_idempotency_keys(guest: User, account: User, connection: Connection) -> None:
    """An idempotency key that both have used goes on meaning the account's submission."""
    key = submissions.c.idempotency_key
    taken = select(key).filter_by(learner_id=account.id).correlate(None)
    theirs = submissions.update().filter_by(learner_id=guest.id)
    connection.execute(theirs.where(key.in_(taken)).values(idempotency_key=None))


def merge_drafts(guest: User, account: User, connection: Connection) -> None:
    """The later text is the draft, and the editor offers the other beside it."""
    for pair in conflicting_rows(drafts, guest, account, connection):
        other, draft = sorted(pair, key=lambda row: (row["source"] is not None, row["saved_at"]))
        if other["source"] not in (None, draft["source"]):
            kept = {name: other[name] for name in ("page", "cell", "source", "saved_at")}
            connection.execute(displaced_drafts.insert(), {**kept, "learner_id": account.id})
        # A version that no open tab has seen, so that none can overwrite this unawares.
        version = max(row["version"] for row in pair) + 1
        edit = drafts.update().filter_by(**primary_key_condition(drafts, draft))
        connection.execute(edit.values(version=version, writer=None))
        delete_row(drafts, other, connection)


def merge_other_tables(guest: User, account: User, connection: Connection) -> None:
    for pair in conflicting_rows(hints, guest, account, connection):
        delete_row(hints, min(pair, key=lambda row: row["opened"]), connection)
    for pair in conflicting_rows(quiz_answers, guest, account, connection):
        worse = min(pair, key=lambda row: (row["correct"], row["answered_at"]))
        delete_row(quiz_answers, worse, connection)
    for _, earlier in conflicting_rows(places, guest, account, connection):
        delete_row(places, earlier, connection)


def conflicting_rows(
    table: Table, guest: User, account: User, connection: Connection
) -> Iterator[tuple[RowMapping, RowMapping]]:
    """The guest's row and the account's, wherever they would have the same primary key."""
    if not table.c.learner_id.primary_key:
        return
    rest = [column for column in table.primary_key if column.name != "learner_id"]

    def rows_of(learner: User) -> dict[tuple[Any, ...], RowMapping]:
        rows = connection.execute(select(table).filter_by(learner_id=learner.id)).mappings()
        return {tuple(row[column] for column in rest): row for row in rows}

    theirs, ours = rows_of(guest), rows_of(account)
    yield from ((row, ours[key]) for key, row in theirs.items() if key in ours)


def primary_key_condition(table: Table, row: RowMapping) -> dict[str, Any]:
    return {column.name: row[column] for column in table.primary_key}


def delete_row(table: Table, row: RowMapping, connection: Connection) -> None:
    connection.execute(table.delete().filter_by(**primary_key_condition(table, row)))
