"""Sets and removes cookies. The `DefaultHeaders` middleware adds them to the response."""

from datetime import timedelta

from fastapi import Request, Response

LIFETIME = timedelta(days=400)


def set_session(request: Request, name: str, token: str | None, *, persistent: bool = True) -> None:
    """Sets the session cookie, or removes it if `token` is None.

    A cookie that is not `persistent` is deleted when the browser closes.
    """
    seconds = int(LIFETIME.total_seconds()) if persistent else None
    set_cookie(request, name, token or "", seconds if token else 0)


def set_cookie(request: Request, name: str, value: str, max_age: int | None) -> None:
    """Sets a cookie that scripts cannot read. A response can set only one in this way."""
    scratch = Response()
    scratch.set_cookie(
        name,
        value,
        max_age=max_age,
        httponly=True,
        samesite="lax",
        secure=request.scope["scheme"] == "https",
    )
    request.state.set_cookie = scratch.headers["set-cookie"]
