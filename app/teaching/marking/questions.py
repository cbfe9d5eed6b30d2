"""Finds the questions of an assignment that are marked by hand."""

from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import urlencode

from sqlalchemy import Connection, select, union

from app.course.model import Course, ExercisePage
from app.db.tables import enrolments, picks, replaced_picks
from app.errors import UserError
from app.teaching.assignments.model import Assignment, Slot
from app.teaching.marks.scheme import SchemeQuestion, make_scheme


@dataclass(frozen=True)
class AssignedQuestion:
    """One hand-marked question of one exercise in one assignment."""

    assignment: Assignment
    page: ExercisePage
    question: SchemeQuestion
    is_code_style: bool

    @property
    def class_id(self) -> int:
        return self.assignment.class_id

    @property
    def name(self) -> str:
        return self.question.name

    @property
    def prompt(self) -> str:
        """Sanitised HTML. Empty if the question is about the whole submission."""
        return next((x.prompt for x in self.page.manual if x.name == self.name), "")

    @property
    def rubric_key(self) -> dict[str, int | str]:
        """The values that select this question's rows of `rubric_items`."""
        exercise = "" if self.is_code_style else self.page.slug
        return {"class_id": self.class_id, "exercise": exercise, "question": self.name}

    @property
    def url(self) -> str:
        return marking_url(self.assignment, self.page.slug, self.name)

    def __str__(self) -> str:
        return f"{self.question.title} of {self.page.title}"


def marking_url(assignment: Assignment, slug: str, question: str) -> str:
    return f"{assignment.url}/marking/{slug}?{urlencode({'question': question})}"


def is_marked_by_hand(assignment: Assignment, course: Course, connection: Connection) -> bool:
    if assignment.style_points:
        return True
    points = assignment.course_copy.points
    exercises = slots_by_exercise(assignment, course, connection) if points else ()
    return any(slug in points for slug, _ in exercises)


def list_questions(
    assignment: Assignment, course: Course, connection: Connection
) -> list[AssignedQuestion]:
    """Returns the questions of those exercises that are still in the course, in order."""
    slots = dict(slots_by_exercise(assignment, course, connection))
    return [
        AssignedQuestion(assignment, page, question, scheme.is_code_style)
        for slug, slot in slots.items()
        if (page := course.exercises.get(slug)) and (scheme := make_scheme(assignment, slot, slug))
        for question in scheme.questions
    ]


def get_question(
    assignment: Assignment, slug: str, name: str, course: Course, connection: Connection
) -> AssignedQuestion:
    """Returns one question. Raises UserError if the assignment has no such question."""
    for found in list_questions(assignment, course, connection):
        if (found.page.slug, found.name) == (slug, name):
            return found
    raise UserError(f"{assignment.title} has no such question to mark. It may have been changed.")


def slots_by_exercise(
    assignment: Assignment, course: Course, connection: Connection
) -> Iterator[tuple[str, Slot]]:
    """Yields each exercise that a slot names, that can be picked, or that was picked earlier."""
    yield from ((slot.exercise, slot) for slot in assignment.slots if slot.exercise)
    yield from ((slug, slot) for slot in assignment.slots for slug in slot.choices)
    if pick_slots := [slot for slot in assignment.slots if slot.lesson]:
        learners = select(enrolments.c.learner_id).filter_by(class_id=assignment.class_id)
        drawn = union(
            *(
                select(table.c.exercise)
                .where(table.c.lesson.in_([slot.lesson for slot in pick_slots]))
                .where(table.c.course == course.key, table.c.learner_id.in_(learners))
                for table in (picks, replaced_picks)
            )
        )
        copy = assignment.course_copy
        possible = [
            x
            for slot in pick_slots
            for x in copy.level(slot.lesson, course).get(slot.topic or "", ())
        ]
        # All of a level's slots have the same points, so any of them gives the same questions.
        yield from ((x, pick_slots[0]) for x in [*possible, *sorted(connection.scalars(drawn))])
