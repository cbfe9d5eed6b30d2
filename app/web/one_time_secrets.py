"""Carries a new token or link from the form that made it to the page that shows it, once.

If the form's own response showed it, reloading that page would make another. The server stores only
digests, so the secret travels in a short-lived cookie.
"""

from typing import Annotated
from urllib.parse import quote, unquote

from fastapi import Depends, Request, Response
from fastapi.responses import RedirectResponse

from app.web.cookies import set_cookie
from app.web.dependencies import AccountUser, get_site

LIFETIME_SECONDS = 60


def redirect_with_secret(request: Request, path: str, secret: str) -> Response:
    """Redirects to `path`, whose route gets the secret as a `NewSecret` parameter."""
    value = quote(f"{request.state.viewer.id} {path} {secret}", safe="")
    set_cookie(request, cookie_name(request), value, LIFETIME_SECONDS)
    return RedirectResponse(path, 303)


async def take_secret(request: Request, user: AccountUser) -> str | None:
    value = unquote(request.cookies.get(cookie_name(request), ""))
    recipient, _, secret = value.rpartition(" ")
    if recipient != f"{user.id} {request.url.path}":
        return None
    set_cookie(request, cookie_name(request), "", 0)
    return secret


def cookie_name(request: Request) -> str:
    return f"{get_site(request).cookie_name}_secret"


NewSecret = Annotated[str | None, Depends(take_secret)]
