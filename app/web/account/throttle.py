"""Slows down the guessing of passwords, without letting a guesser lock other people out.

Only wrong passwords count, and no address is ever shut out, since a lecture hall shares one.
A browser that has signed in to an account before has an allowance for it that nobody else can use.
"""

import hmac
from collections.abc import Hashable
from contextlib import ExitStack

from fastapi import HTTPException, Request, Response

from app.accounts import User
from app.accounts.names import normalise_login
from app.accounts.sessions import Authentication, authenticate
from app.errors import UserError
from app.web.cookies import LIFETIME
from app.web.dependencies import client_address, get_site
from app.web.rate_limits import Rate
from app.web.site import Site

FROM_ONE_PLACE = Rate("wrong passwords", burst=10, per_minute=1)
FROM_ANYWHERE = Rate("wrong passwords", burst=50, per_minute=2)
# An address that has used this up is trying many accounts, and then gets few tries at each.
AT_ANY_ACCOUNT = Rate("wrong passwords", burst=1000, per_minute=30)
UNDER_SUSPICION = Rate("wrong passwords from your network", burst=2, per_minute=0.1)


async def authenticate_with_throttle(
    request: Request, login: str, password: str
) -> Authentication | None:
    """Checks a password, or refuses to with a 429."""
    site, address = get_site(request), client_address(request)
    account = device_cookie_value(login, site)
    with ExitStack() as refunds:

        def spend(rate: Rate, who: Hashable) -> None:
            # In advance, or a thousand guesses sent at once would all be tried.
            site.rates.spend(rate, who)
            refunds.callback(site.rates.refund, rate, who)

        if hmac.compare_digest(
            request.cookies.get(device_cookie_name(site), "").encode(), account.encode()
        ):
            spend(FROM_ONE_PLACE, account)
        else:
            spend(FROM_ONE_PLACE, (account, address))
            spend(FROM_ANYWHERE, account)
            try:
                spend(AT_ANY_ACCOUNT, address)
            except HTTPException:
                spend(UNDER_SUSPICION, (account, address))
        proof = await authenticate(login, password, site.db)
        if proof is None:
            refunds.pop_all()
        return proof


async def confirm_password(
    request: Request, learner: User, password: str, field: str
) -> Authentication:
    """For what a session alone must not be enough to do."""
    if proof := await authenticate_with_throttle(request, learner.login, password):
        return proof
    raise UserError("That is not your password.", field)


def remember_browser(request: Request, response: Response, login: str) -> None:
    site = get_site(request)
    response.set_cookie(
        device_cookie_name(site),
        device_cookie_value(login, site),
        max_age=int(LIFETIME.total_seconds()),
        path="/account",
        httponly=True,
        samesite="strict",
        secure=request.scope["scheme"] == "https",
    )


def device_cookie_name(site: Site) -> str:
    return f"{site.cookie_name}_known"


def device_cookie_value(login: str, site: Site) -> str:
    return hmac.digest(site.db.secret, f"browser/{normalise_login(login)}".encode(), "sha256").hex()
