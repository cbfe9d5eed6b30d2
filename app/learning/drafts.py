"""Edits to cells and exercises. The newest is the draft, and a conflict loses neither side."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, bindparam, select

from app.db import Database
from app.db.columns import now
from app.db.tables import displaced_drafts, drafts
from app.db.user import User

MAX_DISPLACED = 20
"""For each editor. The oldest go first."""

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
    id: int
    source: str
    saved_at: datetime


@dataclass(frozen=True)
class Draft:
    source: str | None
    """None once it has been reset to the author's code."""
    version: int
    writer: str | None
    saved_at: datetime
    others: list[DisplacedDraft]
    """What other devices had written, unseen by the edit that replaced it. Newest first."""


@dataclass(frozen=True)
class Edit:
    page: str
    cell: str
    source: str | None
    version: int
    """The version that this was typed on top of; 0 if there was none."""
    writer: str | None = None
    """Names the tab, so that a reply lost on the way back is not taken for a conflict."""


def get_drafts(learner: User | None, page: str, db: Database) -> dict[str, Draft]:
    """By cell's key; an exercise's draft is under "". `page` is a lesson's key or a slug."""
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
    key = {"learner_id": learner.id, "page": edit.page, "cell": edit.cell}
    with db.write() as connection:
        blank = {**key, "version": 0, "saved_at": now()}
        connection.execute(db.upsert(drafts).on_conflict_do_nothing(), blank)
        old = connection.execute(select(drafts).filter_by(**key).with_for_update()).one()
        if old.source != edit.source:
            seen = old.version == edit.version or (edit.writer and old.writer == edit.writer)
            if not seen and old.source is not None:
                displace(key, old.source, old.saved_at, connection)
            new = {"source": edit.source, "version": old.version + 1, "writer": edit.writer}
            connection.execute(drafts.update().filter_by(**key).values(saved_at=now(), **new))
        return read_page_drafts(learner, edit.page, connection)[edit.cell]


def displace(key: dict[str, object], source: str, at: datetime, connection: Connection) -> None:
    connection.execute(displaced_drafts.insert(), {**key, "source": source, "saved_at": at})
    ids = displaced_drafts.c.id
    oldest = select(ids).filter_by(**key).order_by(ids.desc()).offset(MAX_DISPLACED)
    connection.execute(displaced_drafts.delete().where(ids.in_(oldest)))


def dismiss_displaced(learner: User, displaced_id: int, db: Database) -> None:
    with db.write() as connection:
        connection.execute(
            displaced_drafts.delete().filter_by(learner_id=learner.id, id=displaced_id)
        )
