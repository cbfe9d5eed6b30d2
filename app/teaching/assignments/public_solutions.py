"""Finds the exercises whose solutions anyone can read, because they are bundled with Etude."""

from functools import cache

from app.bundled import bundled
from app.course.model import Course


def public_exercises(course: Course) -> set[str]:
    """Returns the slugs of exercises whose solution or checks match a bundled exercise's.

    The source is compared, not the slug, so a renamed copy is found too.
    """
    return {
        slug
        for slug, page in course.exercises.items()
        if not bundled_sources().isdisjoint(
            map(without_whitespace, (page.exercise.solution, page.exercise.check))
        )
    }


@cache
def bundled_sources() -> frozenset[str]:
    """Returns the text of every bundled solution and check file, without whitespace."""
    files = (x for name in ("solution", "check") for x in bundled("exercises").glob(f"*/{name}.py"))
    return frozenset(without_whitespace(file.read_text(encoding="utf-8")) for file in files)


def without_whitespace(source: str) -> str:
    return "".join(source.split())
