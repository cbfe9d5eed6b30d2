"""What the commands about a class have in common."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from sqlalchemy import Connection

from app.teaching.classes import Class, all_classes, class_called
from app.teaching.errors import TeachingError
from app.teaching.sheets import MAX_BYTES, Fault, SheetError

class_option = click.option(
    "--class", "class_name", metavar="NAME", help="The class, if the site has several."
)


def named_class(name: str | None, connection: Connection) -> Class:
    if name and (class_ := class_called(name, connection)):
        return class_
    if not (classes := all_classes(connection)):
        raise TeachingError("There is no class yet. Make one with: etude roster import FILE")
    if not name and len(classes) == 1:
        return classes[0]
    names = ", ".join(f'"{class_.name}"' for class_ in classes)
    raise TeachingError(f"Name one of these with --class: {names}.")


def sheet_in(file: Path) -> bytes:
    with file.open("rb") as stream:
        return stream.read(MAX_BYTES + 1)


@contextmanager
def fault_in(file: Path) -> Iterator[None]:
    try:
        yield
    except SheetError as error:
        faults = "\n".join(located(fault, file) for fault in error.faults)
        raise click.ClickException(f"Nothing was changed.\n{faults}") from None
    except OSError as error:
        raise click.ClickException(f"{file}: {error.strerror}.") from None


def located(fault: Fault, file: Path) -> str:
    return f"{file}:{fault.line}: {fault.message}" if fault.line else f"{file}: {fault.message}"
