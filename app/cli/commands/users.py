"""`etude users`"""

import json
from dataclasses import replace
from pathlib import Path
from typing import get_args

import click
from sqlalchemy import Connection

from app.accounts import Role, User
from app.accounts.policy import SignUp, get_policy
from app.accounts.users import find_account_by_login, list_accounts
from app.cli.common import load_served_course, load_settings, open_data_database
from app.cli.options import course_option, data_option, url_option
from app.db.user import ROLES
from app.errors import UserError
from app.teaching import user_admin
from app.teaching.account_export import write_export

ROLE = click.Choice(ROLES)


@click.group("users")
def command() -> None:
    """Look after accounts. These work while the server is running."""


@command.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print a list of {name, login, role}.")
@data_option
def list_users(as_json: bool, data: Path | None) -> None:
    """List the accounts, staff first."""
    with open_data_database(data) as db, db.read() as connection:
        users = list_accounts(connection)
    if as_json:
        click.echo(json.dumps([{"name": x.name, "login": x.login, "role": x.role} for x in users]))
    elif not users:
        click.echo("Nobody has an account yet. Try: etude users invite --role instructor")
    else:
        width = max(len(user.login) for user in users)
        for user in users:
            click.echo(f"{user.role:10}  {user.login:{width}}  {user.name}")


@command.command()
@click.option("--role", type=ROLE, default="learner", show_default=True)
@click.option("--name", default="", help="Whom it is for.")
@url_option
@data_option
def invite(role: Role, name: str, url: str, data: Path | None) -> None:
    """Print a one-time link that makes an account."""
    with open_data_database(data) as db, db.write() as connection:
        path = user_admin.invite(role, name, None, connection)
    click.echo(url.rstrip("/") + path)


@command.command()
@click.argument("login")
@url_option
@data_option
def reset(login: str, url: str, data: Path | None) -> None:
    """Print a one-time link that sets a new password."""
    with open_data_database(data) as db, db.write() as connection:
        path = user_admin.create_password_reset(user_called(login, connection), None, connection)
    click.echo(url.rstrip("/") + path)


@command.command("role")
@click.argument("login")
@click.argument("role", type=ROLE)
@data_option
def change_role(login: str, role: Role, data: Path | None) -> None:
    """Give an account another role."""
    with open_data_database(data) as db, db.write() as connection:
        user = user_called(login, connection)
        user_admin.change_role(user, role, None, connection)
    click.echo(f"The role of {user.name} is now {role}.")


@command.command("sign-out")
@click.argument("login")
@data_option
def sign_out(login: str, data: Path | None) -> None:
    """End an account's sessions and API tokens."""
    with open_data_database(data) as db, db.write() as connection:
        user = user_called(login, connection)
        user_admin.sign_out(user, None, connection)
    click.echo(f"{user.name} has been signed out everywhere.")


@command.command()
@click.argument("login")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@course_option
@url_option
@data_option
def export(login: str, file: Path, course: Path | None, url: str, data: Path | None) -> None:
    """Write an account and all its work to a new zip file."""
    with open_data_database(data) as db:
        with db.read() as connection:
            user = user_called(login, connection)
        loaded = load_served_course(load_settings({"course": course}))
        try:
            with file.open("x+b") as archive:
                write_export(user, loaded, db, url.rstrip("/") + "/", archive)
        except OSError as error:
            raise click.ClickException(f"{file}: {error.strerror}. Name another file.") from None
    click.echo(f"Wrote {file}")


@command.command()
@click.argument("login")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@data_option
def delete(login: str, yes: bool, data: Path | None) -> None:
    """Delete an account, with all its work and marks."""
    with open_data_database(data) as db:
        with db.read() as connection:
            user = user_called(login, connection)
        if not yes:
            click.confirm(f"Delete {user.name}, with all their work and marks?", abort=True)
        with db.write() as connection:
            user_admin.delete_user(user, None, connection)
    click.echo(f"Deleted {user.name}.")


@command.command()
@click.option("--sign-up", type=click.Choice(get_args(SignUp)), help="Who may make an account.")
@click.option("--guests", type=bool, metavar="[on|off]", help="Let people in with no account.")
@data_option
def policy(sign_up: SignUp | None, guests: bool | None, data: Path | None) -> None:
    """Show or change who may come in. This can be done before the first start."""
    changing = sign_up is not None or guests is not None
    with open_data_database(data, create=changing) as db:
        rules = get_policy(db)
        rules = replace(rules, sign_up=sign_up or rules.sign_up)
        rules = rules if guests is None else replace(rules, guests=guests)
        if changing:
            with db.write() as connection:
                user_admin.change_policy(rules, None, connection)
    click.echo(f"Sign-up: {rules.sign_up}\nGuests: {'on' if rules.guests else 'off'}")


def user_called(login: str, connection: Connection) -> User:
    if user := find_account_by_login(login, connection):
        return user
    raise UserError(f'Nobody signs in as "{login}". See: etude users list')
