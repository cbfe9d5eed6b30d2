"""Tells staff when what the site does differs from the files of a course."""

from dataclasses import dataclass

from sqlalchemy import Connection

from app.accounts import User
from app.accounts.permissions import can
from app.course.model import Course
from app.grading.distributed.cluster import live_workers
from app.web.site import Site


@dataclass(frozen=True)
class CourseNotice:
    course: Course
    errors: list[str]
    """Why its latest files are not being served."""
    lacks_workers: bool
    """True if remote workers are running, but none has the exercises that are being served."""


def list_course_notices(site: Site, viewer: User, connection: Connection) -> list[CourseNotice]:
    """Returns the notices about the viewer's courses only, as an error can quote a private file."""
    errors = {updater.version.course.key: updater.errors for updater in site.updaters}
    workers = live_workers(connection) if site.settings.broker_url else []
    notices = (
        CourseNotice(
            course,
            errors.get(course.key, []),
            bool(workers) and not any(course.key in worker.courses for worker in workers),
        )
        for course in site.courses.all
        if can(viewer, "teach_course", course)
    )
    return [notice for notice in notices if notice.errors or notice.lacks_workers]
