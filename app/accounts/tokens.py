"""Tokens. Only a digest is stored, so a copy of the database signs nobody in."""

import hashlib
import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from sqlalchemy import Connection, bindparam, select

from app.accounts.names import validate_name
from app.db import Database
from app.db.columns import now
from app.db.tables import accounts, installation, learners, tokens
from app.db.user import User
from app.errors import UserError

TokenKind = Literal["cookie", "bearer", "personal"]
"""A browser's session, a guest's key to the API, or an account's."""

IDLE = timedelta(days=30)
"""How long an account's session lasts unused. A guest's lasts: they have no other way back."""
MAX_PERSONAL = 20

TOKEN = tokens.c["id", "kind", "label", "created_at", "used_at"]
IDENTITY = (
    select(tokens.c.learner_id, *accounts.c["role", "name", "login"], *TOKEN)
    .add_columns(select(installation.c.guests).scalar_subquery())
    .outerjoin(accounts, accounts.c.learner_id == tokens.c.learner_id)
    .where(tokens.c.digest == bindparam("digest"))
)


@dataclass(frozen=True)
class Token:
    id: int
    kind: TokenKind
    label: str
    created_at: datetime
    used_at: datetime | None
    """Right to the day: a write for every request would cost too much."""

    @property
    def has_lapsed(self) -> bool:
        return self.kind == "cookie" and now() - (self.used_at or self.created_at) > IDLE

    @property
    def was_used_today(self) -> bool:
        return self.used_at is not None and self.used_at.date() == now().date()


@dataclass(frozen=True)
class Identity:
    learner: User
    token: Token
    admitted: bool
    """False for a guest while guests are off. They can still bring their work to an account."""


def create_guest(kind: TokenKind, db: Database) -> tuple[User, str]:
    """A learner with no account yet, and the token that is their only way back."""
    with db.write() as connection:
        learner = add_user(connection)
        return learner, issue_token(learner, kind, connection)


def add_user(connection: Connection) -> User:
    inserted = connection.execute(learners.insert().returning(learners.c.id), {"created_at": now()})
    return User(inserted.scalar_one())


def issue_token(learner: User, kind: TokenKind, connection: Connection, label: str = "") -> str:
    secret = secrets.token_urlsafe(32)
    row = {
        "learner_id": learner.id,
        "digest": token_digest(secret),
        "kind": kind,
        "label": label,
        "created_at": now(),
        "used_at": None if kind == "personal" else now(),
    }
    connection.execute(tokens.insert(), row)
    return secret


def issue_personal_token(learner: User, label: str, connection: Connection) -> str:
    if sum(token.kind == "personal" for token in list_tokens(learner, connection)) >= MAX_PERSONAL:
        raise UserError(f"You have {MAX_PERSONAL} tokens already. Revoke one first.", "label")
    return issue_token(learner, "personal", connection, validate_name(label, "label"))


def find_identity(secret: str, db: Database) -> Identity | None:
    with db.read() as connection:
        row = connection.execute(IDENTITY, {"digest": token_digest(secret)}).first()
    if row is None:
        return None
    number, role, name, login, *details, guests_allowed = row
    token = Token(*details)
    if login is None:
        return Identity(User(number), token, guests_allowed)
    return None if token.has_lapsed else Identity(User(number, role, name, login), token, True)


def record_use(token: Token, db: Database) -> None:
    with db.write() as connection:
        connection.execute(tokens.update().filter_by(id=token.id).values(used_at=now()))


def list_tokens(learner: User, connection: Connection) -> list[Token]:
    """An account's sessions and personal tokens, newest first."""
    query = select(*TOKEN).filter_by(learner_id=learner.id).order_by(tokens.c.id.desc())
    found = (Token(*row) for row in connection.execute(query))
    return [token for token in found if not token.has_lapsed]


def revoke_token(learner: User, number: int, connection: Connection) -> None:
    connection.execute(tokens.delete().filter_by(learner_id=learner.id, id=number))


def revoke_sessions(learner: User, connection: Connection, but: Token | None = None) -> None:
    sessions = tokens.delete().filter_by(learner_id=learner.id, kind="cookie")
    connection.execute(sessions.where(tokens.c.id != but.id) if but else sessions)


def revoke_every_token(learner: User, connection: Connection) -> None:
    connection.execute(tokens.delete().filter_by(learner_id=learner.id))


def token_digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
