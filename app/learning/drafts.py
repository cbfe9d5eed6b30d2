"""Saves a learner's edits to cells and exercises as drafts.

The newest edit becomes the draft. If it conflicts with an edit from another device, the older edit
is kept as a displaced draft, so neither is lost.
"""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, bindparam, select

from app.db import Database
from app.db.columns import now
from app.db.tables import displaced_drafts, drafts
from app.db.user import User

MAX_DISPLACED = 20
"""The most displaced drafts kept for one editor. The oldest are deleted first."""

ON_PAGE = select(*drafts.c["cell", "source", "version", "writer", "saved_at"]).filter_by(
    learner_id=bindparam("learner"), page=bindparam("page")
)
DISPLACED_ON_PAGE = (
    select(*displaced_drafts.c["cell", "id", "source", "saved_at"])
    .filter_by(learner_id=bindparam("learner"), page=bindparam("page"))
    .order_by(displaced_drafts.c.id.desc())
)


@dataclass(frozen=True)
class DisplacedDraft:
    """A draft that was replaced by a conflicting edit."""

    id: int
    source: str
    saved_at: datetime


@dataclass(frozen=True)
class Draft:
    source: str | None
    """None if the learner has reset the editor to the author's code."""
    version: int
    writer: str | None
    saved_at: datetime
    others: list[DisplacedDraft]
    """Conflicting versions from other devices, newest first."""


@dataclass(frozen=True)
class Edit:
    page: str
    cell: str
    source: str | None
    version: int
    """The version of the draft that was edited, or 0 if there was no draft."""
    writer: str | None = None
    """Identifies the browser tab, so that a lost reply is not mistaken for a conflict."""


def get_drafts(learner: User | None, page: str, db: Database) -> dict[str, Draft]:
    """Returns a page's drafts by cell key. An exercise's draft has the empty key.

    `page` is a lesson's key or an exercise's slug.
    """
    if learner is None:
        return {}
    with db.read() as connection:
        return read_page_drafts(learner, page, connection)


def read_page_drafts(learner: User, page: str, connection: Connection) -> dict[str, Draft]:
    where = {"learner": learner.id, "page": page}
    found = {
        row.cell: Draft(row.source, row.version, row.writer, row.saved_at, [])
        for row in connection.execute(ON_PAGE, where)
    }
    if found:
        for row in connection.execute(DISPLACED_ON_PAGE, where):
            if row.cell in found:
                found[row.cell].others.append(DisplacedDraft(row.id, row.source, row.saved_at))
    return found


def save_draft(learner: User, edit: Edit, db: Database) -> Draft:
    """Stores the edit as the draft and returns it. A conflicting draft is kept as displaced."""
    key = {"learner_id": learner.id, "page": edit.page, "cell": edit.cell}
    with db.write() as connection:
        blank = {**key, "version": 0, "saved_at": now()}
        connection.execute(db.upsert(drafts).on_conflict_do_nothing(), blank)
        old = connection.execute(select(drafts).filter_by(**key).with_for_update()).one()
        if old.source != edit.source:
            no_conflict = old.version == edit.version or (edit.writer and old.writer == edit.writer)
            if not no_conflict and old.source is not None:
                store_displaced(key, old.source, old.saved_at, connection)
            new = {"source": edit.source, "version": old.version + 1, "writer": edit.writer}
            connection.execute(drafts.update().filter_by(**key).values(saved_at=now(), **new))
        return read_page_drafts(learner, edit.page, connection)[edit.cell]


def store_displaced(
    key: dict[str, object], source: str, at: datetime, connection: Connection
) -> None:
    connection.execute(displaced_drafts.insert(), {**key, "source": source, "saved_at": at})
    ids = displaced_drafts.c.id
    oldest = select(ids).filter_by(**key).order_by(ids.desc()).offset(MAX_DISPLACED)
    connection.execute(displaced_drafts.delete().where(ids.in_(oldest)))


def dismiss_displaced(learner: User, displaced_id: int, db: Database) -> None:
    with db.write() as connection:
        connection.execute(
            displaced_drafts.delete().filter_by(learner_id=learner.id, id=displaced_id)
        )
