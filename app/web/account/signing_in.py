"""Signing in and out."""

from fastapi import APIRouter, HTTPException, Request, Response

from app.accounts import AccountError
from app.accounts.tokens import revoke_token
from app.web.account.entering import Entrance
from app.web.account.forms import Typed, go_to, page
from app.web.account.throttle import guess
from app.web.cookies import set_session
from app.web.dependencies import Caller, CurrentPolicy, CurrentSite

router = APIRouter(prefix="/account")


@router.get("/sign-in")
def sign_in_page(
    request: Request, holder: Caller, policy: CurrentPolicy, next: str = "/"
) -> Response:
    if holder and not holder.learner.is_guest:
        return go_to(next)
    return page(request, "sign-in", policy=policy, next=next)


@router.post("/sign-in")
async def sign_in(
    request: Request,
    door: Entrance,
    policy: CurrentPolicy,
    login: Typed = "",
    password: Typed = "",
    next: Typed = "/",
) -> Response:
    try:
        if proof := await guess(request, login, password):
            return await door.enter(proof.insist, next)
        raise AccountError("No account has these details. Check both, and try again.", "password")
    except (AccountError, HTTPException) as error:
        typed = {"login": login, "shared": door.shared}
        return page(request, "sign-in", error, policy=policy, next=next, typed=typed)


@router.post("/sign-out")
def sign_out(request: Request, holder: Caller, site: CurrentSite, next: Typed = "/") -> Response:
    # Not for a guest, whose cookie is the only key to their work.
    if holder and not holder.learner.is_guest:
        with site.db.write() as connection:
            revoke_token(holder.learner, holder.token.id, connection)
        set_session(request, site.cookie_name, None)
    return go_to(next)
