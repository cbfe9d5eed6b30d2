"""What is wrong with a course, said so that its author can mend it."""

from collections.abc import Iterable
from difflib import get_close_matches

from app.course.model import CourseProblem


class CourseError(Exception):
    def __init__(self, faults: Iterable[CourseProblem]) -> None:
        self.faults = tuple(sorted(faults))
        super().__init__("\n".join(map(str, self.faults)))


def suggest_name(wrong: str, known: Iterable[str], otherwise: str) -> str:
    """The cure for a name that is not known: the nearest that is, if any is near."""
    names = {name.casefold(): name for name in known}
    begun = [name for name in names if len(wrong) > 3 and name.startswith(wrong.casefold())]
    nearest = get_close_matches(wrong.casefold(), list(names), n=1, cutoff=0.7) or begun
    return f'did you mean "{names[nearest[0]]}"?' if nearest else otherwise
