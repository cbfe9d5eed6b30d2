"""Sets and removes the session cookie."""

from datetime import timedelta

from fastapi import Request, Response

LIFETIME = timedelta(days=400)


def set_session(request: Request, name: str, token: str | None, *, persistent: bool = True) -> None:
    """Sets the session cookie on this request's response, or removes it if `token` is None.

    A cookie that is not `persistent` is deleted when the browser closes. The `DefaultHeaders`
    middleware adds the header.
    """
    seconds = int(LIFETIME.total_seconds()) if persistent else None
    scratch = Response()
    scratch.set_cookie(
        name,
        token or "",
        max_age=seconds if token else 0,
        httponly=True,
        samesite="lax",
        secure=request.scope["scheme"] == "https",
    )
    request.state.set_cookie = scratch.headers["set-cookie"]
