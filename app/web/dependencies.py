"""What a route can ask for. Each is async, since a plain function costs a trip to a thread."""

from contextlib import suppress
from functools import partial
from typing import Annotated

from fastapi import Depends, HTTPException, Request, params
from fastapi.concurrency import run_in_threadpool
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from app.accounts import User, create_guest
from app.accounts.policy import Policy, get_policy
from app.accounts.tokens import Identity, find_identity, record_use
from app.course.model import Course, ExercisePage, Lesson
from app.db import Database
from app.db.database import UNAVAILABLE
from app.web.cookies import set_session
from app.web.rate_limits import GUESTS, Rate
from app.web.site import Site

NO_GUESTS = "This site is closed to guests. Sign in, or send an account's API token."

bearer = HTTPBearer(
    auto_error=False, description="A token from the account page, or from POST /api/v1/guests."
)


def get_site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


def client_address(request: Request) -> str:
    return request.client.host if request.client else ""


async def current_site(request: Request) -> Site:
    return get_site(request)


async def database(request: Request) -> Database:
    return get_site(request).db


async def current_course(request: Request) -> Course:
    return get_site(request).courses.current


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


async def current_identity(
    request: Request, credentials: Annotated[HTTPAuthorizationCredentials | None, Depends(bearer)]
) -> Identity | None:
    """Whose token came with the request, whether or not they are let in."""
    site, db = get_site(request), get_site(request).db
    # A bearer token is exempt from the CSRF check, so beside one a cookie must not count.
    secret = credentials.credentials if credentials else request.cookies.get(site.cookie_name)
    holder = await db.glance(partial(find_identity, secret, db)) if secret else None
    if (
        holder
        and holder.token.kind == "personal"
        and not request.scope["path"].startswith("/api/v1/")
    ):
        # It lies about in scripts, so it must not open the account page, or a gradebook.
        raise HTTPException(403, "An API token works only under /api/v1.")
    if holder and not holder.learner.is_guest and not holder.token.was_used_today:
        with suppress(*UNAVAILABLE):
            await run_in_threadpool(record_use, holder.token, db)
    request.state.viewer = holder and holder.learner
    return holder


CurrentIdentity = Annotated[Identity | None, Depends(current_identity)]


async def current_policy(db: Db) -> Policy:
    return await db.glance(partial(get_policy, db))


async def optional_user(holder: CurrentIdentity) -> User | None:
    return holder.learner if holder and holder.admitted else None


async def current_user(holder: CurrentIdentity) -> User:
    if holder is None:
        raise not_signed_in(
            "The server does not know who you are. Reload the page, or send a valid token."
        )
    if not holder.admitted:
        raise not_signed_in(NO_GUESTS)
    return holder.learner


OptionalUser = Annotated[User | None, Depends(optional_user)]


async def reader(learner: OptionalUser, db: Db) -> User | None:
    """Whoever may read the course: anyone at all, unless guests are off."""
    if learner is None and not (await current_policy(db)).guests:
        raise not_signed_in(NO_GUESTS)
    return learner


async def visitor(
    request: Request, learner: Annotated[User | None, Depends(reader)]
) -> User | None:
    """The reader of a page, who becomes a guest on their first visit, if the server can."""
    site = get_site(request)
    if learner is None:
        try:
            site.rates.spend(GUESTS, client_address(request))
            # Not `in_turn`: a page must not wait behind a burst of submissions.
            learner, token = await run_in_threadpool(create_guest, "cookie", site.db)
        except (HTTPException, *UNAVAILABLE):
            return None
        set_session(request, site.cookie_name, token)
    elif learner.is_guest and (token := request.cookies.get(site.cookie_name, "")):
        # Browsers cap a cookie's life, and it is a guest's only key: each visit renews it.
        set_session(request, site.cookie_name, token)
    return learner


async def signed_in(holder: CurrentIdentity) -> Identity:
    if holder is None or holder.learner.is_guest:
        raise not_signed_in("You are not signed in. Sign in, and try again.")
    return holder


Session = Annotated[Identity, Depends(signed_in)]


async def account_user(session: Session) -> User:
    return session.learner


async def staff_user(session: Session) -> User:
    if not session.learner.is_staff:
        raise HTTPException(403, "This is for instructors and assistants.")
    return session.learner


async def instructor_user(session: Session) -> User:
    if not session.learner.is_instructor:
        raise HTTPException(403, "This is for instructors.")
    return session.learner


def not_signed_in(detail: str) -> HTTPException:
    """Someone who asked for a page is sent to sign in, and then back."""
    return HTTPException(401, detail, {"WWW-Authenticate": "Bearer"})


CurrentPolicy = Annotated[Policy, Depends(current_policy)]
CurrentUser = Annotated[User, Depends(current_user)]
Visitor = Annotated[User | None, Depends(visitor)]
AccountUser = Annotated[User, Depends(account_user)]
Staff = Annotated[User, Depends(staff_user)]
Instructor = Annotated[User, Depends(instructor_user)]


def rate_limited(rate: Rate) -> params.Depends:
    """For a route's `dependencies`: counts the request against the learner's rate."""

    async def spend(request: Request, learner: CurrentUser) -> None:
        get_site(request).rates.spend(rate, learner.id)

    return params.Depends(spend)
