"""Works out which files the names given to `etude check` refer to."""

from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

from app.course import Course
from app.course.errors import suggest_name
from app.course.keys import normalise_lesson_key


class UnknownName(Exception):
    """A name matches nothing in the course. The message is for the user."""


class Selection:
    """The files of the named lessons, paths, exercises or files. No names selects every file."""

    def __init__(self, course: Course, names: Sequence[str]) -> None:
        self.paths = {path for name in names for path in _resolve_name(course, name)}

    def __contains__(self, file: str) -> bool:
        path = PurePosixPath(file)
        return not self.paths or any(str(x) in self.paths for x in (path, *path.parents))


def _resolve_name(course: Course, name: str) -> Iterator[str]:
    """Yields the files and folders that a name refers to, relative to the course's root.

    The disk is searched too, because a lesson or exercise with errors may not have loaded.
    """
    files = {lesson.key: lesson.file for lesson in course.lessons}
    root, file = course.root, files.get(normalise_lesson_key(name), name)
    candidates = (root / "exercises" / name, root / "lessons" / name, root / file)
    found = [path.resolve() for path in (*candidates, Path(name)) if path.exists()]
    inside = [path.relative_to(root).parts for path in found if path.is_relative_to(root)]
    if not inside and Path(name, "lessons").is_dir():
        raise UnknownName(f"{name} is a course; give it as --course {name}")
    if not inside:
        hint = suggest_name(name, [*files, *course.exercises], "give a slug, a file or PATH/LEVEL")
        raise UnknownName(f'No lesson or exercise "{name}"; {hint}')
    for parts in inside:
        # Naming any file of an exercise selects the whole exercise.
        yield str(PurePosixPath(*(parts[:2] if parts[:1] == ("exercises",) else parts)))
