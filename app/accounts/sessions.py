"""Signing in: proving who you are, and getting a session for it."""

from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection

from app.accounts import passwords
from app.accounts.merging import merge_guest
from app.accounts.names import validate_login, validate_name
from app.accounts.tokens import Identity, issue_token, revoke_token
from app.accounts.users import NewAccount, find_account_by_login, get_password_hash
from app.db import Database
from app.db.user import User
from app.errors import UserError


@dataclass(frozen=True)
class Browser:
    holder: Identity | None
    """Who it has been until now."""
    label: str
    """Lets its owner tell it from their other sessions."""


@dataclass(frozen=True)
class Authentication:
    """That someone knew this account's password. Checking is too slow to do under a lock."""

    learner: User
    password_hash: str

    def insist(self, connection: Connection) -> User:
        if get_password_hash(self.learner, connection) != self.password_hash:
            raise UserError("The password has just been changed. Use the new one.")
        return self.learner


async def authenticate(login: str, password: str, db: Database) -> Authentication | None:
    claim = await db.glance(partial(find_credentials, login, db))
    stored = claim.password_hash if claim else None
    return claim if await passwords.password_matches(password, stored) else None


def find_credentials(login: str, db: Database) -> Authentication | None:
    with db.read() as connection:
        learner = find_account_by_login(login, connection)
        stored = learner and get_password_hash(learner, connection)
    return Authentication(learner, stored) if learner and stored else None


async def prepare_account(name: str, login: str, password: str) -> NewAccount:
    name, login = validate_name(name), validate_login(login)
    return NewAccount(name, login, await passwords.hash_new_password(password, login))


def start_session(learner: User, browser: Browser, connection: Connection) -> str:
    """Always under a new token. The browser's old one ends, and a guest's work comes along."""
    if (before := browser.holder) and before.learner.is_guest:
        merge_guest(before.learner, learner, connection)
    elif before:
        revoke_token(before.learner, before.token.id, connection)
    return issue_token(learner, "cookie", connection, browser.label)
