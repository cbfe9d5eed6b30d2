"""The routes for signing in and out."""

from fastapi import APIRouter, HTTPException, Request, Response

from app.accounts.tokens import revoke_token
from app.errors import UserError
from app.web.account.forms import TextField, local_redirect, render_account_page
from app.web.account.start_session import CurrentSessionStarter
from app.web.account.throttle import authenticate_with_throttle
from app.web.cookies import set_session
from app.web.dependencies import CurrentIdentity, CurrentPolicy, CurrentSite

router = APIRouter(prefix="/account")


@router.get("/sign-in")
def sign_in_page(
    request: Request, identity: CurrentIdentity, policy: CurrentPolicy, next: str = "/"
) -> Response:
    if identity and not identity.user.is_guest:
        return local_redirect(next)
    return render_account_page(request, "sign-in", policy=policy, next=next)


@router.post("/sign-in")
async def sign_in(
    request: Request,
    starter: CurrentSessionStarter,
    policy: CurrentPolicy,
    login: TextField = "",
    password: TextField = "",
    next: TextField = "/",
) -> Response:
    try:
        if authentication := await authenticate_with_throttle(request, login, password):
            return await starter.enter(authentication.confirm, next)
        raise UserError("The login or password is wrong. Check both, and try again.", "password")
    except (UserError, HTTPException) as error:
        typed = {"login": login, "shared": starter.shared}
        return render_account_page(request, "sign-in", error, policy=policy, next=next, typed=typed)


@router.post("/sign-out")
def sign_out(
    request: Request, identity: CurrentIdentity, site: CurrentSite, next: TextField = "/"
) -> Response:
    # A guest is never signed out, because the cookie is the only way to reach their work.
    if identity and not identity.user.is_guest:
        with site.db.write() as connection:
            revoke_token(identity.user, identity.token.id, connection)
        set_session(request, site.cookie_name, None)
    return local_redirect(next)
