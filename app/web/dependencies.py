"""What a route can ask for. Each is async, since a plain function costs a trip to a thread."""

from functools import partial
from typing import Annotated

from fastapi import Depends, HTTPException, Request, params
from fastapi.concurrency import run_in_threadpool
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from app.accounts import Learner, create_guest, learner_with
from app.course.model import Course, ExercisePage, Lesson
from app.db import Database
from app.db.database import UNAVAILABLE
from app.web.cookies import set_session
from app.web.rates import GUESTS, Rate
from app.web.site import Site

bearer = HTTPBearer(auto_error=False, description="A token from POST /api/v1/guests.")


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


def address_of(request: Request) -> str:
    return request.client.host if request.client else ""


async def current_site(request: Request) -> Site:
    return site_of(request)


async def database(request: Request) -> Database:
    return site_of(request).db


async def current_course(request: Request) -> Course:
    return site_of(request).courses.current


CurrentSite = Annotated[Site, Depends(current_site)]
Db = Annotated[Database, Depends(database)]
CurrentCourse = Annotated[Course, Depends(current_course)]


async def current_lesson(path: str, level: int, course: CurrentCourse) -> Lesson:
    if lesson := course.lesson(path, level):
        return lesson
    raise HTTPException(404, f'This course has no level {level} in a path "{path}".')


async def current_exercise(slug: str, course: CurrentCourse) -> ExercisePage:
    if page := course.exercises.get(slug):
        return page
    raise HTTPException(404, f'This course has no exercise "{slug}".')


CurrentLesson = Annotated[Lesson, Depends(current_lesson)]
CurrentExercise = Annotated[ExercisePage, Depends(current_exercise)]


async def known_learner(
    request: Request, credentials: Annotated[HTTPAuthorizationCredentials | None, Depends(bearer)]
) -> Learner | None:
    site = site_of(request)
    # A bearer token is exempt from the CSRF check, so beside one a cookie must not count.
    if credentials:
        token: str | None = credentials.credentials
    else:
        token = request.cookies.get(site.cookie_name)
    return await site.db.glance(partial(learner_with, token, site.db)) if token else None


KnownLearner = Annotated[Learner | None, Depends(known_learner)]


async def current_learner(learner: KnownLearner) -> Learner:
    if learner is None:
        raise HTTPException(
            401,
            "The server does not know who you are. Reload the page, or send a valid token.",
            {"WWW-Authenticate": "Bearer"},
        )
    return learner


async def visitor(request: Request, learner: KnownLearner) -> Learner | None:
    """The reader of a page, who becomes a guest on their first visit, if the server can."""
    site = site_of(request)
    if learner is None:
        try:
            site.rates.spend(GUESTS, address_of(request))
            # Not `in_turn`: a page must not wait behind a burst of submissions.
            learner, token = await run_in_threadpool(create_guest, "cookie", site.db)
        except (HTTPException, *UNAVAILABLE):
            return None
        set_session(request, site.cookie_name, token)
    elif token := request.cookies.get(site.cookie_name, ""):
        # Browsers cap a cookie's life, and it is a guest's only key: each visit renews it.
        set_session(request, site.cookie_name, token)
    return learner


CurrentLearner = Annotated[Learner, Depends(current_learner)]
Visitor = Annotated[Learner | None, Depends(visitor)]


def limited(rate: Rate) -> params.Depends:
    """For a route's `dependencies`: counts the request against the learner's rate."""

    async def spend(request: Request, learner: CurrentLearner) -> None:
        site_of(request).rates.spend(rate, learner.id)

    return params.Depends(spend)
