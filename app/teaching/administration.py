"""What instructors do to accounts, each with its line in the log. `by` is None for a command."""

from sqlalchemy import Connection

from app.accounts import AccountError, Learner, Role, links
from app.accounts.names import valid_name
from app.accounts.policy import Policy, set_policy
from app.accounts.tokens import revoke_every_token
from app.accounts.users import delete_account, set_role
from app.teaching.admission import places_of
from app.teaching.audit import record
from app.teaching.rosters import enrolments_of


def change_policy(policy: Policy, by: Learner | None, connection: Connection) -> None:
    set_policy(policy, connection)
    guests = "on" if policy.guests else "off"
    record(by, f"Set sign-up to {policy.sign_up}, with guests {guests}", connection)


def invite(role: Role, name: str, by: Learner | None, connection: Connection) -> str:
    name = name.strip() and valid_name(name)
    record(by, f"Invited {name or 'someone'} as {role}", connection)
    return links.invitation_link(role, name, by, connection)


def revoke_invitation(number: int, by: Learner | None, connection: Connection) -> None:
    link = next((x for x in links.open_invitations(connection) if x.id == number), None)
    if not (link and links.revoke_link(number, connection)):
        raise AccountError("This invitation has been used, has expired, or is revoked already.")
    record(by, f"Revoked the invitation of {link.name or 'someone'} as {link.role}", connection)


def offer_reset(user: Learner, by: Learner | None, connection: Connection) -> str:
    record(by, f"Made a reset link for {named(user)}", connection)
    return links.reset_link(user, by, connection)


def change_role(user: Learner, role: Role, by: Learner | None, connection: Connection) -> None:
    if role != user.role:
        set_role(user, role, connection)
        record(by, f"Changed the role of {named(user)} from {user.role} to {role}", connection)


def sign_out(user: Learner, by: Learner | None, connection: Connection) -> None:
    revoke_every_token(user, connection)
    record(by, f"Ended the sessions and API tokens of {named(user)}", connection)


def delete(user: Learner, by: Learner | None, connection: Connection) -> None:
    for row in enrolments_of(user, connection, withdrawn=True):
        action = f"Deleted the account of {row}, with its work and the marks that it earned"
        record(by, action, connection, class_id=row.class_id)
    delete_account(user, connection)
    record(by, f"Deleted the account of {named(user)}", connection)


def delete_own(user: Learner, connection: Connection) -> None:
    """Of a learner who was on no roster, not even the log keeps a trace."""
    if not user.is_instructor and any(x.holds_marks for x in places_of(user, connection)):
        raise AccountError("You are on a roster, so only an instructor can delete your account.")
    if user.is_staff:
        delete(user, user, connection)
    else:
        delete_account(user, connection)


def named(user: Learner) -> str:
    return f"{user.name} ({user.login})"
