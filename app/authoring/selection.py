"""The part of a course that a check was asked to look at."""

from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

from app.course import Course
from app.course.errors import suggest_name
from app.course.keys import normalise_lesson_key


class UnknownName(Exception):
    pass


class Selection:
    """Lessons, paths, exercises or files, by name. With no names, the whole course."""

    def __init__(self, course: Course, names: Sequence[str]) -> None:
        self.places = {place for name in names for place in _places(course, name)}

    def __contains__(self, file: str) -> bool:
        path = PurePosixPath(file)
        return not self.places or any(str(x) in self.places for x in (path, *path.parents))


def _places(course: Course, name: str) -> Iterator[str]:
    """Where a name points. Folders count too, since what is faulty may not have loaded."""
    files = {lesson.key: lesson.file for lesson in course.lessons}
    root, file = course.root, files.get(normalise_lesson_key(name), name)
    candidates = (root / "exercises" / name, root / "lessons" / name, root / file)
    found = [path.resolve() for path in (*candidates, Path(name)) if path.exists()]
    inside = [path.relative_to(root).parts for path in found if path.is_relative_to(root)]
    if not inside and Path(name, "lessons").is_dir():
        raise UnknownName(f"{name} is a course; give it as --course {name}")
    if not inside:
        cure = suggest_name(name, [*files, *course.exercises], "give a slug, a file or PATH/LEVEL")
        raise UnknownName(f'No lesson or exercise "{name}"; {cure}')
    for parts in inside:
        # Any file of an exercise stands for the whole exercise.
        yield str(PurePosixPath(*(parts[:2] if parts[:1] == ("exercises",) else parts)))
