"""Making an account without an invitation."""

from fastapi import APIRouter, HTTPException, Request, Response
from sqlalchemy import Connection

from app.accounts import AccountError, Learner
from app.accounts.sessions import apply
from app.teaching.admission import sign_up as admit
from app.web.account.entering import Entrance
from app.web.account.forms import Typed, check_repeat, go_to, page
from app.web.dependencies import Caller, CurrentPolicy, address_of, site_of
from app.web.rates import SIGN_UPS

router = APIRouter(prefix="/account")


@router.get("/sign-up")
def sign_up_page(
    request: Request, holder: Caller, policy: CurrentPolicy, code: str = "", next: str = "/"
) -> Response:
    if holder and not holder.learner.is_guest:
        return go_to(next)
    return page(request, "sign-up", policy=policy, next=next, typed={"code": code})


@router.post("/sign-up")
async def sign_up(
    request: Request,
    door: Entrance,
    policy: CurrentPolicy,
    name: Typed = "",
    login: Typed = "",
    password: Typed = "",
    again: Typed = "",
    code: Typed = "",
    next: Typed = "/",
) -> Response:
    def newcomer(connection: Connection) -> Learner:
        return admit(applicant, code, policy, door.guest, connection)

    try:
        if policy.sign_up == "roster":
            raise HTTPException(403, "Accounts here are by invitation.")
        site_of(request).rates.spend(SIGN_UPS, address_of(request))
        check_repeat(password, again)
        applicant = await apply(name, login, password)
        # The account page says how the request to join stands.
        return await door.enter(newcomer, "/account" if code.strip() else next)
    except (AccountError, HTTPException) as error:
        typed = {"name": name, "login": login, "code": code, "shared": door.shared}
        return page(request, "sign-up", error, policy=policy, next=next, typed=typed)
