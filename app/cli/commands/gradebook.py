"""`etude gradebook`: exports a class's marks."""

from collections.abc import Sequence
from pathlib import Path

import click

from app.accounts.names import normalise_login
from app.cli.classes import (
    class_option,
    format_sheet_problem,
    get_class_by_name,
    read_sheet_file,
    report_sheet_errors,
)
from app.cli.common import load_served_course, load_settings, open_data_database
from app.cli.options import course_option, data_option
from app.errors import UserError
from app.teaching.lms_files.export_csv import GradebookExport, MarkColumn, get_export
from app.teaching.lms_files.fill_export import (
    FillableColumn,
    LmsExport,
    find_mark_columns,
    read_lms_export,
)

POINTS_NOT_GIVEN = "The file does not say what the column is out of: check that the points agree."


@click.command("gradebook")
@class_option
@click.option(
    "--fill",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A gradebook exported by an LMS, to fill with marks.",
)
@click.option(
    "--column",
    "column_pairs",
    nargs=2,
    multiple=True,
    metavar="THEIRS OURS",
    help="The file's column, and the marks to fill it with.  [default: match by title]",
)
@click.option("--zeros", is_flag=True, help="Fill in 0 for a learner with no mark.")
@click.option(
    "--scale/--no-scale",
    default=None,
    help="Whether to scale the marks when the LMS's column is out of different points.",
)
@click.option(
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file to write.  [default: standard output]",
)
@course_option
@data_option
def command(
    class_name: str | None,
    fill: Path | None,
    column_pairs: Sequence[tuple[str, str]],
    zeros: bool,
    scale: bool | None,
    output: Path | None,
    course: Path | None,
    data: Path | None,
) -> None:
    """Export a class's marks, as CSV or in the LMS's own file."""
    if not fill and (column_pairs or zeros or scale is not None):
        raise click.UsageError("--column, --zeros and --scale can only be used with --fill.")
    with open_data_database(data) as db, db.read() as connection:
        class_ = get_class_by_name(class_name, connection)
        export = get_export(
            class_, load_served_course(load_settings({"course": course})), connection
        )
    if fill:
        content = fill_lms_export(fill, export, column_pairs, zeros, scale)
    else:
        # Excel needs a byte order mark in a file, but programs that read a pipe expect none.
        content = export.as_csv().encode("utf-8-sig" if output else "utf-8")
    if export.warning:
        click.echo(export.warning, err=True)
    if output:
        with report_sheet_errors(output):
            output.write_bytes(content)
    else:
        click.echo(content, nl=False)


def fill_lms_export(
    file: Path,
    export: GradebookExport,
    column_pairs: Sequence[tuple[str, str]],
    zeros: bool,
    scale: bool | None,
) -> bytes:
    """Returns the LMS's file with the marks filled in, and prints notes to standard error."""
    with report_sheet_errors(file):
        lms_export = read_lms_export(read_sheet_file(file), export)
    choices = (
        dict(parse_choice(*pair, lms_export) for pair in column_pairs)
        or lms_export.suggested_choices()
    )
    try:
        content = lms_export.fill(choices, zeros, scale)
    except UserError as error:
        scaling = "--no-scale" if scale else "--scale or --no-scale"
        options = scaling if error.field == "scale" else "--column THEIRS OURS"
        raise click.ClickException(f"{file}: {error} Use {options}.") from None
    for note in lms_export.notes():
        click.echo(format_sheet_problem(note, file), err=True)
    for fillable, column in choices.items():
        warning = "" if fillable.out_of else f" {POINTS_NOT_GIVEN}"
        click.echo(f'Filled "{fillable.heading}" from "{column.heading}".{warning}', err=True)
    return content


def parse_choice(
    lms_title: str, marks_title: str, lms_export: LmsExport
) -> tuple[FillableColumn, MarkColumn]:
    """Returns the file's column and the column of marks that one --column option names."""
    fillable_columns = [
        column
        for column in lms_export.fillable_columns
        if normalise_login(lms_title)
        in (normalise_login(column.heading), normalise_login(column.title))
    ]
    columns = find_mark_columns(marks_title, lms_export.export)
    for name, found, available in (
        (
            lms_title,
            fillable_columns,
            [fillable.heading for fillable in lms_export.fillable_columns],
        ),
        (marks_title, columns, [column.title for column in lms_export.export.columns]),
    ):
        if len(found) != 1:
            how_many = "More than one column is" if found else "No column is"
            titles = "".join(f"\n  {title}" for title in available) or " none"
            raise click.ClickException(f'{how_many} called "{name}". The columns are:{titles}')
    return fillable_columns[0], columns[0]
