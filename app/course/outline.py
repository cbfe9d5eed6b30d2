"""Which lessons and exercises a course has, going by the names of its files."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from app.course.exercises import SLUG, find_exercises, modules_in
from app.course.folder import Folder

# Notepad adds .txt to a name, and Windows then hides it.
MARKDOWN = re.compile(r"\.(md|markdown)(\.txt)?$", re.IGNORECASE)
LEVEL = re.compile(r"(\d{1,6})[-_. ]")
NOT_A_COURSE = (
    "has no lessons folder; give --course a course's folder, "
    "or start one with `etude new course DIR`"
)


@dataclass(frozen=True)
class Outline:
    """All that one page may know of the rest of the course."""

    lessons: Mapping[str, tuple[str, int]]
    """The path and level of each lesson's file."""
    slugs: frozenset[str]
    urls: Mapping[str, str]
    """The address of each Markdown file."""
    helpers: Mapping[str, str]
    packages: tuple[str, ...]


def read_outline(folder: Folder, packages: tuple[str, ...]) -> Outline:
    lessons = {file: place for place, file in sorted(_find_lessons(folder).items())}
    slugs = find_exercises(folder)
    urls = {file: f"/learn/{path}/{level}" for file, (path, level) in lessons.items()}
    urls |= {f"exercises/{slug}/exercise.md": f"/exercises/{slug}" for slug in slugs}
    urls = {file: url for file, url in urls.items() if folder.is_file(file)}
    return Outline(lessons, frozenset(slugs), urls, modules_in(folder, "exercises"), packages)


def _find_lessons(folder: Folder) -> dict[tuple[str, int], str]:
    if not folder.is_folder("lessons"):
        folder.fault("lessons", 1, f"{folder.root} {NOT_A_COURSE}")
    places: dict[tuple[str, int], str] = {}
    for file in folder.files_under("lessons"):
        _, *folders, name = file.split("/")
        if not MARKDOWN.search(name) or name.casefold().startswith(("readme", "_")):
            continue
        numbered = LEVEL.match(name)
        if numbered is None or len(folders) != 1 or name.casefold().endswith(".txt"):
            cure = "name it lessons/PATH/NN-name.md, or start a draft's name with _"
            folder.fault(file, 1, f"this is not served as a lesson; {cure}", blocking=False)
        elif not SLUG.fullmatch(folders[0]):
            cure = "name the folder with letters, digits and hyphens"
            folder.fault(file, 1, f'"{folders[0]}" cannot be a path; {cure}')
        elif (first := places.setdefault((folders[0], int(numbered[1])), file)) != file:
            folder.fault(file, 1, f"{first} has the same level; give one of them another number")
    return places
