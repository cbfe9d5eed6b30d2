"""The pages on a class's mistakes, for the whole course and for one exercise."""

from collections.abc import Sequence
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from sqlalchemy import Connection

from app.teaching.assignments.form import assignable_exercises
from app.teaching.reports import statistics
from app.teaching.reports.mistake_groups import group_mistakes
from app.teaching.reports.statistics import ExerciseStatistics
from app.web.bodies import MAX_INTEGER
from app.web.dependencies import CurrentCourse, CurrentExercise, CurrentSite, Db, Staff
from app.web.teach.dependencies import CLASS, CurrentClass
from app.web.teach.forms import page
from app.web.teach.mistakes.group_view import load_views, search_for_repairs

MAX_LISTED = 100
GROUPS_PER_PAGE = 10

router = APIRouter(prefix=f"{CLASS}/mistakes")


@router.get("")
def mistakes_page(
    request: Request, class_: CurrentClass, course: CurrentCourse, db: Db
) -> Response:
    slugs = [slug for _, slugs in assignable_exercises(course, None) for slug in slugs]
    with db.read() as connection:
        all_stats = [
            x
            for x in statistics.get_exercise_statistics(class_, slugs, course, connection)
            if x.learners and course.exercises[x.exercise].exercise.has_automatic_part
        ]
        stuck = stuck_context(all_stats, connection)
    return page(
        request,
        "reports/mistakes",
        None,
        class_=class_,
        course=course,
        all_stats=all_stats,
        **stuck,
    )


@router.get("/{slug}")
def exercise_mistakes_page(
    request: Request,
    staff: Staff,
    class_: CurrentClass,
    exercise: CurrentExercise,
    course: CurrentCourse,
    site: CurrentSite,
    start: Annotated[int, Query(ge=0, le=MAX_INTEGER)] = 0,
) -> Response:
    with site.db.read() as connection:
        (stats,) = statistics.get_exercise_statistics(class_, [exercise.slug], course, connection)
        failures = statistics.count_failures(stats, connection)
        groups, ungrouped = group_mistakes(course.key, stats, connection)
        start = start if start < len(groups) else 0
        shown = load_views(groups[start : start + GROUPS_PER_PAGE], class_, exercise, connection)
        stuck = stuck_context([stats], connection)
    search_for_repairs(shown, exercise, staff, site)
    return page(
        request,
        "reports/exercise-mistakes",
        None,
        class_=class_,
        exercise=exercise,
        stats=stats,
        mistakes=failures.mistakes,
        failed_checks=failures.checks,
        groups=shown,
        ungrouped=ungrouped,
        paging={"start": start, "size": GROUPS_PER_PAGE, "total": len(groups)},
        **stuck,
    )


def stuck_context(
    all_stats: Sequence[ExerciseStatistics], connection: Connection
) -> dict[str, object]:
    """Returns the template variables for the table of learners who are stuck."""
    stuck = statistics.most_attempts_first(
        [learner for stats in all_stats for learner in stats.stuck]
    )
    return {
        "stuck": stuck[:MAX_LISTED],
        "unlisted": len(stuck[MAX_LISTED:]),
        "reports": dict(statistics.read_reports([x.last for x in stuck[:MAX_LISTED]], connection)),
        "stuck_after": statistics.STUCK_AFTER,
        "stuck_within": statistics.STUCK_WITHIN,
    }
