"""What a route can ask for. Each is async, since a plain function costs a trip to a thread."""

from contextlib import suppress
from functools import partial
from typing import Annotated

from fastapi import Depends, HTTPException, Request, params
from fastapi.concurrency import run_in_threadpool
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from app.accounts import Learner, create_guest
from app.accounts.policy import Policy, policy_of
from app.accounts.tokens import Holder, holder_of, note_use
from app.course.model import Course, ExercisePage, Lesson
from app.db import Database
from app.db.database import UNAVAILABLE
from app.web.cookies import set_session
from app.web.rates import GUESTS, Rate
from app.web.site import Site

NO_GUESTS = "This site is closed to guests. Sign in, or send an account's API token."

bearer = HTTPBearer(
    auto_error=False, description="A token from the account page, or from POST /api/v1/guests."
)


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


async def caller(
    request: Request, credentials: Annotated[HTTPAuthorizationCredentials | None, Depends(bearer)]
) -> Holder | None:
    """Whose token came with the request, whether or not they are let in."""
    site, db = site_of(request), site_of(request).db
    # A bearer token is exempt from the CSRF check, so beside one a cookie must not count.
    secret = credentials.credentials if credentials else request.cookies.get(site.cookie_name)
    holder = await db.glance(partial(holder_of, secret, db)) if secret else None
    if (
        holder
        and holder.token.kind == "personal"
        and not request.scope["path"].startswith("/api/v1/")
    ):
        # It lies about in scripts, so it must not open the account page, or a gradebook.
        raise HTTPException(403, "An API token works only under /api/v1.")
    if holder and not holder.learner.is_guest and not holder.token.was_used_today:
        with suppress(*UNAVAILABLE):
            await run_in_threadpool(note_use, holder.token, db)
    request.state.viewer = holder and holder.learner
    return holder


Caller = Annotated[Holder | None, Depends(caller)]


async def current_policy(db: Db) -> Policy:
    return await db.glance(partial(policy_of, db))


async def known_learner(holder: Caller) -> Learner | None:
    return holder.learner if holder and holder.admitted else None


async def current_learner(holder: Caller) -> Learner:
    if holder is None:
        raise unknown(
            "The server does not know who you are. Reload the page, or send a valid token."
        )
    if not holder.admitted:
        raise unknown(NO_GUESTS)
    return holder.learner


KnownLearner = Annotated[Learner | None, Depends(known_learner)]


async def reader(learner: KnownLearner, db: Db) -> Learner | None:
    """Whoever may read the course: anyone at all, unless guests are off."""
    if learner is None and not (await current_policy(db)).guests:
        raise unknown(NO_GUESTS)
    return learner


async def visitor(
    request: Request, learner: Annotated[Learner | None, Depends(reader)]
) -> Learner | None:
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
    elif learner.is_guest and (token := request.cookies.get(site.cookie_name, "")):
        # Browsers cap a cookie's life, and it is a guest's only key: each visit renews it.
        set_session(request, site.cookie_name, token)
    return learner


async def signed_in(holder: Caller) -> Holder:
    if holder is None or holder.learner.is_guest:
        raise unknown("You are not signed in. Sign in, and try again.")
    return holder


Session = Annotated[Holder, Depends(signed_in)]


async def member(session: Session) -> Learner:
    return session.learner


async def staff(session: Session) -> Learner:
    if not session.learner.is_staff:
        raise HTTPException(403, "This is for instructors and assistants.")
    return session.learner


async def instructor(session: Session) -> Learner:
    if not session.learner.is_instructor:
        raise HTTPException(403, "This is for instructors.")
    return session.learner


def unknown(detail: str) -> HTTPException:
    """Someone who asked for a page is sent to sign in, and then back."""
    return HTTPException(401, detail, {"WWW-Authenticate": "Bearer"})


CurrentPolicy = Annotated[Policy, Depends(current_policy)]
CurrentLearner = Annotated[Learner, Depends(current_learner)]
Visitor = Annotated[Learner | None, Depends(visitor)]
Member = Annotated[Learner, Depends(member)]
Staff = Annotated[Learner, Depends(staff)]
Instructor = Annotated[Learner, Depends(instructor)]


def limited(rate: Rate) -> params.Depends:
    """For a route's `dependencies`: counts the request against the learner's rate."""

    async def spend(request: Request, learner: CurrentLearner) -> None:
        site_of(request).rates.spend(rate, learner.id)

    return params.Depends(spend)
