"""Assignments as a learner sees them: what is due, and their own marks and comments."""

from dataclasses import dataclass
from datetime import datetime

from app.accounts import Learner
from app.course.model import Course
from app.db import Database
from app.db.columns import now
from app.learning.submissions import submissions_of
from app.teaching.assignments import assignments_of
from app.teaching.classes import Class
from app.teaching.comments import Comment, comments_to
from app.teaching.deadlines import Terms
from app.teaching.gradebook import Result, results_of
from app.teaching.restrictions import Task, hold_on, is_restricted, refusal, setting, tasks_of
from app.teaching.rosters import classes_of, enrolments_of


@dataclass(frozen=True)
class Coursework:
    class_: Class
    results: tuple[Result, ...]
    comments: list[Comment]


@dataclass(frozen=True)
class Briefing:
    """What an exercise's page has to tell one reader."""

    tasks: list[Task]
    comments: list[Comment]
    is_set: bool
    """Whether any class can still earn marks by it."""
    refusal: str | None
    """Why they cannot submit it now."""
    hold: Terms | None
    """The terms whose closing releases the model solution."""
    shows_solution: bool
    """The only gate to a model solution: staff always, others after a pass, unless it is held."""


def coursework_of(learner: Learner | None, course: Course, db: Database) -> list[Coursework]:
    if learner is None or learner.is_guest:
        return []
    with db.read() as connection:
        places = {x.class_id: x for x in enrolments_of(learner, connection)}
        return [
            Coursework(
                x,
                results_of(places[x.id], assignments_of(x, connection), course, connection),
                comments_to(learner.id, connection, class_id=x.id),
            )
            for x in classes_of(learner, connection)
            if x.id in places
        ]


def still_to_do(coursework: list[Coursework], moment: datetime) -> list[Result]:
    """What is open and short of full marks, the soonest due first."""
    results = [
        result
        for work in coursework
        for result in work.results
        if result.terms.phase(moment) in ("open", "late")
        and result.total != result.assignment.points
    ]
    return sorted(results, key=lambda result: result.terms.due_at)


def briefing_for(learner: Learner | None, slug: str, course: Course, db: Database) -> Briefing:
    moment = now()
    with db.read() as connection:
        set_in = setting(slug, course, connection)
        places, comments = [], []
        if learner and not learner.is_guest:
            places = enrolments_of(learner, connection)
            comments = comments_to(learner.id, connection, exercise=slug)
        tasks = list(tasks_of(places, slug, set_in, course, connection))
    hold = hold_on(set_in, moment)
    return Briefing(
        tasks,
        comments,
        any(not assignment.is_over(moment) for assignment in set_in),
        refusal(learner, places, tasks, moment) if is_restricted(set_in, moment) else None,
        hold,
        bool(learner and learner.is_staff) or (not hold and has_passed(learner, slug, db)),
    )


def has_passed(learner: Learner | None, slug: str, db: Database) -> bool:
    return any(summary.verdict == "passed" for summary in submissions_of(learner, slug, db))
