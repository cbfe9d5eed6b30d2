"""Options and helpers shared by the commands that work on a class."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click
from sqlalchemy import Connection

from app.course.loading import read_course_id
from app.course.model import ORIGINAL_COURSE, Course, CourseKey
from app.errors import UserError
from app.learning.course_keys import list_known_courses, never_served
from app.teaching.classes import Class, find_class_by_name, list_classes
from app.teaching.lms_files.sheets import MAX_BYTES, SheetError, SheetProblem

class_option = click.option(
    "--class", "class_name", metavar="NAME", help="The class, if the site has several."
)


def get_class_by_name(name: str | None, connection: Connection) -> Class:
    """Returns the class with this name or, if no name is given, the site's only class."""
    if name and (class_ := find_class_by_name(name, connection)):
        return class_
    if not (classes := list_classes(connection)):
        raise UserError(
            "There is no class yet. Make one under Teach, or with: etude roster import FILE"
        )
    if not name and len(classes) == 1:
        return classes[0]
    names = ", ".join(f'"{class_.name}"' for class_ in classes)
    raise UserError(f"Name one of these classes with --class: {names}.")


def read_sheet_file(file: Path) -> bytes:
    """Reads at most MAX_BYTES + 1 bytes, which is enough to tell that a file is too large."""
    with file.open("rb") as stream:
        return stream.read(MAX_BYTES + 1)


@contextmanager
def report_sheet_errors(file: Path) -> Iterator[None]:
    """Turns a SheetError or an OSError into a command-line error that names the file."""
    try:
        yield
    except SheetError as error:
        problems = "\n".join(format_sheet_problem(problem, file) for problem in error.problems)
        raise click.ClickException(f"Nothing was changed.\n{problems}") from None
    except OSError as error:
        raise click.ClickException(f"{file}: {error.strerror}.") from None


def format_sheet_problem(problem: SheetProblem, file: Path) -> str:
    location = f"{file}:{problem.line}" if problem.line else str(file)
    return f"{location}: {problem.message}"


def get_class_course(class_: Class, courses: Sequence[Course], connection: Connection) -> Course:
    """Returns the class's course, which must be among those that the command was given."""
    for course in courses:
        if course.key == class_.course:
            return course
    course_id = list_known_courses(connection)[class_.course]
    raise UserError(f'{class_.name} takes the course "{course_id}". Give its folder with --course.')


def get_new_class_course(folder: Path | None, connection: Connection) -> CourseKey:
    """Returns the key of the course in a folder or, with no folder, of the site's only course."""
    known = list_known_courses(connection)
    if folder is None and len(known) <= 1:
        return ORIGINAL_COURSE
    if folder is None:
        names = ", ".join(f'"{course_id}"' for course_id in known.values())
        raise UserError(f"Give the folder of the new class's course with --course: {names}.")
    course_id = read_course_id(folder)
    for key, known_id in known.items():
        if known_id == course_id:
            return key
    raise never_served(folder, course_id, known)
