"""Reads an exercise's folder: the statement and hints for the page, and the code for the grader."""

import ast
import posixpath
import re
from collections.abc import Mapping
from difflib import get_close_matches

from packaging.utils import canonicalize_name

from app.course.errors import suggest_name
from app.course.folder import Folder
from app.course.markdown.document import Document, replace
from app.course.markdown.parser import searchable_text
from app.course.model import ExercisePage
from grader.exercise import Exercise

REQUIRED_FILES = ("exercise.md", "starter.py", "solution.py", "check.py")
SLUG = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]*")
IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp")


def find_exercises(folder: Folder) -> list[str]:
    """Returns the slug of each exercise folder, and reports missing or misnamed files."""
    slugs = []
    for name in folder.list_names("exercises"):
        directory = f"exercises/{name}"
        missing = [file for file in REQUIRED_FILES if not folder.is_file(f"{directory}/{file}")]
        if len(missing) == len(REQUIRED_FILES):
            continue
        if not SLUG.fullmatch(name):
            hint = "name the folder with letters, digits and hyphens"
            folder.add_error(f"{directory}/exercise.md", 1, f'"{name}" cannot be a slug; {hint}')
            continue
        slugs.append(name)
        _validate_file_names(folder, directory, missing)
    return slugs


def _validate_file_names(folder: Folder, directory: str, missing: list[str]) -> None:
    others = {
        name.casefold(): name for name in folder.list_names(directory) if name not in REQUIRED_FILES
    }
    for file in missing:
        similar = get_close_matches(file, others, n=1, cutoff=0.75)
        hint = (
            f"rename {others[similar[0]]}"
            if similar
            else f"an exercise needs {', '.join(REQUIRED_FILES)}"
        )
        folder.add_error(f"{directory}/{file}", 1, f"this file is missing; {hint}")
    for name in others.values():
        if name != "mistakes" and name.casefold().removesuffix(".py") in ("mistake", "mistakes"):
            message = "known mistakes are not read from here; put each one in mistakes/NAME.py"
            folder.add_warning(f"{directory}/{name}", 1, message)


def read_modules(folder: Folder, directory: str) -> dict[str, str]:
    """Returns the source of each Python file in a directory, by module name."""
    names = (name for name in folder.list_names(directory) if name.endswith(".py"))
    return {name.removesuffix(".py"): _read_module(folder, f"{directory}/{name}") for name in names}


def _read_module(folder: Folder, file: str) -> str:
    source = folder.read_text(file) or ""
    # A learner can fix a starter's syntax, so a broken starter must not block serving.
    if not file.endswith("/starter.py"):
        try:
            ast.parse(source, file)
        except (SyntaxError, ValueError) as error:
            line, cause = getattr(error, "lineno", None) or 1, error.args[0]
            folder.add_error(file, line, f"this is not valid Python ({cause}); correct the line")
    return source


def read_exercise(
    document: Document, slug: str, helpers: Mapping[str, str], course_packages: tuple[str, ...]
) -> ExercisePage:
    folder, directory = document.folder, f"exercises/{slug}"
    hints = []
    for name, block in document.blocks(("hint", "mistakes")):
        if name == "hint":
            hints.append(document.html(*block.children))
            replace(block, "")
    code = read_modules(folder, directory)
    check, solution, starter = (code.pop(name, "") for name in ("check", "solution", "starter"))
    exercise = Exercise(
        slug=slug,
        check=check,
        solution=solution,
        starter=starter,
        packages=_read_packages(document, course_packages),
        mistakes=read_modules(folder, f"{directory}/mistakes"),
        helpers={**helpers, **code},
        files=_read_data_files(document, directory),
    )
    statement, text = document.html(document.tree), searchable_text(*document.tree.children)
    return ExercisePage(slug, document.title, statement, tuple(hints), text, exercise)


def _read_data_files(document: Document, directory: str) -> dict[str, bytes]:
    """Returns and publishes the exercise's data files.

    Source files are left out. So are the statement's images, which cannot affect a grade.
    """
    statement = "\n".join(document.lines)
    files = {}
    for file in document.folder.files_under(directory):
        name = posixpath.relpath(file, directory)
        is_illustration = name.casefold().endswith(IMAGE_SUFFIXES) and f"({name}" in statement
        if name in REQUIRED_FILES or is_illustration:
            continue
        if (data := document.folder.publish(file)) is not None:
            files[name] = data
    return files


def _read_packages(document: Document, course_packages: tuple[str, ...]) -> tuple[str, ...]:
    """Returns the packages that a submission may import, as set in the front matter."""
    for name in document.front_matter.keys() - {"packages", "title"}:
        hint = suggest_name(name, ["packages"], "an exercise's front matter sets only packages")
        document.add_error(document.find_line(name), f'unknown setting "{name}"; {hint}')
    listed = document.front_matter.get("packages", ["numpy"] if "numpy" in course_packages else [])
    if isinstance(listed, str):
        listed = listed.replace(",", " ").split()
    packages = tuple(canonicalize_name(str(name)) for name in listed)
    for name in packages:
        if name not in course_packages:
            hint = suggest_name(name, course_packages, "add it to the packages in course.toml")
            document.add_error(
                document.find_line("packages"), f'the course has no package "{name}"; {hint}'
            )
    return packages
