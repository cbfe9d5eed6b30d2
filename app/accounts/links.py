"""One-time links for invitations and password resets.

Etude sends no email, so the person who creates a link passes it on. Each function that creates a
link returns its path.
"""

import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from sqlalchemy import Connection, Select, or_, select

from app.accounts.tokens import token_digest
from app.db import Database
from app.db.columns import now
from app.db.database import UNAVAILABLE
from app.db.tables import accounts, links
from app.db.user import Role, User

LinkKind = Literal["first_instructor", "invitation", "reset"]

FIRST_INSTRUCTOR_LIFETIME = timedelta(days=1)
RESET_LIFETIME = timedelta(days=3)
INVITATION_LIFETIME = timedelta(days=14)
ROSTER_LIFETIME = timedelta(days=120)

LINK_COLUMNS = links.c[
    "id",
    "kind",
    "expires_at",
    "role",
    "name",
    "enrolment_id",
    "account_id",
    "issuer_id",
    "class_id",
]
HAS_ADMINISTRATOR = select(accounts.c.learner_id).filter_by(role="administrator").exists()


@dataclass(frozen=True)
class Link:
    id: int
    kind: LinkKind
    expires_at: datetime
    role: Role
    name: str
    enrolment_id: int | None
    account_id: int | None
    issuer_id: int | None
    class_id: int | None
    """Set for an invitation to a class's staff. `role` is then a role in that class only."""


def create_first_instructor_link(db: Database) -> str | None:
    """Creates a link that makes the first administrator, or returns None if there is one."""
    # The server must still start and serve lessons when the disk is full.
    with suppress(*UNAVAILABLE), db.write() as connection:
        if not connection.scalar(select(HAS_ADMINISTRATOR)):
            return issue_link(
                "first_instructor", FIRST_INSTRUCTOR_LIFETIME, connection, role="administrator"
            )
    return None


def create_invitation_link(
    role: Role, name: str, by: User | None, connection: Connection, class_id: int | None = None
) -> str:
    details = {"role": role, "name": name, "issuer_id": by and by.id, "class_id": class_id}
    return issue_link("invitation", INVITATION_LIFETIME, connection, **details)


def create_roster_links(enrolment_ids: Sequence[int], connection: Connection) -> list[str]:
    """Creates an invitation to each enrolment.

    Earlier links to an enrolment may have been sent out, so they all work until one is used.
    """
    details = [{"enrolment_id": enrolment_id} for enrolment_id in enrolment_ids]
    return issue_links("invitation", ROSTER_LIFETIME, details, connection)


def create_reset_link(user: User, by: User | None, connection: Connection) -> str:
    revoke_reset_links(user, connection)
    return issue_link(
        "reset", RESET_LIFETIME, connection, account_id=user.id, issuer_id=by and by.id
    )


def issue_link(
    kind: LinkKind, lifetime: timedelta, connection: Connection, **details: object
) -> str:
    return issue_links(kind, lifetime, [details], connection)[0]


def issue_links(
    kind: LinkKind,
    lifetime: timedelta,
    details: Sequence[Mapping[str, object]],
    connection: Connection,
) -> list[str]:
    # Hexadecimal, because mail programs leave a final - or _ out of a link.
    by_secret = {secrets.token_hex(20): each for each in details}
    shared = {"kind": kind, "expires_at": now() + lifetime, "role": "learner", "name": ""}
    rows = [{**shared, "digest": token_digest(x), **each} for x, each in by_secret.items()]
    connection.execute(links.insert(), rows)
    return [f"/link/{secret}" for secret in by_secret]


def find_link(secret: str, connection: Connection) -> Link | None:
    """Returns the link with this secret, if it is still valid.

    The link is not consumed, because mail scanners open links before their recipients do.
    """
    query = select(*LINK_COLUMNS).where(
        links.c.digest == token_digest(secret),
        links.c.expires_at > now(),
        or_(links.c.kind != "first_instructor", ~HAS_ADMINISTRATOR),
    )
    row = connection.execute(query).first()
    return None if row is None else Link(*row)


def consume_link(link: Link, connection: Connection) -> bool:
    """Deletes the link. Returns False if another request has already used it.

    The link stays valid if the transaction is rolled back.
    """
    if not revoke_link(link.id, connection):
        return False
    if link.enrolment_id is not None:
        revoke_roster_links(link.enrolment_id, connection)
    return True


def list_open_invitations(connection: Connection, class_id: int | None = None) -> list[Link]:
    """Returns the unexpired invitations to the site, or to one class's staff, newest first."""
    query = select(*LINK_COLUMNS).filter_by(kind="invitation", enrolment_id=None, class_id=class_id)
    rows = connection.execute(query.where(links.c.expires_at > now()).order_by(links.c.id.desc()))
    return [Link(*row) for row in rows]


def revoke_link(link_id: int, connection: Connection) -> bool:
    return connection.execute(links.delete().filter_by(id=link_id)).rowcount == 1


def revoke_roster_links(enrolment_id: int, connection: Connection) -> None:
    revoke_links_to_enrolments([enrolment_id], connection)


def revoke_links_to_enrolments(ids: Sequence[int] | Select[int], connection: Connection) -> None:
    connection.execute(links.delete().where(links.c.enrolment_id.in_(ids)))


def revoke_reset_links(user: User, connection: Connection) -> None:
    connection.execute(links.delete().filter_by(account_id=user.id))


def revoke_staff_invitations(class_id: int, connection: Connection) -> None:
    connection.execute(links.delete().filter_by(class_id=class_id))


def revoke_links_from(issuer: User, connection: Connection, class_id: int | None = None) -> None:
    """Revokes every link that the user issued, or only their invitations to one class's staff."""
    issued = links.delete().filter_by(issuer_id=issuer.id)
    connection.execute(issued.filter_by(class_id=class_id) if class_id else issued)
