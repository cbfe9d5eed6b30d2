"""What a class gets wrong: across the course, and in one exercise."""

from collections.abc import Sequence

from fastapi import APIRouter, Request, Response
from sqlalchemy import Connection

from app.teaching import insight
from app.teaching.assignments import assignments_of
from app.teaching.classes import Class
from app.teaching.insight import Tally
from app.teaching.planning import on_offer
from app.web.dependencies import CurrentCourse, CurrentExercise, Db
from app.web.teach.dependencies import CLASS, CurrentClass
from app.web.teach.forms import page

MOST_LISTED = 100

router = APIRouter(prefix=f"{CLASS}/mistakes")


@router.get("")
def overview(request: Request, class_: CurrentClass, course: CurrentCourse, db: Db) -> Response:
    slugs = [slug for _, slugs in on_offer(course, None) for slug in slugs]
    with db.read() as connection:
        tallies = [x for x in insight.tallies_of(class_, slugs, connection) if x.efforts]
        stuck = who_is_stuck(class_, tallies, connection)
    return page(request, "mistakes", None, class_=class_, course=course, tallies=tallies, **stuck)


@router.get("/{slug}")
def one_exercise(
    request: Request, class_: CurrentClass, exercise: CurrentExercise, db: Db
) -> Response:
    with db.read() as connection:
        (tally,) = insight.tallies_of(class_, [exercise.slug], connection)
        context = who_is_stuck(class_, [tally], connection)
        context |= {"tally": tally, "mistakes": insight.mistakes_in(tally, connection)}
    return page(request, "exercise-mistakes", None, class_=class_, exercise=exercise, **context)


def who_is_stuck(
    class_: Class, tallies: Sequence[Tally], connection: Connection
) -> dict[str, object]:
    stuck = insight.most_tried_first([effort for tally in tallies for effort in tally.stuck])
    assignments = assignments_of(class_, connection)
    return {
        "stuck": stuck[:MOST_LISTED],
        "unlisted": len(stuck[MOST_LISTED:]),
        "reports": insight.reports_of([effort.last for effort in stuck[:MOST_LISTED]], connection),
        "slot_ids": {slot.exercise: slot.id for each in assignments for slot in each.slots},
        "stuck_after": insight.STUCK_AFTER,
        "lately": insight.LATELY,
    }
