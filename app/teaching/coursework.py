"""Assignments as a learner sees them: what is due, and their own marks and comments."""

from dataclasses import dataclass
from datetime import datetime

from app.accounts import User
from app.course.model import Course
from app.db import Database
from app.db.columns import now
from app.learning.submissions import list_submissions
from app.teaching.assignments.deadlines import Terms
from app.teaching.assignments.model import list_assignments
from app.teaching.assignments.submission_rules import (
    AssignedExercise,
    assignments_with_exercise,
    is_restricted,
    list_assigned_exercises,
    refusal_reason,
    solution_hold,
)
from app.teaching.classes import Class
from app.teaching.marks.comments import Comment, list_comments
from app.teaching.marks.gradebook import AssignmentResult, get_results
from app.teaching.rosters.roster import list_enrolments, list_learner_classes


@dataclass(frozen=True)
class Coursework:
    class_: Class
    results: tuple[AssignmentResult, ...]
    comments: list[Comment]


@dataclass(frozen=True)
class ExerciseStatus:
    """What an exercise's page has to tell one reader."""

    tasks: list[AssignedExercise]
    comments: list[Comment]
    is_set: bool
    """Whether any class can still earn marks by it."""
    refusal: str | None
    """Why they cannot submit it now."""
    hold: Terms | None
    """The terms whose closing releases the model solution."""
    shows_solution: bool
    """The only gate to a model solution: staff always, others after a pass, unless it is held."""


def get_coursework(learner: User | None, course: Course, db: Database) -> list[Coursework]:
    if learner is None or learner.is_guest:
        return []
    with db.read() as connection:
        places = {x.class_id: x for x in list_enrolments(learner, connection)}
        return [
            Coursework(
                x,
                get_results(places[x.id], list_assignments(x, connection), course, connection),
                list_comments(learner.id, connection, class_id=x.id),
            )
            for x in list_learner_classes(learner, connection)
            if x.id in places
        ]


def still_to_do(coursework: list[Coursework], moment: datetime) -> list[AssignmentResult]:
    """What is open and short of full marks, the soonest due first."""
    results = [
        result
        for work in coursework
        for result in work.results
        if result.terms.phase(moment) in ("open", "late")
        and result.total != result.assignment.points
    ]
    return sorted(results, key=lambda result: result.terms.due_at)


def get_exercise_status(
    learner: User | None, slug: str, course: Course, db: Database
) -> ExerciseStatus:
    moment = now()
    with db.read() as connection:
        set_in = assignments_with_exercise(slug, course, connection)
        places, comments = [], []
        if learner and not learner.is_guest:
            places = list_enrolments(learner, connection)
            comments = list_comments(learner.id, connection, exercise=slug)
        tasks = list(list_assigned_exercises(places, slug, set_in, course, connection))
    hold = solution_hold(set_in, moment)
    return ExerciseStatus(
        tasks,
        comments,
        any(not assignment.is_over(moment) for assignment in set_in),
        refusal_reason(learner, places, tasks, moment) if is_restricted(set_in, moment) else None,
        hold,
        bool(learner and learner.is_staff) or (not hold and has_passed(learner, slug, db)),
    )


def has_passed(learner: User | None, slug: str, db: Database) -> bool:
    return any(summary.verdict == "passed" for summary in list_submissions(learner, slug, db))
