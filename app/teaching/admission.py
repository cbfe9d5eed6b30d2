"""The ways to an account, and to the place in a class that may come with it."""

from dataclasses import dataclass
from typing import Literal

from sqlalchemy import Connection, select

from app.accounts import AccountError, Learner
from app.accounts.links import Link, link_with, use_up
from app.accounts.policy import Policy
from app.accounts.users import (
    Applicant,
    account_numbered,
    add_account,
    set_password,
    set_role,
    take_turn,
)
from app.db.class_tables import classes, enrolments
from app.db.learner import ROLES
from app.teaching.audit import record
from app.teaching.classes import class_with_code
from app.teaching.joining import ask_to_join, claim, classes_asked, open_place
from app.teaching.people import LABELS, Person

DEAD_LINK = "It has been used, has expired or been revoked, or was not copied in full."


@dataclass(frozen=True)
class Seat:
    """A row of a roster that is waiting to be claimed."""

    class_name: str
    name: str
    login: str


@dataclass(frozen=True)
class Place:
    class_name: str
    state: Literal["enrolled", "withdrawn", "awaiting approval"]
    listed_as: Person | None = None
    """What the class's roster says of them."""

    @property
    def holds_marks(self) -> bool:
        return self.state != "awaiting approval"


def sign_up(
    applicant: Applicant, code: str, policy: Policy, guest: Learner | None, connection: Connection
) -> Learner:
    """A class's code makes an account, and asks for a place: an instructor gives that."""
    class_ = class_with_code(code, connection)
    if class_ is None and (code.strip() or policy.sign_up != "open"):
        raise AccountError("No class has this code. Check it with your instructor.", "code")
    learner = add_account(applicant, "learner", connection, guest)
    if class_:
        ask_to_join(class_, learner, connection)
    return learner


def sign_up_by_link(
    secret: str, applicant: Applicant, guest: Learner | None, connection: Connection
) -> Learner:
    link = redeem(secret, connection)
    return grant(link, add_account(applicant, "learner", connection, guest), connection)


def accept(secret: str, learner: Learner, connection: Connection) -> Learner:
    return grant(redeem(secret, connection), learner, connection)


def reset_password(secret: str, password_hash: str, connection: Connection) -> Learner:
    link = redeem(secret, connection)
    if not (owner := link.account_id and account_numbered(link.account_id, connection)):
        raise AccountError("This link sets no password.")
    set_password(owner, password_hash, connection)
    record(owner, "Set a new password, by a reset link", connection)
    return owner


def redeem(secret: str, connection: Connection) -> Link:
    # Two links can each be for the first instructor, or for one row.
    take_turn(connection)
    if (link := link_with(secret, connection)) and use_up(link, connection):
        return link
    raise AccountError(f"This link does not work. {DEAD_LINK}")


def grant(link: Link, learner: Learner, connection: Connection) -> Learner:
    if link.kind == "reset":
        raise AccountError("This link is not an invitation.")
    if ROLES.index(link.role) > ROLES.index(learner.role):
        learner = set_role(learner, link.role, connection)
        record(learner, f"Became an {link.role}, by a link", connection)
    if link.enrolment_id:
        claim(link.enrolment_id, learner, connection)
    return learner


def seat_of(enrolment_id: int, connection: Connection) -> Seat | None:
    if not (place := open_place(enrolment_id, connection)):
        return None
    row, class_ = place
    return Seat(class_.name, row.name, row.email or row.login)


def places_of(learner: Learner, connection: Connection) -> list[Place]:
    query = select(classes.c.name, *enrolments.c["withdrawn", *LABELS]).join(enrolments)
    rows = connection.execute(query.filter_by(learner_id=learner.id).order_by(classes.c.id))
    held = [
        Place(name, "withdrawn" if withdrawn else "enrolled", Person(*details))
        for name, withdrawn, *details in rows
    ]
    return held + [Place(x.name, "awaiting approval") for x in classes_asked(learner, connection)]
