"""Divides a slot's points between the automatic part and the questions marked by hand."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

from app.teaching.assignments.model import Assignment, Slot

HUNDREDTH = Decimal("0.01")
CODE_STYLE = "Code style"


class SchemeQuestion(NamedTuple):
    name: str
    title: str
    out_of: Decimal
    """In the exercise's own points, which markers and rubrics use. 0 is for feedback only."""


@dataclass(frozen=True)
class MarkingScheme:
    """What the parts of one exercise are worth in one slot."""

    automatic_points: Decimal
    manual_points: Decimal
    """This and `automatic_points` add up to the slot's points."""
    questions: tuple[SchemeQuestion, ...]
    is_code_style: bool = False
    """True if the assignment added the question, and not the exercise's author."""


def round_points(exact: Decimal) -> Decimal:
    """Rounds half up to hundredths."""
    # A score such as 1/3 is stored slightly too low. Round to 9 places first, so that an exact
    # half is still rounded up.
    return round(exact, 9).quantize(HUNDREDTH, ROUND_HALF_UP)


def make_scheme(assignment: Assignment, slot: Slot, slug: str) -> MarkingScheme | None:
    """Returns an exercise's scheme in a slot, or None if nothing is marked by hand."""
    if (own := assignment.course_copy.points.get(slug)) is None:
        if not (style := assignment.style_points):
            return None
        question = SchemeQuestion(CODE_STYLE, CODE_STYLE, style)
        return MarkingScheme(slot.points - style, style, (question,), is_code_style=True)
    questions = tuple(
        SchemeQuestion(x.name, x.title, round_points(Decimal(str(x.points)))) for x in own.questions
    )
    automatic, manual = Decimal(str(own.automatic)), sum(x.out_of for x in questions)
    share = round_points(slot.points * automatic / (automatic + manual)) if manual else slot.points
    return MarkingScheme(share, slot.points - share, questions)
