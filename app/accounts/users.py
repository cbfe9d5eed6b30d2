"""Accounts: making, finding, changing and deleting them."""

from dataclasses import dataclass, replace

from sqlalchemy import Connection, select

from app.accounts.links import revoke_links_from, revoke_reset_links
from app.accounts.merging import is_still_a_guest
from app.accounts.names import normalise_login, validate_login, validate_name
from app.accounts.tokens import add_user, revoke_every_token
from app.db.columns import now
from app.db.tables import accounts, installation, learners
from app.db.user import Role, User
from app.errors import UserError

ACCOUNTS = select(*accounts.c["learner_id", "role", "name", "login"])


@dataclass(frozen=True)
class NewAccount:
    name: str
    login: str
    password_hash: str


def add_account(
    applicant: NewAccount, role: Role, connection: Connection, guest: User | None = None
) -> User:
    """A guest stays the same learner, so their work, picks and seeds stay as they are."""
    name, login = validate_name(applicant.name), validate_login(applicant.login)
    lock_accounts(connection)
    if find_account_by_login(login, connection):
        raise UserError(
            "An account has this login already. Sign in to it, or choose another.", "login"
        )
    if guest and is_still_a_guest(guest, connection):
        # Someone else may have planted the guest's token, or copied it.
        revoke_every_token(guest, connection)
    else:
        guest = add_user(connection)
    row = {"name": name, "login": login, "role": role, "password_hash": applicant.password_hash}
    connection.execute(accounts.insert(), {**row, "learner_id": guest.id, "created_at": now()})
    return User(guest.id, role, name, login)


def find_account_by_login(login: str, connection: Connection) -> User | None:
    if not (login := normalise_login(login)).isprintable():
        return None
    row = connection.execute(ACCOUNTS.filter_by(login=login)).first()
    return None if row is None else User(*row)


def find_account(learner_id: int, connection: Connection) -> User | None:
    row = connection.execute(ACCOUNTS.filter_by(learner_id=learner_id)).first()
    return None if row is None else User(*row)


def list_accounts(connection: Connection, matching: str = "") -> list[User]:
    """Staff first, and then by name. SQLite ignores case only in ASCII, so Python does this."""
    everyone, words = (
        (User(*row) for row in connection.execute(ACCOUNTS)),
        normalise_login(matching),
    )
    found = [
        x
        for x in everyone
        if all(w in normalise_login(f"{x.name} {x.login}") for w in words.split())
    ]
    return sorted(
        found, key=lambda x: (not x.is_instructor, not x.is_staff, normalise_login(x.name), x.id)
    )


def get_password_hash(learner: User, connection: Connection) -> str | None:
    query = select(accounts.c.password_hash).filter_by(learner_id=learner.id)
    stored: str | None = connection.scalar(query.with_for_update())
    return stored


def set_password(learner: User, password_hash: str, connection: Connection) -> None:
    """Closes every way in that someone with the old password could have opened."""
    update(learner, connection, password_hash=password_hash)
    revoke_every_token(learner, connection)
    revoke_reset_links(learner, connection)
    revoke_links_from(learner, connection)


def set_name(learner: User, name: str, connection: Connection) -> None:
    update(learner, connection, name=validate_name(name))


def set_role(learner: User, role: Role, connection: Connection) -> User:
    if role != "instructor":
        require_another_instructor(learner, connection)
        revoke_links_from(learner, connection)
    # A link that was handed out for a learner's account must not open an instructor's.
    revoke_reset_links(learner, connection)
    update(learner, connection, role=role)
    return replace(learner, role=role)


def delete_account(learner: User, connection: Connection) -> None:
    """Their work goes too, by the tables' cascades."""
    require_another_instructor(learner, connection)
    connection.execute(learners.delete().filter_by(id=learner.id))


def require_another_instructor(leaving: User, connection: Connection) -> None:
    lock_accounts(connection)
    instructors = connection.scalars(select(accounts.c.learner_id).filter_by(role="instructor"))
    if instructors.all() == [leaving.id]:
        raise UserError(f"{leaving.name} is the only instructor. Make another one first.")


def lock_accounts(connection: Connection) -> None:
    """For rules about all accounts: two instructors could otherwise remove each other at once."""
    connection.execute(select(installation.c.id).with_for_update())


def update(learner: User, connection: Connection, **values: str) -> None:
    connection.execute(accounts.update().filter_by(learner_id=learner.id).values(values))
