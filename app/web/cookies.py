"""The session cookie."""

from datetime import timedelta

from fastapi import Request, Response

LIFETIME = timedelta(days=400)


def set_session(request: Request, name: str, token: str | None) -> None:
    """Sets the cookie on whatever response this request gets; None removes it."""
    carrier = Response()
    carrier.set_cookie(
        name,
        token or "",
        max_age=int(LIFETIME.total_seconds()) if token else 0,
        httponly=True,
        samesite="lax",
        secure=request.scope["scheme"] == "https",
    )
    request.state.set_cookie = carrier.headers["set-cookie"]
