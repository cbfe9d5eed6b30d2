"""`etude roster`: imports a roster and prints invitation links."""

import json
from collections.abc import Collection
from functools import partial
from pathlib import Path

import click
from sqlalchemy import Connection

from app.cli.classes import (
    class_option,
    format_sheet_problem,
    get_class_by_name,
    get_new_class_course,
    read_sheet_file,
    report_sheet_errors,
)
from app.cli.common import load_settings, open_data_database
from app.cli.options import data_option, url_option
from app.errors import UserError
from app.teaching.classes import Class, add_class, find_class_by_name
from app.teaching.lms_files.columns import NOT_READ, ReadingChoices, Table, open_table
from app.teaching.lms_files.headings import FIELD_LABELS
from app.teaching.lms_files.import_roster import (
    ImportDecision,
    ImportPlan,
    apply_import,
    import_roster,
    likely_classes,
    plan_import,
)
from app.teaching.lms_files.parse_roster import RosterFile, read_people
from app.teaching.lms_files.sheets import SheetProblem
from app.teaching.rosters.enrolment import invitations_csv
from app.teaching.rosters.roster import get_roster

READING_HELP = "To read the file differently, use --column, --encoding, --sheet or --header."

line_option = partial(click.option, type=click.IntRange(1), multiple=True, metavar="LINE")


@click.group("roster")
def command() -> None:
    """Manage a class's roster. These commands work while the server is running."""


@command.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@class_option
@click.option(
    "--course",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder of a new class's course, if the site has several.",
)
@click.option(
    "--time-zone",
    default="UTC",
    show_default=True,
    metavar="ZONE",
    help="The time zone of a new class, such as Europe/London.",
)
@click.option(
    "--column",
    "columns",
    type=(str, click.Choice([*FIELD_LABELS, NOT_READ], case_sensitive=False)),
    multiple=True,
    metavar="COLUMN FIELD",
    help=f"Read a column, given by its heading or number, as {', '.join(FIELD_LABELS)} or none.",
)
@click.option("--encoding", default="", metavar="NAME", help="Such as cp1250 or cp932 (Shift-JIS).")
@click.option("--sheet", default="", metavar="NAME", help="The sheet to read, in an xlsx file.")
@click.option(
    "--header", type=click.IntRange(0), metavar="LINE", help="The header's line, or 0 for none."
)
@line_option("--keep", help="Import this line, although it does not look like a learner.")
@line_option("--skip", help="Leave this line out.")
@line_option("--match", help="Accept the match that is offered for this line.")
@click.option("--withdraw-missing", is_flag=True, help="Withdraw learners who are not in the file.")
@click.option("--dry-run", is_flag=True, help="Show what would change, and change nothing.")
@click.option(
    "--json", "as_json", is_flag=True, help="Print a list of {name, email, login, student_id}."
)
@data_option
def import_file(
    file: Path,
    class_name: str | None,
    course: Path | None,
    time_zone: str,
    columns: tuple[tuple[str, str], ...],
    encoding: str,
    sheet: str,
    header: int | None,
    keep: tuple[int, ...],
    skip: tuple[int, ...],
    match: tuple[int, ...],
    withdraw_missing: bool,
    dry_run: bool,
    as_json: bool,
    data: Path | None,
) -> None:
    """Import a CSV, TSV or xlsx file. The class is created if needed."""
    choices = ReadingChoices(
        encoding, sheet, header, dict(columns), frozenset(keep), frozenset(skip)
    )
    with report_sheet_errors(file):
        table = open_table(read_sheet_file(file), choices)
        click.echo("\n".join(format_readings(table)), err=True)
        roster_file = read_people(table)
    name, class_ = class_name or file.stem, None
    if dry_run and not has_database(data):
        plan = accept_matches(plan_import(roster_file, []), match)
    elif dry_run:
        with open_data_database(data) as db, db.read() as connection, report_sheet_errors(file):
            class_ = choose_class(roster_file, class_name, name, course, connection)
            roster = get_roster(class_, connection, withdrawn=True) if class_ else []
            plan = accept_matches(plan_import(roster_file, roster), match)
    else:

        def decide(offered: ImportPlan) -> ImportDecision:
            plan = accept_matches(offered, match)
            return ImportDecision(plan, {x.id for x in plan.missing if withdraw_missing})

        with open_data_database(data, create=True) as db, report_sheet_errors(file):
            with db.read() as connection:
                class_ = choose_class(roster_file, class_name, name, course, connection)
            if class_:
                plan = import_roster(roster_file, class_, decide, None, db)
            else:
                plan, _ = decision = decide(plan_import(roster_file, []))
                with db.write() as connection:
                    key = get_new_class_course(course, connection)
                    new_class = add_class(key, name, time_zone, None, connection)
                    apply_import(decision, new_class, None, connection)

    for note in list_notes(roster_file, plan, dry_run):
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
    """Print a CSV of links for learners who have not joined."""
    with open_data_database(data) as db:
        with db.read() as connection:
            class_ = get_class_by_name(class_name, connection)
        text = invitations_csv(class_, url, None, db)
    click.echo(text.encode(), nl=False)


def has_database(data: Path | None) -> bool:
    settings = load_settings({"data": data})
    return settings.database_url is not None or (settings.data / "etude.sqlite3").exists()


def choose_class(
    roster_file: RosterFile,
    class_name: str | None,
    name: str,
    course: Path | None,
    connection: Connection,
) -> Class | None:
    """Returns the class to import into, or None if a class called `name` must be created."""
    key = get_new_class_course(course, connection) if course else None
    likely = [] if class_name else likely_classes(roster_file, connection)
    likely = [class_ for class_ in likely if key in (None, class_.course)]
    if len(likely) > 1:
        names = " and ".join(f'"{class_.name}"' for class_ in likely)
        raise UserError(f"These people are in {names}. Choose one class with --class.")
    class_ = likely[0] if likely else find_class_by_name(name, connection)
    if class_ and key not in (None, class_.course):
        raise UserError(f"{class_.name} takes another course. Name a new class with --class.")
    return class_


def accept_matches(plan: ImportPlan, lines: Collection[int]) -> ImportPlan:
    if unknown := set(lines) - {offer.line for offer in plan.offers}:
        raise UserError(f"No match is offered for line {min(unknown)}. See them with --dry-run.")
    return plan.with_matches(lines)


def format_readings(table: Table) -> list[str]:
    """Returns a line for each column, which says how it was read."""
    lines = []
    for reading in table.readings:
        field = "not read" if reading.field == NOT_READ else reading.field
        example = f" ({reading.examples[0]})" if reading.examples else ""
        text = f"column {reading.index + 1:<4}{field:12}{reading.heading}{example}"
        # A file's text must not reach the terminal as an escape sequence.
        lines.append("".join(filter(str.isprintable, text)))
    return [*lines, READING_HELP]


def list_notes(roster_file: RosterFile, plan: ImportPlan, dry_run: bool) -> list[SheetProblem]:
    notes = list(roster_file.notes)
    for row in roster_file.left_out:
        hint = f" To import it, add --keep {row.line}." if row.can_keep else ""
        notes.append(SheetProblem(row.note.message + hint, row.line))
    for offer in plan.offers:
        fix = f"add --match {offer.line}" if dry_run else "merge them on the roster's page"
        message = f"{offer.person} resembles {offer.enrolment}. If they are one person, {fix}."
        notes.append(SheetProblem(message, offer.line))
    return sorted(notes, key=lambda note: note.line)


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
