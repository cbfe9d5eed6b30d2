"""Tokens. Only a digest is stored, so a copy of the database signs nobody in."""

import hashlib
import secrets
from typing import Literal

from sqlalchemy import Connection, bindparam, select

from app.db import Database
from app.db.columns import now
from app.db.learner import Learner
from app.db.tables import learners, tokens

Kind = Literal["cookie", "bearer"]

OWNER = select(tokens.c.learner_id).where(tokens.c.digest == bindparam("digest"))


def create_guest(kind: Kind, db: Database) -> tuple[Learner, str]:
    """A learner with no account yet, and the token that is their only way back."""
    with db.write() as connection:
        inserted = connection.execute(
            learners.insert().returning(learners.c.id), {"created_at": now()}
        )
        learner = Learner(inserted.scalar_one())
        return learner, issue_token(learner, kind, connection)


def issue_token(learner: Learner, kind: Kind, connection: Connection) -> str:
    token = secrets.token_urlsafe(32)
    row = {"learner_id": learner.id, "digest": digest_of(token), "kind": kind, "created_at": now()}
    connection.execute(tokens.insert(), row)
    return token


def learner_with(token: str, db: Database) -> Learner | None:
    with db.read() as connection:
        found = connection.scalar(OWNER, {"digest": digest_of(token)})
    return None if found is None else Learner(found)


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
