"""Parses and follows the `[[renamed]]` tables of `course.toml`.

They let learners keep their progress when an exercise, lesson or topic gets a new name.
"""

import re
from collections.abc import Iterator, Sequence
from functools import reduce

from app.course.errors import suggest_name
from app.course.keys import normalise_lesson_key
from app.course.model import Course, Rename

LESSON = re.compile(r"[^/#]+/\d+(#.+)?")


class BadRename(Exception):
    """A line of a `[[renamed]]` table is invalid. The message is for the course's author."""


def parse_rename(old: str, new: object) -> Rename:
    if isinstance(new, str):
        if "/" not in old + new:
            return Rename("exercise", old, new)
        before, after = LESSON.fullmatch(old), LESSON.fullmatch(new)
        if before and after and bool(before[1]) == bool(after[1]):
            return Rename(
                "topic" if before[1] else "lesson",
                normalise_lesson_key(old),
                normalise_lesson_key(new),
            )
    hint = 'give two slugs, two lessons such as "ml/3" or two topics such as "ml/3#scaling"'
    raise BadRename(f'cannot rename "{old}" to "{new}"; {hint}')


def broken_renames(course: Course) -> Iterator[tuple[Rename, str]]:
    """Yields each rename whose final name is not in the course, with an error message."""
    names = {*course.exercises, *(lesson.key for lesson in course.lessons)}
    names |= {f"{lesson.key}#{topic.key}" for lesson in course.lessons for topic in lesson.topics}
    for done, step in enumerate(course.renames, 1):
        for rename in step:
            name = reduce(_apply_step, course.renames[done:], rename.new)
            if name not in names:
                hint = suggest_name(name, names, 'make the change first, and write "old" = "new"')
                yield rename, f'renamed to "{name}", which is not in the course; {hint}'


def current_name(course: Course, name: str) -> str | None:
    """Returns the current name of the exercise or lesson that was last renamed from `name`.

    Returns None if nothing was renamed from `name`.
    """
    name = normalise_lesson_key(name)
    steps = [index for index, step in enumerate(course.renames) if any(x.old == name for x in step)]
    return reduce(_apply_step, course.renames[steps[-1] :], name) if steps else None


def _apply_step(name: str, step: Sequence[Rename]) -> str:
    """Returns what the name becomes after one step. A topic moves with its lesson."""
    moves = {rename.old: rename.new for rename in step}
    lesson, separator, topic = name.partition("#")
    return moves.get(name, moves.get(lesson, lesson) + separator + topic)
