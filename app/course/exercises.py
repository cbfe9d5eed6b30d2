"""An exercise's folder: its statement and hints for the page, its code for the grader."""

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

FILES = ("exercise.md", "starter.py", "solution.py", "check.py")
SLUG = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]*")
PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp")


def find_exercises(folder: Folder) -> list[str]:
    slugs = []
    for name in folder.names_in("exercises"):
        home = f"exercises/{name}"
        missing = [file for file in FILES if not folder.is_file(f"{home}/{file}")]
        if len(missing) == len(FILES):
            continue
        if not SLUG.fullmatch(name):
            cure = "name the folder with letters, digits and hyphens"
            folder.fault(f"{home}/exercise.md", 1, f'"{name}" cannot be a slug; {cure}')
            continue
        slugs.append(name)
        _check_names(folder, home, missing)
    return slugs


def _check_names(folder: Folder, home: str, missing: list[str]) -> None:
    others = {name.casefold(): name for name in folder.names_in(home) if name not in FILES}
    for file in missing:
        near = get_close_matches(file, others, n=1, cutoff=0.75)
        cure = f"rename {others[near[0]]}" if near else f"an exercise needs {', '.join(FILES)}"
        folder.fault(f"{home}/{file}", 1, f"this file is missing; {cure}")
    for name in others.values():
        if name != "mistakes" and name.casefold().removesuffix(".py") in ("mistake", "mistakes"):
            message = "no known mistake is read from here; put each in mistakes/NAME.py"
            folder.fault(f"{home}/{name}", 1, message, blocking=False)


def modules_in(folder: Folder, place: str) -> dict[str, str]:
    names = (name for name in folder.names_in(place) if name.endswith(".py"))
    return {name.removesuffix(".py"): _module(folder, f"{place}/{name}") for name in names}


def _module(folder: Folder, file: str) -> str:
    source = folder.text(file) or ""
    # A starter that does not load is a fault too, but one that a learner can work round.
    if not file.endswith("/starter.py"):
        try:
            ast.parse(source, file)
        except (SyntaxError, ValueError) as error:
            line, cause = getattr(error, "lineno", None) or 1, error.args[0]
            folder.fault(file, line, f"this is not valid Python ({cause}); correct the line")
    return source


def read_exercise(
    document: Document, slug: str, helpers: Mapping[str, str], offered: tuple[str, ...]
) -> ExercisePage:
    folder, home = document.folder, f"exercises/{slug}"
    hints = []
    for name, block in document.blocks(("hint", "mistakes")):
        if name == "hint":
            hints.append(document.html(*block.children))
            replace(block, "")
    code = modules_in(folder, home)
    check, solution, starter = (code.pop(name, "") for name in ("check", "solution", "starter"))
    exercise = Exercise(
        slug=slug,
        check=check,
        solution=solution,
        starter=starter,
        packages=_packages(document, offered),
        mistakes=modules_in(folder, f"{home}/mistakes"),
        helpers={**helpers, **code},
        files=_data_files(document, home),
    )
    statement, text = document.html(document.tree), searchable_text(*document.tree.children)
    return ExercisePage(slug, document.title, statement, tuple(hints), text, exercise)


def _data_files(document: Document, home: str) -> dict[str, bytes]:
    """All but source and the statement's pictures, which have no bearing on a grade."""
    statement = "\n".join(document.lines)
    files = {}
    for file in document.folder.files_under(home):
        name = posixpath.relpath(file, home)
        illustrates = name.casefold().endswith(PICTURES) and f"({name}" in statement
        if name in FILES or illustrates:
            continue
        if (data := document.folder.publish(file)) is not None:
            files[name] = data
    return files


def _packages(document: Document, offered: tuple[str, ...]) -> tuple[str, ...]:
    for name in document.front_matter.keys() - {"packages", "title"}:
        cure = suggest_name(name, ["packages"], "an exercise's front matter sets only packages")
        document.fault(document.find(name), f'unknown setting "{name}"; {cure}')
    listed = document.front_matter.get("packages", ["numpy"] if "numpy" in offered else [])
    if isinstance(listed, str):
        listed = listed.replace(",", " ").split()
    packages = tuple(canonicalize_name(str(name)) for name in listed)
    for name in packages:
        if name not in offered:
            cure = suggest_name(name, offered, "add it to the packages in course.toml")
            document.fault(document.find("packages"), f'the course has no package "{name}"; {cure}')
    return packages
