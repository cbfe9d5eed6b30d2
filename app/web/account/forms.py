"""What the account pages' forms have in common."""

import re
from typing import Annotated

from fastapi import Form, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from app.accounts.passwords import MIN_LENGTH
from app.errors import UserError
from app.web.rendering import render

TextField = Annotated[str, Form()]
Checkbox = Annotated[bool, Form()]

BLANK: dict[str, object] = {"typed": {}, "done": None, "secret": None, "min_length": MIN_LENGTH}

# These pages hold secrets, some in their address. "no-referrer" would blank the Origin header.
PRIVATE = {"Cache-Control": "no-store", "Referrer-Policy": "strict-origin"}

# Browsers read a backslash as a slash, and skip tabs and newlines, so /\host is another site.
LOCAL_PATH = re.compile(r"/(?!/)[!-\[\]-~]*")


def page(
    request: Request,
    name: str,
    error: UserError | HTTPException | None = None,
    **context: object,
) -> Response:
    """With an `error`, the same form again, saying what is wrong beside the field at fault."""
    status, headers, problems = 200, PRIVATE, {}
    if isinstance(error, UserError):
        status, problems = 422 if error.field else 409, {error.field: str(error)}
    elif error:
        status, problems = error.status_code, {"": error.detail}
        headers = {**PRIVATE, **(error.headers or {})}
    context = {**BLANK, "problems": problems, **context}
    response = render(request, f"account/{name}.html", status, **context)
    response.headers.update(headers)
    return response


def local_redirect(path: str) -> Response:
    """Never to another site, whoever wrote the address that the path came in."""
    return RedirectResponse(path if LOCAL_PATH.fullmatch(path) else "/", 303)


def require_same_password(password: str, again: str) -> None:
    """With no email to fall back on, a slip of the finger would lock its owner out."""
    if again != password:
        raise UserError("The two passwords differ. Type them again.", "again")


def absolute_url(request: Request, path: str) -> str:
    return str(request.base_url).removesuffix("/") + path
