"""Administers accounts, and records each change in the audit log.

`by` is the user who makes the change, or None for the command line.
"""

from sqlalchemy import Connection

from app.accounts import Role, User, links
from app.accounts.names import validate_name
from app.accounts.policy import Policy, set_policy
from app.accounts.tokens import revoke_every_token
from app.accounts.users import delete_account, set_role
from app.errors import UserError
from app.teaching.audit import record
from app.teaching.rosters.roster import list_enrolments
from app.teaching.rosters.sign_up import list_memberships


def change_policy(policy: Policy, by: User | None, connection: Connection) -> None:
    set_policy(policy, connection)
    guests = "on" if policy.guests else "off"
    record(by, f"Set sign-up to {policy.sign_up}, with guests {guests}", connection)


def invite(role: Role, name: str, by: User | None, connection: Connection) -> str:
    """Creates an invitation link for this role, and returns its path."""
    name = name.strip() and validate_name(name)
    record(by, f"Invited {name or 'someone'} as {role}", connection)
    return links.create_invitation_link(role, name, by, connection)


def revoke_invitation(link_id: int, by: User | None, connection: Connection) -> None:
    link = next((x for x in links.list_open_invitations(connection) if x.id == link_id), None)
    if not (link and links.revoke_link(link_id, connection)):
        raise UserError("This invitation has been used, has expired, or has already been revoked.")
    record(by, f"Revoked the invitation of {link.name or 'someone'} as {link.role}", connection)


def create_password_reset(user: User, by: User | None, connection: Connection) -> str:
    """Creates a password reset link, and returns its path."""
    record(by, f"Made a reset link for {format_user(user)}", connection)
    return links.create_reset_link(user, by, connection)


def change_role(user: User, role: Role, by: User | None, connection: Connection) -> None:
    if role != user.role:
        set_role(user, role, connection)
        record(
            by, f"Changed the role of {format_user(user)} from {user.role} to {role}", connection
        )


def sign_out(user: User, by: User | None, connection: Connection) -> None:
    """Ends all of the user's sessions and revokes their API tokens."""
    revoke_every_token(user, connection)
    record(by, f"Ended the sessions and API tokens of {format_user(user)}", connection)


def delete_user(user: User, by: User | None, connection: Connection) -> None:
    for enrolment in list_enrolments(user, connection, withdrawn=True):
        action = f"Deleted the account of {enrolment}, with its work and the marks that it earned"
        record(by, action, connection, class_id=enrolment.class_id)
    delete_account(user, connection)
    record(by, f"Deleted the account of {format_user(user)}", connection)


def delete_own_account(user: User, connection: Connection) -> None:
    """Deletes an account at its owner's request.

    A user who is on a roster is refused, unless they are an instructor. Nothing is logged for a
    learner, so that no trace of them remains.
    """
    if not user.is_instructor and any(x.holds_marks for x in list_memberships(user, connection)):
        raise UserError("You are on a roster, so only an instructor can delete your account.")
    if user.is_staff:
        delete_user(user, user, connection)
    else:
        delete_account(user, connection)


def format_user(user: User) -> str:
    return f"{user.name} ({user.login})"
