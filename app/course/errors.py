"""The exception for a course that cannot be served, and suggestions for misspelt names."""

from collections.abc import Iterable
from difflib import get_close_matches

from app.course.model import CourseProblem


class CourseError(Exception):
    """The course has errors, and cannot be served."""

    def __init__(self, problems: Iterable[CourseProblem]) -> None:
        self.problems = tuple(sorted(problems))
        super().__init__("\n".join(map(str, self.problems)))


def suggest_name(unknown: str, known: Iterable[str], fallback: str) -> str:
    """Returns "did you mean ...?" with the closest known name, or `fallback` if none is close."""
    names = {name.casefold(): name for name in known}
    completions = [
        name for name in names if len(unknown) > 3 and name.startswith(unknown.casefold())
    ]
    nearest = get_close_matches(unknown.casefold(), list(names), n=1, cutoff=0.7) or completions
    return f'did you mean "{names[nearest[0]]}"?' if nearest else fallback
