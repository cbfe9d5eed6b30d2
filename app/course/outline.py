"""Finds a course's lessons and exercises from the names of its files."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from app.course.exercises import SLUG, find_exercises, read_modules
from app.course.folder import Folder

# Matches .md.txt too, to warn of it: Notepad adds .txt to a name, and Windows hides the suffix.
MARKDOWN = re.compile(r"\.(md|markdown)(\.txt)?$", re.IGNORECASE)
LEVEL = re.compile(r"(\d{1,6})[-_. ]")


@dataclass(frozen=True)
class Outline:
    """Everything about the rest of the course that is needed to parse one page."""

    lessons: Mapping[str, tuple[str, int]]
    """The path and level of each lesson's file."""
    slugs: frozenset[str]
    urls: Mapping[str, str]
    """The URL of each Markdown file."""
    helpers: Mapping[str, str]
    packages: tuple[str, ...]


def not_a_course_message(root: Path) -> str:
    hint = "give --course a course's folder, or start one with `etude new course DIR`"
    return f"{root} has no lessons folder; {hint}"


def read_outline(folder: Folder, packages: tuple[str, ...]) -> Outline:
    lessons = {file: key for key, file in sorted(_find_lessons(folder).items())}
    slugs = find_exercises(folder)
    urls = {file: f"/learn/{path}/{level}" for file, (path, level) in lessons.items()}
    urls |= {f"exercises/{slug}/exercise.md": f"/exercises/{slug}" for slug in slugs}
    urls = {file: url for file, url in urls.items() if folder.is_file(file)}
    return Outline(lessons, frozenset(slugs), urls, read_modules(folder, "exercises"), packages)


def _find_lessons(folder: Folder) -> dict[tuple[str, int], str]:
    """Returns each lesson's file, by its path and level."""
    if not folder.is_folder("lessons"):
        folder.add_error("lessons", 1, not_a_course_message(folder.root))
    files: dict[tuple[str, int], str] = {}
    for file in folder.files_under("lessons"):
        _, *folders, name = file.split("/")
        if not MARKDOWN.search(name) or name.casefold().startswith(("readme", "_")):
            continue
        numbered = LEVEL.match(name)
        if numbered is None or len(folders) != 1 or name.casefold().endswith(".txt"):
            hint = "name it lessons/PATH/NN-name.md, or start a draft's name with _"
            folder.add_warning(file, 1, f"this is not served as a lesson; {hint}")
        elif not SLUG.fullmatch(folders[0]):
            hint = "name the folder with letters, digits and hyphens"
            folder.add_error(file, 1, f'"{folders[0]}" cannot be a path; {hint}')
        elif (first := files.setdefault((folders[0], int(numbered[1])), file)) != file:
            folder.add_error(
                file, 1, f"{first} has the same level; give one of them another number"
            )
    return files
