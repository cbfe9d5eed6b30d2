"""The session cookie."""

from datetime import timedelta

from fastapi import Request, Response

LIFETIME = timedelta(days=400)


def set_session(request: Request, name: str, token: str | None, *, lasting: bool = True) -> None:
    """Sets the cookie on whatever response this request gets; None removes it.

    Unless `lasting`, it goes when the browser is closed.
    """
    seconds = int(LIFETIME.total_seconds()) if lasting else None
    carrier = Response()
    carrier.set_cookie(
        name,
        token or "",
        max_age=seconds if token else 0,
        httponly=True,
        samesite="lax",
        secure=request.scope["scheme"] == "https",
    )
    request.state.set_cookie = carrier.headers["set-cookie"]
