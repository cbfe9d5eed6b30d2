"""The `[[renamed]]` tables of `course.toml`, which say where learners' progress is to follow."""

import re
from collections.abc import Iterator, Sequence
from functools import reduce

from app.course.errors import suggest_name
from app.course.keys import normalise_lesson_key
from app.course.model import Course, Rename

LESSON = re.compile(r"[^/#]+/\d+(#.+)?")


class BadRename(Exception):
    pass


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
    cure = 'give two slugs, two lessons such as "ml/3" or two topics such as "ml/3#scaling"'
    raise BadRename(f'cannot rename "{old}" to "{new}"; {cure}')


def broken_renames(course: Course) -> Iterator[tuple[Rename, str]]:
    """Each rename that would send progress to a name that the course lacks, with a message."""
    names = {*course.exercises, *(lesson.key for lesson in course.lessons)}
    names |= {f"{lesson.key}#{topic.key}" for lesson in course.lessons for topic in lesson.topics}
    for done, step in enumerate(course.renames, 1):
        for rename in step:
            name = reduce(_after, course.renames[done:], rename.new)
            if name not in names:
                cure = suggest_name(name, names, 'make the change first, and write "old" = "new"')
                yield rename, f'renamed to "{name}", which is not in the course; {cure}'


def current_name(course: Course, name: str) -> str | None:
    """The present name of the exercise or lesson that last gave up this one."""
    name = normalise_lesson_key(name)
    uses = [at for at, step in enumerate(course.renames) if any(x.old == name for x in step)]
    return reduce(_after, course.renames[uses[-1] :], name) if uses else None


def _after(name: str, step: Sequence[Rename]) -> str:
    moves = {rename.old: rename.new for rename in step}
    lesson, mark, topic = name.partition("#")
    return moves.get(name, moves.get(lesson, lesson) + mark + topic)
