"""Reads a whole course, noting every fault rather than stopping at the first."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from app.course.errors import CourseError, suggest_name
from app.course.exercises import read_exercise
from app.course.folder import Folder
from app.course.lessons import read_lesson
from app.course.markdown.document import Document, Formula
from app.course.markdown.links import LinkTarget
from app.course.model import Course, CourseProblem, ExerciseList, ExercisePage, LearningPath, Lesson
from app.course.outline import Outline, read_outline
from app.course.renames import broken_renames
from app.course.settings import FILE, CourseSettings, read_settings, title_from


@dataclass(frozen=True)
class LoadResult:
    """As much of a course as could be read, and what is wrong with it."""

    course: Course
    faults: tuple[CourseProblem, ...]
    formulas: tuple[Formula, ...]
    settings: CourseSettings
    sources: Mapping[str, str]
    """Each Markdown file's text, as it was read."""

    @property
    def fit_to_serve(self) -> bool:
        return not any(fault.blocking for fault in self.faults)


@dataclass(frozen=True)
class ParsedPage:
    """A lesson or an exercise, with what the checks across pages need of it."""

    content: Lesson | ExercisePage | None
    folder: Folder
    """The view of the course through which it alone was read."""
    source: str = ""
    anchors: frozenset[str] = frozenset()
    links: tuple[tuple[int, LinkTarget], ...] = ()
    formulas: tuple[Formula, ...] = ()


def load_course(root: Path) -> Course:
    """The course in a folder. Raises CourseError if it is unfit to serve."""
    reading = read_course(root)
    if not reading.fit_to_serve:
        raise CourseError(fault for fault in reading.faults if fault.blocking)
    return reading.course


def read_course(root: Path) -> LoadResult:
    return CourseReader(root).read()


class CourseReader:
    """Reads a course again and again, each time parsing only the pages that an edit touched."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self._outline: Outline | None = None
        self._pages: dict[str, ParsedPage] = {}

    def read(self) -> LoadResult:
        folder = Folder(self.root)
        settings = read_settings(folder)
        outline = read_outline(folder, settings.packages)
        known = self._pages if outline == self._outline else {}
        pages = {
            file: known[file]
            if file in known and known[file].folder.is_unchanged()
            else _read_page(Folder(self.root), file, outline)
            for file in outline.urls
        }
        self._outline, self._pages = outline, pages
        for page in pages.values():
            folder.faults += page.folder.faults
            folder.published |= page.folder.published
        course = _course(folder, settings, pages)
        _check_links(folder, pages, outline.urls)
        _check_that_exercises_are_named(folder, course)
        _check_path_titles(folder, course, settings)
        for rename, message in broken_renames(course):
            folder.fault(FILE, settings.line_of(rename.new), message)
        return LoadResult(
            course,
            faults=tuple(sorted(set(folder.faults))),
            formulas=tuple(formula for page in pages.values() for formula in page.formulas),
            settings=settings,
            sources={file: page.source for file, page in pages.items()},
        )


def _read_page(folder: Folder, file: str, outline: Outline) -> ParsedPage:
    source = folder.text(file)
    if source is None:
        return ParsedPage(None, folder)
    document = Document(folder, file, source, outline.urls)
    content = (
        read_lesson(document, *outline.lessons[file], outline.slugs)
        if file in outline.lessons
        else read_exercise(document, file.split("/")[1], outline.helpers, outline.packages)
    )
    anchors, links = frozenset(document.anchors), tuple(document.links)
    return ParsedPage(content, folder, source, anchors, links, tuple(document.formulas))


def _course(folder: Folder, settings: CourseSettings, pages: Mapping[str, ParsedPage]) -> Course:
    titles = settings.path_titles
    lessons: dict[str, list[Lesson]] = {key: [] for key in titles}
    exercises = {}
    for page in pages.values():
        if isinstance(page.content, Lesson):
            lessons.setdefault(page.content.path, []).append(page.content)
        elif page.content is not None:
            exercises[page.content.slug] = page.content
    paths = tuple(
        LearningPath(key, titles.get(key) or title_from(key), tuple(levels))
        for key, levels in lessons.items()
        if levels
    )
    return Course(
        root=folder.root,
        title=settings.title,
        packages=settings.packages,
        paths=paths,
        exercises=exercises,
        published=folder.published,
        renames=settings.renames,
    )


def _check_links(folder: Folder, pages: Mapping[str, ParsedPage], urls: Mapping[str, str]) -> None:
    files = {url: file for file, url in urls.items()}
    for file, page in pages.items():
        for line, target in page.links:
            other = files.get(unquote(target.url))
            if other is None:
                cure = suggest_name(target.url, files, "link to its Markdown file")
                folder.fault(file, line, f'no page "{target.url}"; {cure}', blocking=False)
            elif target.anchor and target.anchor not in pages[other].anchors:
                known = sorted(pages[other].anchors)
                cure = suggest_name(target.anchor, known, f"it has: {', '.join(known)}")
                message = f'no heading "#{target.anchor}" in {other}; {cure}'
                folder.fault(file, line, message, blocking=False)


def _check_that_exercises_are_named(folder: Folder, course: Course) -> None:
    parts = (part for lesson in course.lessons for part in lesson.parts)
    named = {slug for part in parts if isinstance(part, ExerciseList) for slug in part.slugs}
    for slug in course.exercises.keys() - named:
        message = f'no lesson names this exercise; list "{slug}" in a practice or required block'
        folder.fault(f"exercises/{slug}/exercise.md", 1, message, blocking=False)


def _check_path_titles(folder: Folder, course: Course, settings: CourseSettings) -> None:
    """A path may be declared before it is written, so only a likely misspelling is a fault."""
    written = {path.key for path in course.paths}
    for key in settings.path_titles.keys() - written:
        if cure := suggest_name(key, written - settings.path_titles.keys(), ""):
            message = f"there is no lesson in lessons/{key}; {cure}"
            folder.fault(FILE, settings.line_of(f"paths.{key}"), message, blocking=False)
