"""The page on which someone looks after their own account."""

import io

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from sqlalchemy import Connection

from app.accounts import AccountError, Learner, passwords, tokens
from app.accounts.tokens import Holder
from app.accounts.users import set_name, set_password
from app.teaching import administration
from app.teaching.admission import places_of
from app.teaching.portability import write_export
from app.web.account.entering import Entrance
from app.web.account.forms import Typed, check_repeat, go_to, page
from app.web.account.throttle import confirm
from app.web.bodies import RowId
from app.web.cookies import set_session
from app.web.dependencies import CurrentSite, Db, Member, Session, limited, site_of
from app.web.rates import DOWNLOADS, PASSWORD_CHANGES, SAVES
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


@router.post("/name", dependencies=[limited(SAVES)])
def change_name(request: Request, session: Session, db: Db, name: Typed = "") -> Response:
    try:
        with db.write() as connection:
            set_name(session.learner, name, connection)
    except AccountError as error:
        return overview(request, session, error, typed={"name": name})
    return go_to("/account?done=name")


@router.post("/password", dependencies=[limited(PASSWORD_CHANGES)])
async def change_password(
    request: Request,
    session: Session,
    door: Entrance,
    current: Typed = "",
    password: Typed = "",
    again: Typed = "",
) -> Response:
    def change(connection: Connection) -> Learner:
        set_password(proof.insist(connection), password_hash, connection)
        return proof.learner

    try:
        check_repeat(password, again)
        proof = await confirm(request, session.learner, current, "current")
        password_hash = await passwords.chosen(password, session.learner.login)
        return await door.enter(change, "/account?done=password")
    except (AccountError, HTTPException) as error:
        return await run_in_threadpool(overview, request, session, error)


@router.post("/tokens", dependencies=[limited(SAVES)])
def add_token(request: Request, session: Session, db: Db, label: Typed = "") -> Response:
    try:
        with db.write() as connection:
            secret = tokens.issue_personal_token(session.learner, label, connection)
    except AccountError as error:
        return overview(request, session, error, typed={"label": label})
    return overview(request, session, secret=secret)


@router.post("/tokens/{number}/revoke")
def revoke_token(learner: Member, number: RowId, db: Db) -> Response:
    with db.write() as connection:
        tokens.revoke_token(learner, number, connection)
    return go_to("/account?done=revoked")


@router.post("/sessions/revoke")
def revoke_other_sessions(session: Session, db: Db) -> Response:
    with db.write() as connection:
        tokens.revoke_sessions(session.learner, connection, but=session.token)
    return go_to("/account?done=sessions")


@router.get("/export.zip", dependencies=[limited(DOWNLOADS)])
def export_own(request: Request, learner: Member) -> Response:
    return export_of(learner, request)


@router.post("/delete")
async def delete_own(
    request: Request, session: Session, site: CurrentSite, consent: Typed = ""
) -> Response:
    def delete() -> None:
        with site.db.write() as connection:
            administration.delete_own(proof.insist(connection), connection)

    try:
        proof = await confirm(request, session.learner, consent, "consent")
        await site.db.in_turn(delete)
    except (AccountError, HTTPException) as error:
        return await run_in_threadpool(overview, request, session, error)
    set_session(request, site.cookie_name, None)
    request.state.viewer = None
    return page(request, "deleted")


def export_of(learner: Learner, request: Request) -> Response:
    site, archive = site_of(request), io.BytesIO()
    write_export(learner, site.courses.current, site.db, str(request.base_url), archive)
    response = attachment(f"etude-account-{learner.id}.zip", archive.getvalue(), "application/zip")
    response.headers["Cache-Control"] = "no-store"
    return response


def overview(
    request: Request,
    session: Holder,
    error: AccountError | HTTPException | None = None,
    **context: object,
) -> Response:
    learner = session.learner
    with site_of(request).db.read() as connection:
        held, classes = tokens.tokens_of(learner, connection), places_of(learner, connection)
    return page(request, "own", error, session=session, tokens=held, classes=classes, **context)
