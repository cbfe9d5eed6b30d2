"""The refusals that OpenAPI lists."""

from typing import Any

from pydantic import BaseModel


class Problem(BaseModel):
    detail: str


MEANINGS = {
    400: "The body cannot be read.",
    401: "No valid token or session.",
    403: "A session's request came from another site.",
    404: "No such thing, or it is another learner's.",
    409: "The Idempotency-Key was used for another submission.",
    413: "The code is over 200 kB.",
    422: "The request is malformed.",
    429: "Too many requests, or the queue is full. See Retry-After.",
    503: "The database is unavailable, and nothing was stored. See Retry-After.",
}


def problems(*statuses: int) -> dict[int | str, dict[str, Any]]:
    return {status: {"model": Problem, "description": MEANINGS[status]} for status in statuses}
