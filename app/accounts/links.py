"""One-time links, which stand in for email: whoever issues one hands it over themselves."""

import secrets
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from sqlalchemy import Connection, or_, select

from app.accounts.tokens import token_digest
from app.db import Database
from app.db.columns import now
from app.db.database import UNAVAILABLE
from app.db.tables import accounts, links
from app.db.user import Role, User

LinkKind = Literal["first_instructor", "invitation", "reset"]

FIRST_LIFETIME = timedelta(days=1)
RESET_LIFETIME = timedelta(days=3)
INVITATION_LIFETIME = timedelta(days=14)
ROSTER_LIFETIME = timedelta(days=120)

LINK = links.c["id", "kind", "expires_at", "role", "name", "enrolment_id", "account_id"]
HAS_INSTRUCTOR = select(accounts.c.learner_id).filter_by(role="instructor").exists()


@dataclass(frozen=True)
class Link:
    id: int
    kind: LinkKind
    expires_at: datetime
    role: Role
    name: str
    enrolment_id: int | None
    account_id: int | None


def create_first_instructor_link(db: Database) -> str | None:
    """None once there is an instructor. Like each of these, it gives the path of the link."""
    # A full disk must not keep the lessons from being served.
    with suppress(*UNAVAILABLE), db.write() as connection:
        if not connection.scalar(select(HAS_INSTRUCTOR)):
            return issue_link("first_instructor", FIRST_LIFETIME, connection, role="instructor")
    return None


def create_invitation_link(role: Role, name: str, by: User | None, connection: Connection) -> str:
    issuer = by and by.id
    return issue_link(
        "invitation", INVITATION_LIFETIME, connection, role=role, name=name, issuer_id=issuer
    )


def create_roster_link(enrolment_id: int, connection: Connection) -> str:
    """Earlier links to the row, which may have been sent out, work until any one is used."""
    return issue_link("invitation", ROSTER_LIFETIME, connection, enrolment_id=enrolment_id)


def create_reset_link(learner: User, by: User | None, connection: Connection) -> str:
    revoke_reset_links(learner, connection)
    return issue_link(
        "reset", RESET_LIFETIME, connection, account_id=learner.id, issuer_id=by and by.id
    )


def issue_link(
    kind: LinkKind, lifetime: timedelta, connection: Connection, **details: object
) -> str:
    # Hexadecimal, since mail programs leave a final - or _ out of a link.
    secret = secrets.token_hex(20)
    row = {"digest": token_digest(secret), "kind": kind, "expires_at": now() + lifetime}
    connection.execute(links.insert(), {**row, "role": "learner", "name": "", **details})
    return f"/link/{secret}"


def find_link(secret: str, connection: Connection) -> Link | None:
    """The link, if it would still work. Looking does not use it up: mail scanners look."""
    query = select(*LINK).where(
        links.c.digest == token_digest(secret),
        links.c.expires_at > now(),
        or_(links.c.kind != "first_instructor", ~HAS_INSTRUCTOR),
    )
    row = connection.execute(query).first()
    return None if row is None else Link(*row)


def consume_link(link: Link, connection: Connection) -> bool:
    """True for one caller alone. If the transaction then fails, the link is as good as before."""
    if not revoke_link(link.id, connection):
        return False
    if link.enrolment_id is not None:
        revoke_roster_links(link.enrolment_id, connection)
    return True


def list_open_invitations(connection: Connection) -> list[Link]:
    """Those that belong to no roster, newest first."""
    query = select(*LINK).filter_by(kind="invitation", enrolment_id=None)
    rows = connection.execute(query.where(links.c.expires_at > now()).order_by(links.c.id.desc()))
    return [Link(*row) for row in rows]


def revoke_link(number: int, connection: Connection) -> bool:
    return connection.execute(links.delete().filter_by(id=number)).rowcount == 1


def revoke_roster_links(enrolment_id: int, connection: Connection) -> None:
    connection.execute(links.delete().filter_by(enrolment_id=enrolment_id))


def revoke_reset_links(learner: User, connection: Connection) -> None:
    connection.execute(links.delete().filter_by(account_id=learner.id))


def revoke_links_from(issuer: User, connection: Connection) -> None:
    connection.execute(links.delete().filter_by(issuer_id=issuer.id))
