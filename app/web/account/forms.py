"""What the account pages' forms have in common."""

import re
from typing import Annotated

from fastapi import Form, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from app.accounts import AccountError
from app.accounts.passwords import MIN_LENGTH
from app.web.rendering import render

Typed = Annotated[str, Form()]
Ticked = Annotated[bool, Form()]

BLANK: dict[str, object] = {"typed": {}, "done": None, "secret": None, "min_length": MIN_LENGTH}

# These pages hold secrets, some in their address. "no-referrer" would blank the Origin header.
PRIVATE = {"Cache-Control": "no-store", "Referrer-Policy": "strict-origin"}

# Browsers read a backslash as a slash, and skip tabs and newlines, so /\host is another site.
LOCAL_PATH = re.compile(r"/(?!/)[!-\[\]-~]*")


def page(
    request: Request,
    name: str,
    error: AccountError | HTTPException | None = None,
    **context: object,
) -> Response:
    """With an `error`, the same form again, saying what is wrong beside the field at fault."""
    status, headers, problems = 200, PRIVATE, {}
    if isinstance(error, AccountError):
        status, problems = 422 if error.field else 409, {error.field: str(error)}
    elif error:
        status, problems = error.status_code, {"": error.detail}
        headers = {**PRIVATE, **(error.headers or {})}
    context = {**BLANK, "problems": problems, **context}
    response = render(request, f"account/{name}.html", status, **context)
    response.headers.update(headers)
    return response


def go_to(path: str) -> Response:
    """Never to another site, whoever wrote the address that the path came in."""
    return RedirectResponse(path if LOCAL_PATH.fullmatch(path) else "/", 303)


def check_repeat(password: str, again: str) -> None:
    """With no email to fall back on, a slip of the finger would lock its owner out."""
    if again != password:
        raise AccountError("The two passwords differ. Type them again.", "again")


def absolute(request: Request, path: str) -> str:
    return str(request.base_url).removesuffix("/") + path
