"""`etude users`: manages accounts and the access policy."""

import json
from dataclasses import replace
from pathlib import Path
from typing import get_args

import click
from sqlalchemy import Connection

from app.accounts import Role, User
from app.accounts.permissions import can
from app.accounts.policy import SignUp, get_policy
from app.accounts.users import find_account_by_login, is_only_administrator, list_accounts
from app.cli.classes import get_class_by_name
from app.cli.common import load_stored_courses, open_data_database
from app.cli.options import courses_option, data_option, url_option
from app.db.user import ROLES, StaffRole
from app.errors import UserError
from app.teaching import user_admin
from app.teaching.account_export import write_export
from app.teaching.staff import invite_staff, set_staff_role

ROLE = click.Choice(ROLES)

class_option = click.option(
    "--class", "class_name", metavar="NAME", help="Give the role in this class, not on the site."
)


@click.group("users")
def command() -> None:
    """Manage accounts. These commands work while the server is running."""


@command.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print a list of {name, login, role}.")
@data_option
def list_users(as_json: bool, data: Path | None) -> None:
    """List the accounts, staff first."""
    with open_data_database(data) as db, db.read() as connection:
        users = list_accounts(connection)
    if as_json:
        rows = [{"name": x.name, "login": x.login, "role": listed_role(x)} for x in users]
        click.echo(json.dumps(rows))
    elif not users:
        click.echo("Nobody has an account yet. Try: etude users invite --role instructor")
    else:
        width = max(len(user.login) for user in users)
        for user in users:
            note = "  (administrator)" if can(user, "run_site") else ""
            click.echo(f"{listed_role(user):10}  {user.login:{width}}  {user.name}{note}")


def listed_role(user: User) -> Role:
    """Returns one of the three roles that scripts read. An administrator is also an instructor."""
    return "instructor" if can(user, "run_site") else user.role


@command.command()
@click.option("--role", type=ROLE, default="learner", show_default=True, help="The role to give.")
@click.option("--name", default="", help="The name of the person to invite.")
@class_option
@url_option
@data_option
def invite(role: Role, name: str, class_name: str | None, url: str, data: Path | None) -> None:
    """Print a one-time link that creates an account."""
    with open_data_database(data) as db, db.write() as connection:
        if class_name is None:
            path = user_admin.invite(role, name, None, connection)
        else:
            class_ = get_class_by_name(class_name, connection)
            path = invite_staff(class_, as_staff_role(role), name, None, connection)
    click.echo(url.rstrip("/") + path)


@command.command()
@click.argument("login")
@url_option
@data_option
def reset(login: str, url: str, data: Path | None) -> None:
    """Print a one-time link that resets a password.

    On a site with single sign-on, the link can also join the account to the provider.
    """
    with open_data_database(data) as db, db.write() as connection:
        path = user_admin.create_password_reset(
            get_user_by_login(login, connection), None, connection
        )
    click.echo(url.rstrip("/") + path)


@command.command("role")
@click.argument("login")
@click.argument("role", type=ROLE)
@class_option
@data_option
def change_role(login: str, role: Role, class_name: str | None, data: Path | None) -> None:
    """Change an account's role, on the site or in one class."""
    with open_data_database(data) as db, db.write() as connection:
        user = get_user_by_login(login, connection)
        if class_name is not None:
            class_ = get_class_by_name(class_name, connection)
            staff_role = None if role == "learner" else as_staff_role(role)
            set_staff_role(class_, user, staff_role, None, connection)
            outcome = f"now an {role}" if staff_role else "not on the staff"
            message = f"{user.name} is {outcome} of {class_.name}."
        else:
            # `list` shows the administrator as an instructor, so a script may set that role again.
            if not (role == "instructor" and is_only_administrator(user, connection)):
                user = user_admin.change_role(user, role, None, connection)
            note = " They are an administrator." if user.role != role else ""
            message = f"The role of {user.name} is now {role}.{note}"
    click.echo(message)


def as_staff_role(role: Role) -> StaffRole:
    if role == "assistant" or role == "instructor":
        return role
    raise UserError("With --class, the role must be assistant or instructor.")


@command.command("sign-out")
@click.argument("login")
@data_option
def sign_out(login: str, data: Path | None) -> None:
    """End an account's sessions and API tokens."""
    with open_data_database(data) as db, db.write() as connection:
        user = get_user_by_login(login, connection)
        user_admin.sign_out(user, None, connection)
    click.echo(f"{user.name} has been signed out everywhere.")


@command.command()
@click.argument("login")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@courses_option
@url_option
@data_option
def export(login: str, file: Path, course: tuple[Path, ...], url: str, data: Path | None) -> None:
    """Write an account and all its work to a new zip file."""
    with open_data_database(data) as db:
        with db.read() as connection:
            user = get_user_by_login(login, connection)
            courses = load_stored_courses(course, connection)
        try:
            with file.open("x+b") as archive:
                write_export(user, courses, db, url.rstrip("/") + "/", archive)
        except OSError as error:
            raise click.ClickException(f"{file}: {error.strerror}. Choose another file.") from None
    click.echo(f"Wrote {file}")


@command.command()
@click.argument("login")
@click.option("--yes", is_flag=True, help="Do not ask for confirmation.")
@data_option
def delete(login: str, yes: bool, data: Path | None) -> None:
    """Delete an account, with all its work and marks."""
    with open_data_database(data) as db:
        with db.read() as connection:
            user = get_user_by_login(login, connection)
        if not yes:
            click.confirm(f"Delete {user.name}, with all their work and marks?", abort=True)
        with db.write() as connection:
            user_admin.delete_user(user, None, connection)
    click.echo(f"Deleted {user.name}.")


@command.command()
@click.option("--sign-up", type=click.Choice(get_args(SignUp)), help="Who may create an account.")
@click.option("--guests", type=bool, metavar="[on|off]", help="Allow users with no account.")
@data_option
def policy(sign_up: SignUp | None, guests: bool | None, data: Path | None) -> None:
    """Show or change who may use the site. This also works before the first start."""
    changing = sign_up is not None or guests is not None
    with open_data_database(data, create=changing) as db:
        access = get_policy(db)
        access = replace(access, sign_up=sign_up or access.sign_up)
        access = access if guests is None else replace(access, guests=guests)
        if changing:
            with db.write() as connection:
                user_admin.change_policy(access, None, connection)
    click.echo(f"Sign-up: {access.sign_up}\nGuests: {'on' if access.guests else 'off'}")


def get_user_by_login(login: str, connection: Connection) -> User:
    if user := find_account_by_login(login, connection):
        return user
    raise UserError(f'No account has the login "{login}". See: etude users list')
