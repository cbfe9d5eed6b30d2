"""`etude roster`: imports a roster and prints invitation links."""

import json
from pathlib import Path

import click
from sqlalchemy import Connection

from app.cli.classes import (
    class_option,
    format_sheet_problem,
    get_class_by_name,
    read_sheet_file,
    report_sheet_errors,
)
from app.cli.common import load_settings, open_data_database
from app.cli.options import data_option, url_option
from app.errors import UserError
from app.teaching.classes import Class, add_class, find_class_by_name
from app.teaching.lms_files.import_roster import (
    ImportPlan,
    apply_import,
    likely_classes,
    plan_class_import,
    plan_import,
)
from app.teaching.lms_files.parse_roster import RosterFile, parse_roster
from app.teaching.rosters.enrolment import invitations_csv
from app.teaching.rosters.roster import get_roster


@click.group("roster")
def command() -> None:
    """Manage a class's roster. These commands work while the server is running."""


@command.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@class_option
@click.option(
    "--time-zone",
    default="UTC",
    show_default=True,
    metavar="ZONE",
    help="The time zone of a new class, such as Europe/London.",
)
@click.option("--withdraw-missing", is_flag=True, help="Withdraw learners who are not in the file.")
@click.option("--dry-run", is_flag=True, help="Show what would change, and change nothing.")
@click.option(
    "--json", "as_json", is_flag=True, help="Print a list of {name, email, login, student_id}."
)
@data_option
def import_file(
    file: Path,
    class_name: str | None,
    time_zone: str,
    withdraw_missing: bool,
    dry_run: bool,
    as_json: bool,
    data: Path | None,
) -> None:
    """Import a CSV, TSV or xlsx file, creating the class if needed."""
    with report_sheet_errors(file):
        roster_file = parse_roster(read_sheet_file(file))
    name, class_ = class_name or file.stem, None
    if dry_run and not has_database(data):
        plan = plan_import(roster_file, [])
    elif dry_run:
        with open_data_database(data) as db, db.read() as connection, report_sheet_errors(file):
            class_ = choose_class(roster_file, class_name, name, connection)
            plan = plan_import(
                roster_file, get_roster(class_, connection, withdrawn=True) if class_ else []
            )
    else:
        with (
            open_data_database(data, create=True) as db,
            db.write() as connection,
            report_sheet_errors(file),
        ):
            class_ = choose_class(roster_file, class_name, name, connection)
            target = class_ or add_class(name, time_zone, None, connection)
            plan = plan_class_import(target, roster_file, connection)
            withdraw_ids = {enrolment.id for enrolment in plan.missing if withdraw_missing}
            apply_import(plan, target, withdraw_ids, None, connection)

    for note in roster_file.notes:
        click.echo(format_sheet_problem(note, file), err=True)
    if as_json:
        people = (listed.person.details().items() for listed in roster_file.people)
        click.echo(
            json.dumps([{key: value or None for key, value in details} for details in people])
        )
    else:
        click.echo(
            "".join(f"{line}\n" for line in format_details(plan, withdraw_missing)), nl=False
        )
    class_label = class_.name if class_ else f"{name} (a new class, in {time_zone})"
    click.echo(f"{class_label}: {format_summary(plan, withdraw_missing, dry_run)}", err=as_json)


@command.command()
@class_option
@url_option
@data_option
def invitations(class_name: str | None, url: str, data: Path | None) -> None:
    """Print a CSV of invitation links for the learners who have not joined."""
    with open_data_database(data) as db, db.write() as connection:
        text = invitations_csv(get_class_by_name(class_name, connection), url, None, connection)
    click.echo(text.encode(), nl=False)


def has_database(data: Path | None) -> bool:
    settings = load_settings({"data": data})
    return settings.database_url is not None or (settings.data / "etude.sqlite3").exists()


def choose_class(
    roster_file: RosterFile, class_name: str | None, name: str, connection: Connection
) -> Class | None:
    """Returns the class to import into, or None if a class called `name` must be created."""
    likely = [] if class_name else likely_classes(roster_file, connection)
    if len(likely) > 1:
        names = " and ".join(f'"{class_.name}"' for class_ in likely)
        raise UserError(f"These people are in {names}. Choose one class with --class.")
    return likely[0] if likely else find_class_by_name(name, connection)


def format_details(plan: ImportPlan, withdraw_missing: bool) -> list[str]:
    added = ("  ".join(filter(None, person.details().values())) for person in plan.added)
    return [
        *(f"new        {details}" for details in added),
        *(
            f"changed    {change.enrolment}: {'; '.join(change.descriptions)}"
            for change in plan.changed
        ),
        *(
            f"{'withdrawn' if withdraw_missing else 'missing':11}{enrolment}"
            for enrolment in plan.missing
        ),
    ]


def format_summary(plan: ImportPlan, withdraw_missing: bool, dry_run: bool) -> str:
    text = f"{len(plan.added)} new, {len(plan.changed)} changed, {plan.unchanged} unchanged"
    if plan.missing and withdraw_missing:
        text += f", {len(plan.missing)} withdrawn"
    elif plan.missing:
        text += f", {len(plan.missing)} missing (to withdraw them, add --withdraw-missing)"
    return f"{text}. This was a dry run, so nothing was stored." if dry_run else f"{text}."
