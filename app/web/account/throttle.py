"""Limits password guessing, without letting a guesser lock other people out.

Only wrong passwords count. No IP address is ever blocked completely, because a lecture hall shares
one. A browser that has signed in to an account before has its own limit for that account, which
nobody else can use up.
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

PER_ACCOUNT_AND_CLIENT = Rate("wrong passwords", burst=10, per_minute=1)
PER_ACCOUNT = Rate("wrong passwords", burst=50, per_minute=2)
# An address that exceeds this rate is trying many accounts, so the next rate applies to it.
PER_ADDRESS = Rate("wrong passwords", burst=1000, per_minute=30)
AFTER_ADDRESS_LIMIT = Rate("wrong passwords from your network", burst=2, per_minute=0.1)


async def authenticate_with_throttle(
    request: Request, login: str, password: str
) -> Authentication | None:
    """Checks a login and password. Raises a 429 after too many wrong passwords."""
    site, address = get_site(request), client_address(request)
    account = device_cookie_value(login, site)
    with ExitStack() as refunds:

        def spend(rate: Rate, key: Hashable) -> None:
            # Count before checking. Otherwise a thousand simultaneous guesses would all be checked.
            site.rates.spend(rate, key)
            refunds.callback(site.rates.refund, rate, key)

        if hmac.compare_digest(
            request.cookies.get(device_cookie_name(site), "").encode(), account.encode()
        ):
            spend(PER_ACCOUNT_AND_CLIENT, account)
        else:
            spend(PER_ACCOUNT_AND_CLIENT, (account, address))
            spend(PER_ACCOUNT, account)
            try:
                spend(PER_ADDRESS, address)
            except HTTPException:
                spend(AFTER_ADDRESS_LIMIT, (account, address))
        authentication = await authenticate(login, password, site.db)
        if authentication is None:
            refunds.pop_all()
        return authentication


async def confirm_password(
    request: Request, user: User, password: str, field: str
) -> Authentication:
    """Checks a signed-in user's password, before an action that needs more than a session."""
    if authentication := await authenticate_with_throttle(request, user.login, password):
        return authentication
    raise UserError("That is not your password.", field)


def remember_browser(request: Request, response: Response, login: str) -> None:
    """Sets the cookie that gives this browser its own limit of wrong passwords for the login."""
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
