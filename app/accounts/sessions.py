"""Signing in: proving who you are, and getting a session for it."""

from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection

from app.accounts import passwords
from app.accounts.errors import AccountError
from app.accounts.merging import merge
from app.accounts.names import valid_login, valid_name
from app.accounts.tokens import Holder, issue_token, revoke_token
from app.accounts.users import Applicant, account_called, password_hash_of
from app.db import Database
from app.db.learner import Learner


@dataclass(frozen=True)
class Browser:
    holder: Holder | None
    """Who it has been until now."""
    label: str
    """Lets its owner tell it from their other sessions."""


@dataclass(frozen=True)
class Proof:
    """That someone knew this account's password. Checking is too slow to do under a lock."""

    learner: Learner
    password_hash: str

    def insist(self, connection: Connection) -> Learner:
        if password_hash_of(self.learner, connection) != self.password_hash:
            raise AccountError("The password has just been changed. Use the new one.")
        return self.learner


async def prove(login: str, password: str, db: Database) -> Proof | None:
    claim = await db.glance(partial(stored_for, login, db))
    stored = claim.password_hash if claim else None
    return claim if await passwords.matches(password, stored) else None


def stored_for(login: str, db: Database) -> Proof | None:
    with db.read() as connection:
        learner = account_called(login, connection)
        stored = learner and password_hash_of(learner, connection)
    return Proof(learner, stored) if learner and stored else None


async def apply(name: str, login: str, password: str) -> Applicant:
    name, login = valid_name(name), valid_login(login)
    return Applicant(name, login, await passwords.chosen(password, login))


def start_session(learner: Learner, browser: Browser, connection: Connection) -> str:
    """Always under a new token. The browser's old one ends, and a guest's work comes along."""
    if (before := browser.holder) and before.learner.is_guest:
        merge(before.learner, learner, connection)
    elif before:
        revoke_token(before.learner, before.token.id, connection)
    return issue_token(learner, "cookie", connection, browser.label)
