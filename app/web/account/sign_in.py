"""Signing in and out."""

from fastapi import APIRouter, HTTPException, Request, Response

from app.accounts.tokens import revoke_token
from app.errors import UserError
from app.web.account.forms import TextField, local_redirect, page
from app.web.account.start_session import CurrentSessionStarter
from app.web.account.throttle import authenticate_with_throttle
from app.web.cookies import set_session
from app.web.dependencies import CurrentIdentity, CurrentPolicy, CurrentSite

router = APIRouter(prefix="/account")


@router.get("/sign-in")
def sign_in_page(
    request: Request, holder: CurrentIdentity, policy: CurrentPolicy, next: str = "/"
) -> Response:
    if holder and not holder.learner.is_guest:
        return local_redirect(next)
    return page(request, "sign-in", policy=policy, next=next)


@router.post("/sign-in")
async def sign_in(
    request: Request,
    door: CurrentSessionStarter,
    policy: CurrentPolicy,
    login: TextField = "",
    password: TextField = "",
    next: TextField = "/",
) -> Response:
    try:
        if proof := await authenticate_with_throttle(request, login, password):
            return await door.enter(proof.insist, next)
        raise UserError("No account has these details. Check both, and try again.", "password")
    except (UserError, HTTPException) as error:
        typed = {"login": login, "shared": door.shared}
        return page(request, "sign-in", error, policy=policy, next=next, typed=typed)


@router.post("/sign-out")
def sign_out(
    request: Request, holder: CurrentIdentity, site: CurrentSite, next: TextField = "/"
) -> Response:
    # Not for a guest, whose cookie is the only key to their work.
    if holder and not holder.learner.is_guest:
        with site.db.write() as connection:
            revoke_token(holder.learner, holder.token.id, connection)
        set_session(request, site.cookie_name, None)
    return local_redirect(next)
