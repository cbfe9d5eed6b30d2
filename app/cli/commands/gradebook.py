"""`etude gradebook`"""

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
from app.teaching.lms_files.export_csv import Export, MarkColumn, get_export
from app.teaching.lms_files.fill_export import (
    FillableColumn,
    LmsExport,
    columns_called,
    read_lms_export,
)


@click.command("gradebook")
@class_option
@click.option(
    "--fill",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="An LMS's own export, to give back with marks in it.",
)
@click.option(
    "--column",
    "pairs",
    nargs=2,
    multiple=True,
    metavar="THEIRS OURS",
    help="A column to fill, and its marks.  [default: those whose titles agree]",
)
@click.option("--zeros", is_flag=True, help="Fill in 0 for a learner with no mark.")
@click.option("--scale/--no-scale", default=None, help="Where the LMS's points differ from ours.")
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
    pairs: Sequence[tuple[str, str]],
    zeros: bool,
    scale: bool | None,
    output: Path | None,
    course: Path | None,
    data: Path | None,
) -> None:
    """Export a class's marks, as CSV or in the LMS's own file."""
    if not fill and (pairs or zeros or scale is not None):
        raise click.UsageError("--column, --zeros and --scale go with --fill.")
    with open_data_database(data) as db, db.read() as connection:
        class_ = get_class_by_name(class_name, connection)
        export = get_export(
            class_, load_served_course(load_settings({"course": course})), connection
        )
    if fill:
        content = filled(fill, export, pairs, zeros, scale)
    else:
        # Excel needs the byte order mark, and a pipe is better without.
        content = export.as_csv().encode("utf-8-sig" if output else "utf-8")
    if export.warning:
        click.echo(export.warning, err=True)
    if output:
        with report_sheet_errors(output):
            output.write_bytes(content)
    else:
        click.echo(content, nl=False)


def filled(
    file: Path, export: Export, pairs: Sequence[tuple[str, str]], zeros: bool, scale: bool | None
) -> bytes:
    with report_sheet_errors(file):
        template = read_lms_export(read_sheet_file(file), export)
    choices = dict(choice(*pair, template) for pair in pairs) or template.suggestions()
    try:
        content = template.filled(choices, zeros, scale)
    except UserError as error:
        scaling = "--no-scale" if scale else "--scale or --no-scale"
        cure = scaling if error.field == "scale" else "--column THEIRS OURS"
        raise click.ClickException(f"{file}: {error} Use {cure}.") from None
    for note in template.notes():
        click.echo(format_sheet_problem(note, file), err=True)
    for blank, column in choices.items():
        doubt = "" if blank.out_of else " The file does not give its points: check that they agree."
        click.echo(f'Filled "{blank.heading}" from "{column.heading}".{doubt}', err=True)
    return content


def choice(theirs: str, ours: str, template: LmsExport) -> tuple[FillableColumn, MarkColumn]:
    blanks = [
        x
        for x in template.blanks
        if normalise_login(theirs) in (normalise_login(x.heading), normalise_login(x.title))
    ]
    columns = columns_called(ours, template.export)
    for name, found, offered in (
        (theirs, blanks, [blank.heading for blank in template.blanks]),
        (ours, columns, [column.title for column in template.export.columns]),
    ):
        if len(found) != 1:
            how_many = "More than one column is" if found else "No column is"
            listed = "".join(f"\n  {title}" for title in offered) or " none"
            raise click.ClickException(f'{how_many} called "{name}". There are:{listed}')
    return blanks[0], columns[0]
