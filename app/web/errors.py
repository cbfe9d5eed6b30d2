"""Every failure as one sentence: `{"detail": …}` under /api, and a page elsewhere."""

import logging
from collections.abc import Awaitable, Callable, Mapping

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import RedirectResponse
from sqlalchemy.exc import DataError, IntegrityError
from starlette.exceptions import HTTPException

from app.db.database import UNAVAILABLE
from app.errors import UserError
from app.grading.runs import RunPoolBusy
from app.grading.submit import KeyReused, QueueFull, SubmissionRefused
from app.web.bodies import TOO_MUCH_CODE, AsciiJSON
from app.web.redirects import new_address
from app.web.rendering import error_page, sign_in_url
from grader.process.client import ExerciseError, ProcessDied

log = logging.getLogger(__name__)

RETRY_AFTER = {"Retry-After": "5"}

REFUSALS: dict[type[Exception], tuple[int, str]] = {
    KeyReused: (409, "This Idempotency-Key was used for another submission. Send a new key."),
    QueueFull: (429, "The queue is full, so this was not submitted. Try again in a moment."),
    DataError: (422, "This holds a character or a number that cannot be stored."),
    RunPoolBusy: (429, "The server is busy running other people's code. Try again in a moment."),
    ProcessDied: (503, "The server was interrupted while running this. Try again."),
    ExerciseError: (503, "This exercise is broken, through no fault of yours. Tell its author."),
    Exception: (500, "Something went wrong on the server. Its log has the details."),
}


def handle_errors(app: FastAPI) -> None:
    app.exception_handler(HTTPException)(refused)
    app.exception_handler(RequestValidationError)(malformed)
    app.exception_handler(UserError)(against_the_rules)
    app.exception_handler(SubmissionRefused)(not_admitted)
    app.exception_handler(IntegrityError)(overtaken)
    for kind in UNAVAILABLE:
        app.exception_handler(kind)(unavailable)
    for refusal, (status, detail) in REFUSALS.items():
        app.exception_handler(refusal)(answering(status, detail))


def is_api(request: Request) -> bool:
    return bool(request.scope["path"].startswith(("/api/", "/healthz")))


def reply(
    request: Request, status: int, detail: str, headers: Mapping[str, str] | None = None
) -> Response:
    if is_api(request):
        return AsciiJSON({"detail": detail}, status, headers)
    page = error_page(request, status, detail)
    page.headers.update(headers or {})
    return page


def answering(status: int, detail: str) -> Callable[[Request, Exception], Awaitable[Response]]:
    async def handler(request: Request, _: Exception) -> Response:
        return reply(request, status, detail, RETRY_AFTER if status in (429, 503) else None)

    return handler


async def refused(request: Request, error: HTTPException) -> Response:
    if error.status_code == 401 and request.method == "GET" and not is_api(request):
        return RedirectResponse(sign_in_url(request), 303)
    if error.status_code == 404 and (address := new_address(request)):
        # Not permanent, since the author may use the old name again.
        return RedirectResponse(address, 307)
    plainer = {"Not Found": "There is nothing at this address."}
    if is_api(request):
        plainer["Content Too Large"] = TOO_MUCH_CODE
    detail = str(error.detail)
    return reply(request, error.status_code, plainer.get(detail, detail), error.headers)


async def against_the_rules(request: Request, error: UserError) -> Response:
    return reply(request, 422 if error.field else 409, str(error))


async def not_admitted(request: Request, error: SubmissionRefused) -> Response:
    return reply(request, 403, str(error))


async def malformed(request: Request, error: RequestValidationError) -> Response:
    first = error.errors()[0]
    if first["loc"][0] == "path":
        return await refused(request, HTTPException(404))
    if first["type"] == "json_invalid" or isinstance(first.get("input"), bytes):
        return reply(request, 422, "Send the body as JSON, with Content-Type: application/json.")
    place = ".".join(map(str, first["loc"][1:] or first["loc"]))
    return reply(request, 422, f"{place}: {first['msg'].removeprefix('Value error, ')}.")


async def overtaken(request: Request, error: IntegrityError) -> Response:
    """What the request refers to went while it waited: say its guest, who has just signed in."""
    # On PostgreSQL the lines after the first quote the row.
    log.warning("A change was refused: %s", str(error.orig).partition("\n")[0])
    detail = "Something else changed at the same moment, so this was not saved. Try again."
    return reply(request, 503, detail, RETRY_AFTER)


async def unavailable(request: Request, error: Exception) -> Response:
    log.error("The database is unavailable: %s", getattr(error, "orig", error))
    detail = (
        "The server cannot store anything just now: its database is busy or its disk is full. "
        "This was not saved. Try again in a moment."
    )
    return reply(request, 503, detail, RETRY_AFTER)
