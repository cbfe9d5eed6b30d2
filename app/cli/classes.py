"""What the commands about a class have in common."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from sqlalchemy import Connection

from app.errors import UserError
from app.teaching.classes import Class, find_class_by_name, list_classes
from app.teaching.lms_files.sheets import MAX_BYTES, SheetError, SheetProblem

class_option = click.option(
    "--class", "class_name", metavar="NAME", help="The class, if the site has several."
)


def get_class_by_name(name: str | None, connection: Connection) -> Class:
    if name and (class_ := find_class_by_name(name, connection)):
        return class_
    if not (classes := list_classes(connection)):
        raise UserError("There is no class yet. Make one with: etude roster import FILE")
    if not name and len(classes) == 1:
        return classes[0]
    names = ", ".join(f'"{class_.name}"' for class_ in classes)
    raise UserError(f"Name one of these with --class: {names}.")


def read_sheet_file(file: Path) -> bytes:
    with file.open("rb") as stream:
        return stream.read(MAX_BYTES + 1)


@contextmanager
def report_sheet_errors(file: Path) -> Iterator[None]:
    try:
        yield
    except SheetError as error:
        faults = "\n".join(format_sheet_problem(fault, file) for fault in error.faults)
        raise click.ClickException(f"Nothing was changed.\n{faults}") from None
    except OSError as error:
        raise click.ClickException(f"{file}: {error.strerror}.") from None


def format_sheet_problem(fault: SheetProblem, file: Path) -> str:
    return f"{file}:{fault.line}: {fault.message}" if fault.line else f"{file}: {fault.message}"
