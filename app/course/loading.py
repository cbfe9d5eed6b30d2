"""Reads a whole course, noting every fault rather than stopping at the first."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from app.course.document import Document, Formula
from app.course.exercises import SLUG, find_exercises, modules_in, read_exercise
from app.course.faults import CourseError, suggestion
from app.course.folder import Folder
from app.course.lessons import read_lesson
from app.course.model import Course, ExerciseList, Fault, LearningPath, Lesson
from app.course.renames import dead_ends
from app.course.settings import FILE, Settings, read_settings, title_from

MARKDOWN = (".md", ".markdown")
LEVEL = re.compile(r"(\d{1,6})[-_. ]")


@dataclass(frozen=True)
class Reading:
    """As much of a course as could be read, and what is wrong with it."""

    course: Course
    faults: tuple[Fault, ...]
    formulas: tuple[Formula, ...]
    settings: Settings
    sources: Mapping[str, str]
    """Each Markdown file's text, as it was read."""

    @property
    def fit_to_serve(self) -> bool:
        return not any(fault.blocking for fault in self.faults)


def load_course(root: Path) -> Course:
    """The course in a folder. Raises CourseError if it is unfit to serve."""
    reading = read_course(root)
    if not reading.fit_to_serve:
        raise CourseError(fault for fault in reading.faults if fault.blocking)
    return reading.course


def read_course(root: Path) -> Reading:
    folder = Folder(root)
    chosen = read_settings(folder)
    places = _find_lessons(folder)
    statements = {f"exercises/{slug}/exercise.md": slug for slug in find_exercises(folder)}
    pages = {file: f"/learn/{path}/{level}" for (path, level), file in places.items()}
    pages |= {file: f"/exercises/{slug}" for file, slug in statements.items()}
    documents = {
        file: Document(folder, file, text, pages)
        for file in pages
        if (text := folder.text(file)) is not None
    }
    helpers = modules_in(folder, "exercises")
    exercises = {
        slug: read_exercise(documents[file], slug, helpers, chosen.packages)
        for file, slug in statements.items()
        if file in documents
    }
    lessons = [
        read_lesson(documents[file], path, level, exercises)
        for (path, level), file in sorted(places.items())
        if file in documents
    ]
    paths = _paths(lessons, chosen.path_titles)
    course = Course(
        folder.root,
        chosen.title,
        chosen.packages,
        paths,
        exercises,
        folder.published,
        chosen.renames,
    )
    _check_links({pages[file]: document for file, document in documents.items()})
    _check_that_exercises_are_named(folder, course)
    for rename, message in dead_ends(course):
        folder.fault(FILE, chosen.line_of(rename.new), message)
    formulas = tuple(formula for document in documents.values() for formula in document.formulas)
    sources = {file: "\n".join(document.lines) for file, document in documents.items()}
    return Reading(course, tuple(sorted(set(folder.faults))), formulas, chosen, sources)


def _find_lessons(folder: Folder) -> dict[tuple[str, int], str]:
    if not folder.is_folder("lessons"):
        cure = "give --course a course's folder, or start one with `etude new course DIR`"
        folder.fault("lessons", 1, f"{folder.root} has no lessons folder; {cure}")
    places: dict[tuple[str, int], str] = {}
    for file in folder.files_under("lessons"):
        _, *folders, name = file.split("/")
        if not name.casefold().endswith(MARKDOWN) or name.casefold().startswith(("readme", "_")):
            continue
        numbered = LEVEL.match(name)
        if numbered is None or len(folders) != 1:
            cure = "name it lessons/PATH/NN-name.md, or start a draft's name with _"
            folder.fault(file, 1, f"this is not served as a lesson; {cure}", blocking=False)
        elif not SLUG.fullmatch(folders[0]):
            cure = "name the folder with letters, digits and hyphens"
            folder.fault(file, 1, f'"{folders[0]}" cannot be a path; {cure}')
        elif (first := places.setdefault((folders[0], int(numbered[1])), file)) != file:
            folder.fault(file, 1, f"{first} has the same level; give one of them another number")
    return places


def _paths(lessons: list[Lesson], titles: Mapping[str, str]) -> tuple[LearningPath, ...]:
    grouped: dict[str, list[Lesson]] = {key: [] for key in titles}
    for lesson in lessons:
        grouped.setdefault(lesson.path, []).append(lesson)
    return tuple(
        LearningPath(key, titles.get(key) or title_from(key), tuple(levels))
        for key, levels in grouped.items()
        if levels
    )


def _check_links(documents: Mapping[str, Document]) -> None:
    for document in documents.values():
        for line, target in document.links:
            page = documents.get(unquote(target.url))
            if page is None:
                cure = suggestion(target.url, documents, "link to its Markdown file")
                document.fault(line, f'no page "{target.url}"; {cure}', blocking=False)
            elif target.anchor and target.anchor not in page.anchors:
                known = sorted(page.anchors)
                cure = suggestion(target.anchor, known, f"it has: {', '.join(known)}")
                message = f'no heading "#{target.anchor}" in {page.file}; {cure}'
                document.fault(line, message, blocking=False)


def _check_that_exercises_are_named(folder: Folder, course: Course) -> None:
    parts = (part for lesson in course.lessons for part in lesson.parts)
    named = {slug for part in parts if isinstance(part, ExerciseList) for slug in part.slugs}
    for slug in course.exercises.keys() - named:
        message = f'no lesson names this exercise; list "{slug}" in a practice or required block'
        folder.fault(f"exercises/{slug}/exercise.md", 1, message, blocking=False)
