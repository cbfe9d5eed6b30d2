"""What a class gets wrong: across the course, and in one exercise."""

from collections.abc import Sequence

from fastapi import APIRouter, Request, Response
from sqlalchemy import Connection

from app.teaching.assignments.form import assignable_exercises
from app.teaching.assignments.model import list_assignments
from app.teaching.classes import Class
from app.teaching.reports import statistics
from app.teaching.reports.statistics import ExerciseStatistics
from app.web.dependencies import CurrentCourse, CurrentExercise, Db
from app.web.teach.dependencies import CLASS, CurrentClass
from app.web.teach.forms import page

MOST_LISTED = 100

router = APIRouter(prefix=f"{CLASS}/mistakes")


@router.get("")
def overview(request: Request, class_: CurrentClass, course: CurrentCourse, db: Db) -> Response:
    slugs = [slug for _, slugs in assignable_exercises(course, None) for slug in slugs]
    with db.read() as connection:
        tallies = [
            x for x in statistics.get_exercise_statistics(class_, slugs, connection) if x.efforts
        ]
        stuck = who_is_stuck(class_, tallies, connection)
    return page(
        request, "reports/mistakes", None, class_=class_, course=course, tallies=tallies, **stuck
    )


@router.get("/{slug}")
def one_exercise(
    request: Request, class_: CurrentClass, exercise: CurrentExercise, db: Db
) -> Response:
    with db.read() as connection:
        (tally,) = statistics.get_exercise_statistics(class_, [exercise.slug], connection)
        context = who_is_stuck(class_, [tally], connection)
        context |= {"tally": tally, "mistakes": statistics.common_mistakes(tally, connection)}
    return page(
        request, "reports/exercise-mistakes", None, class_=class_, exercise=exercise, **context
    )


def who_is_stuck(
    class_: Class, tallies: Sequence[ExerciseStatistics], connection: Connection
) -> dict[str, object]:
    stuck = statistics.most_tried_first([effort for tally in tallies for effort in tally.stuck])
    assignments = list_assignments(class_, connection)
    return {
        "stuck": stuck[:MOST_LISTED],
        "unlisted": len(stuck[MOST_LISTED:]),
        "reports": statistics.load_reports(
            [effort.last for effort in stuck[:MOST_LISTED]], connection
        ),
        "slot_ids": {slot.exercise: slot.id for each in assignments for slot in each.slots},
        "stuck_after": statistics.STUCK_AFTER,
        "lately": statistics.LATELY,
    }
