"""Accounts: making, finding, changing and deleting them."""

from dataclasses import dataclass, replace

from sqlalchemy import Connection, select

from app.accounts.errors import AccountError
from app.accounts.links import revoke_links_from, revoke_resets
from app.accounts.merging import is_still_a_guest
from app.accounts.names import folded, valid_login, valid_name
from app.accounts.tokens import add_learner, revoke_every_token
from app.db.account_tables import accounts
from app.db.columns import now
from app.db.learner import Learner, Role
from app.db.tables import installation, learners

ACCOUNTS = select(*accounts.c["learner_id", "role", "name", "login"])


@dataclass(frozen=True)
class Applicant:
    name: str
    login: str
    password_hash: str


def add_account(
    applicant: Applicant, role: Role, connection: Connection, guest: Learner | None = None
) -> Learner:
    """A guest stays the same learner, so their work, picks and seeds stay as they are."""
    name, login = valid_name(applicant.name), valid_login(applicant.login)
    take_turn(connection)
    if account_called(login, connection):
        raise AccountError(
            "An account has this login already. Sign in to it, or choose another.", "login"
        )
    if guest and is_still_a_guest(guest, connection):
        # Someone else may have planted the guest's token, or copied it.
        revoke_every_token(guest, connection)
    else:
        guest = add_learner(connection)
    row = {"name": name, "login": login, "role": role, "password_hash": applicant.password_hash}
    connection.execute(accounts.insert(), {**row, "learner_id": guest.id, "created_at": now()})
    return Learner(guest.id, role, name, login)


def account_called(login: str, connection: Connection) -> Learner | None:
    if not (login := folded(login)).isprintable():
        return None
    row = connection.execute(ACCOUNTS.filter_by(login=login)).first()
    return None if row is None else Learner(*row)


def account_numbered(learner_id: int, connection: Connection) -> Learner | None:
    row = connection.execute(ACCOUNTS.filter_by(learner_id=learner_id)).first()
    return None if row is None else Learner(*row)


def all_accounts(connection: Connection, matching: str = "") -> list[Learner]:
    """Staff first, and then by name. SQLite ignores case only in ASCII, so Python does this."""
    everyone, words = (Learner(*row) for row in connection.execute(ACCOUNTS)), folded(matching)
    found = [x for x in everyone if all(w in folded(f"{x.name} {x.login}") for w in words.split())]
    return sorted(found, key=lambda x: (not x.is_instructor, not x.is_staff, folded(x.name), x.id))


def password_hash_of(learner: Learner, connection: Connection) -> str | None:
    query = select(accounts.c.password_hash).filter_by(learner_id=learner.id)
    stored: str | None = connection.scalar(query.with_for_update())
    return stored


def set_password(learner: Learner, password_hash: str, connection: Connection) -> None:
    """Closes every way in that someone with the old password could have opened."""
    update(learner, connection, password_hash=password_hash)
    revoke_every_token(learner, connection)
    revoke_resets(learner, connection)
    revoke_links_from(learner, connection)


def set_name(learner: Learner, name: str, connection: Connection) -> None:
    update(learner, connection, name=valid_name(name))


def set_role(learner: Learner, role: Role, connection: Connection) -> Learner:
    if role != "instructor":
        keep_an_instructor(learner, connection)
        revoke_links_from(learner, connection)
    # A link that was handed out for a learner's account must not open an instructor's.
    revoke_resets(learner, connection)
    update(learner, connection, role=role)
    return replace(learner, role=role)


def delete_account(learner: Learner, connection: Connection) -> None:
    """Their work goes too, by the tables' cascades."""
    keep_an_instructor(learner, connection)
    connection.execute(learners.delete().filter_by(id=learner.id))


def keep_an_instructor(leaving: Learner, connection: Connection) -> None:
    take_turn(connection)
    instructors = connection.scalars(select(accounts.c.learner_id).filter_by(role="instructor"))
    if instructors.all() == [leaving.id]:
        raise AccountError(f"{leaving.name} is the only instructor. Make another one first.")


def take_turn(connection: Connection) -> None:
    """For rules about all accounts: two instructors could otherwise remove each other at once."""
    connection.execute(select(installation.c.id).with_for_update())


def update(learner: Learner, connection: Connection, **values: str) -> None:
    connection.execute(accounts.update().filter_by(learner_id=learner.id).values(values))
