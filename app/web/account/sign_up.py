"""Making an account without an invitation."""

from fastapi import APIRouter, HTTPException, Request, Response
from sqlalchemy import Connection

from app.accounts import User
from app.accounts.sessions import prepare_account
from app.errors import UserError
from app.teaching.rosters.sign_up import sign_up as admit
from app.web.account.forms import TextField, local_redirect, page, require_same_password
from app.web.account.start_session import CurrentSessionStarter
from app.web.dependencies import CurrentIdentity, CurrentPolicy, client_address, get_site
from app.web.rate_limits import SIGN_UPS

router = APIRouter(prefix="/account")


@router.get("/sign-up")
def sign_up_page(
    request: Request,
    holder: CurrentIdentity,
    policy: CurrentPolicy,
    code: str = "",
    next: str = "/",
) -> Response:
    if holder and not holder.learner.is_guest:
        return local_redirect(next)
    return page(request, "sign-up", policy=policy, next=next, typed={"code": code})


@router.post("/sign-up")
async def sign_up(
    request: Request,
    door: CurrentSessionStarter,
    policy: CurrentPolicy,
    name: TextField = "",
    login: TextField = "",
    password: TextField = "",
    again: TextField = "",
    code: TextField = "",
    next: TextField = "/",
) -> Response:
    def newcomer(connection: Connection) -> User:
        return admit(applicant, code, policy, door.guest, connection)

    try:
        if policy.sign_up == "roster":
            raise HTTPException(403, "Accounts here are by invitation.")
        get_site(request).rates.spend(SIGN_UPS, client_address(request))
        require_same_password(password, again)
        applicant = await prepare_account(name, login, password)
        # The account page says how the request to join stands.
        return await door.enter(newcomer, "/account" if code.strip() else next)
    except (UserError, HTTPException) as error:
        typed = {"name": name, "login": login, "code": code, "shared": door.shared}
        return page(request, "sign-up", error, policy=policy, next=next, typed=typed)
