"""The page on which someone looks after their own account."""

import io

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from sqlalchemy import Connection

from app.accounts import User, passwords, tokens
from app.accounts.tokens import Identity
from app.accounts.users import set_name, set_password
from app.errors import UserError
from app.teaching import user_admin
from app.teaching.account_export import write_export
from app.teaching.rosters.sign_up import list_memberships
from app.web.account.forms import TextField, local_redirect, page, require_same_password
from app.web.account.start_session import CurrentSessionStarter
from app.web.account.throttle import confirm_password
from app.web.bodies import RowId
from app.web.cookies import set_session
from app.web.dependencies import AccountUser, CurrentSite, Db, Session, get_site, rate_limited
from app.web.rate_limits import DOWNLOADS, PASSWORD_CHANGES, SAVES
from app.web.ui.downloads import attachment

router = APIRouter(prefix="/account")

DONE = {
    "name": "Your name has been changed.",
    "password": "Your password has been changed. Your other sessions and API tokens have ended.",
    "revoked": "It has been revoked.",
    "sessions": "You have been signed out everywhere else.",
}


@router.get("")
def account_page(request: Request, session: Session, done: str = "") -> Response:
    return overview(request, session, done=DONE.get(done))


@router.post("/name", dependencies=[rate_limited(SAVES)])
def change_name(request: Request, session: Session, db: Db, name: TextField = "") -> Response:
    try:
        with db.write() as connection:
            set_name(session.learner, name, connection)
    except UserError as error:
        return overview(request, session, error, typed={"name": name})
    return local_redirect("/account?done=name")


@router.post("/password", dependencies=[rate_limited(PASSWORD_CHANGES)])
async def change_password(
    request: Request,
    session: Session,
    door: CurrentSessionStarter,
    current: TextField = "",
    password: TextField = "",
    again: TextField = "",
) -> Response:
    def change(connection: Connection) -> User:
        set_password(proof.insist(connection), password_hash, connection)
        return proof.learner

    try:
        require_same_password(password, again)
        proof = await confirm_password(request, session.learner, current, "current")
        password_hash = await passwords.hash_new_password(password, session.learner.login)
        return await door.enter(change, "/account?done=password")
    except (UserError, HTTPException) as error:
        return await run_in_threadpool(overview, request, session, error)


@router.post("/tokens", dependencies=[rate_limited(SAVES)])
def add_token(request: Request, session: Session, db: Db, label: TextField = "") -> Response:
    try:
        with db.write() as connection:
            secret = tokens.issue_personal_token(session.learner, label, connection)
    except UserError as error:
        return overview(request, session, error, typed={"label": label})
    return overview(request, session, secret=secret)


@router.post("/tokens/{number}/revoke")
def revoke_token(learner: AccountUser, number: RowId, db: Db) -> Response:
    with db.write() as connection:
        tokens.revoke_token(learner, number, connection)
    return local_redirect("/account?done=revoked")


@router.post("/sessions/revoke")
def revoke_other_sessions(session: Session, db: Db) -> Response:
    with db.write() as connection:
        tokens.revoke_sessions(session.learner, connection, but=session.token)
    return local_redirect("/account?done=sessions")


@router.get("/export.zip", dependencies=[rate_limited(DOWNLOADS)])
def export_own(request: Request, learner: AccountUser) -> Response:
    return account_export_response(learner, request)


@router.post("/delete")
async def delete_own(
    request: Request, session: Session, site: CurrentSite, consent: TextField = ""
) -> Response:
    def delete() -> None:
        with site.db.write() as connection:
            user_admin.delete_own_account(proof.insist(connection), connection)

    try:
        proof = await confirm_password(request, session.learner, consent, "consent")
        await site.db.in_turn(delete)
    except (UserError, HTTPException) as error:
        return await run_in_threadpool(overview, request, session, error)
    set_session(request, site.cookie_name, None)
    request.state.viewer = None
    return page(request, "deleted")


def account_export_response(learner: User, request: Request) -> Response:
    site, archive = get_site(request), io.BytesIO()
    write_export(learner, site.courses.current, site.db, str(request.base_url), archive)
    response = attachment(f"etude-account-{learner.id}.zip", archive.getvalue(), "application/zip")
    response.headers["Cache-Control"] = "no-store"
    return response


def overview(
    request: Request,
    session: Identity,
    error: UserError | HTTPException | None = None,
    **context: object,
) -> Response:
    learner = session.learner
    with get_site(request).db.read() as connection:
        held, classes = (
            tokens.list_tokens(learner, connection),
            list_memberships(learner, connection),
        )
    return page(request, "own", error, session=session, tokens=held, classes=classes, **context)
