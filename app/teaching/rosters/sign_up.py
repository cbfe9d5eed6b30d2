"""The ways to an account, and to the place in a class that may come with it."""

from dataclasses import dataclass
from typing import Literal

from sqlalchemy import Connection, select

from app.accounts import User
from app.accounts.links import Link, consume_link, find_link
from app.accounts.policy import Policy
from app.accounts.users import (
    NewAccount,
    add_account,
    find_account,
    lock_accounts,
    set_password,
    set_role,
)
from app.db.tables import classes, enrolments
from app.db.user import ROLES
from app.errors import UserError
from app.teaching.audit import record
from app.teaching.classes import find_class_by_code
from app.teaching.rosters.enrolment import (
    ask_to_join,
    claim_enrolment,
    find_unclaimed_enrolment,
    list_requested_classes,
)
from app.teaching.rosters.person import LABELS, Person

DEAD_LINK = "It has been used, has expired or been revoked, or was not copied in full."


@dataclass(frozen=True)
class InvitedEnrolment:
    """A row of a roster that is waiting to be claimed."""

    class_name: str
    name: str
    login: str


@dataclass(frozen=True)
class ClassMembership:
    class_name: str
    state: Literal["enrolled", "withdrawn", "awaiting approval"]
    listed_as: Person | None = None
    """What the class's roster says of them."""

    @property
    def holds_marks(self) -> bool:
        return self.state != "awaiting approval"


def sign_up(
    applicant: NewAccount, code: str, policy: Policy, guest: User | None, connection: Connection
) -> User:
    """A class's code makes an account, and asks for a place: an instructor gives that."""
    class_ = find_class_by_code(code, connection)
    if class_ is None and (code.strip() or policy.sign_up != "open"):
        raise UserError("No class has this code. Check it with your instructor.", "code")
    learner = add_account(applicant, "learner", connection, guest)
    if class_:
        ask_to_join(class_, learner, connection)
    return learner


def sign_up_by_link(
    secret: str, applicant: NewAccount, guest: User | None, connection: Connection
) -> User:
    link = redeem_link(secret, connection)
    return apply_link(link, add_account(applicant, "learner", connection, guest), connection)


def accept_link(secret: str, learner: User, connection: Connection) -> User:
    return apply_link(redeem_link(secret, connection), learner, connection)


def reset_password(secret: str, password_hash: str, connection: Connection) -> User:
    link = redeem_link(secret, connection)
    if not (owner := link.account_id and find_account(link.account_id, connection)):
        raise UserError("This link sets no password.")
    set_password(owner, password_hash, connection)
    record(owner, "Set a new password, by a reset link", connection)
    return owner


def redeem_link(secret: str, connection: Connection) -> Link:
    # Two links can each be for the first instructor, or for one row.
    lock_accounts(connection)
    if (link := find_link(secret, connection)) and consume_link(link, connection):
        return link
    raise UserError(f"This link does not work. {DEAD_LINK}")


def apply_link(link: Link, learner: User, connection: Connection) -> User:
    if link.kind == "reset":
        raise UserError("This link is not an invitation.")
    if ROLES.index(link.role) > ROLES.index(learner.role):
        learner = set_role(learner, link.role, connection)
        record(learner, f"Became an {link.role}, by a link", connection)
    if link.enrolment_id:
        claim_enrolment(link.enrolment_id, learner, connection)
    return learner


def find_invited_enrolment(enrolment_id: int, connection: Connection) -> InvitedEnrolment | None:
    if not (place := find_unclaimed_enrolment(enrolment_id, connection)):
        return None
    row, class_ = place
    return InvitedEnrolment(class_.name, row.name, row.email or row.login)


def list_memberships(learner: User, connection: Connection) -> list[ClassMembership]:
    query = select(classes.c.name, *enrolments.c["withdrawn", *LABELS]).join(enrolments)
    rows = connection.execute(query.filter_by(learner_id=learner.id).order_by(classes.c.id))
    held = [
        ClassMembership(name, "withdrawn" if withdrawn else "enrolled", Person(*details))
        for name, withdrawn, *details in rows
    ]
    return held + [
        ClassMembership(x.name, "awaiting approval")
        for x in list_requested_classes(learner, connection)
    ]
