from datetime import datetime
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Header, HTTPException, Query, Request, Response
from pydantic import BaseModel, Field

from app.grading.submit import NewSubmission
from app.learning.submissions import Status, Submission, for_learner
from app.teaching.assignments.submission_rules import require_allowed
from app.web.api.problems import problems
from app.web.bodies import AsciiJSON, Code, RowId
from app.web.dependencies import CurrentExercise, CurrentUser, get_site
from app.web.rate_limits import SUBMISSIONS
from app.web.site import Site
from grader.report import Verdict

router = APIRouter(prefix="/api/v1")

MAX_WAIT_SECONDS = 60
NO_REPORT: dict[str, object] = {"verdict": None, "score": None, "checks": []}

Wait = Annotated[
    float, Query(ge=0, description=f"Seconds to wait for the verdict; at most {MAX_WAIT_SECONDS}.")
]


class Answer(BaseModel):
    code: Code


class Check(BaseModel):
    title: str
    verdict: Verdict
    weight: float
    message: str | None = None
    case: dict[str, Any] | None = Field(None, description="A public case that fails.")


class Receipt(BaseModel):
    id: int
    exercise: str
    received_at: datetime
    status: Status
    place: int | None = Field(None, description="While queued: its place, 1 being next.")
    verdict: Verdict | None
    score: float | None
    checks: list[Check]
    message: str | None = Field(None, description="Why no check could run.")
    error: dict[str, Any] | None = Field(None, description="What the code raised as it loaded.")
    diagnosis: dict[str, str] | None = Field(None, description="A known mistake that it matches.")


class ReceiptWithCode(Receipt):
    code: str


@router.post(
    "/exercises/{slug}/submissions",
    response_model=Receipt,
    response_description="Stored and graded.",
    responses={
        202: {"model": Receipt, "description": "Stored, and not graded yet."},
        **problems(400, 401, 403, 404, 409, 413, 422, 429, 503),
    },
)
async def submit(
    request: Request,
    learner: CurrentUser,
    exercise: CurrentExercise,
    answer: Answer,
    wait: Wait = 0,
    idempotency_key: Annotated[str | None, Header(max_length=200)] = None,
) -> Response:
    """Stores the code, and grades it. Repeating an `Idempotency-Key` gives the same submission."""
    site = get_site(request)
    site.rates.spend(SUBMISSIONS, learner.id)
    rules = partial(require_allowed, site.courses.current)
    entry = NewSubmission(learner, exercise.slug, answer.code, idempotency_key or None, rules)
    submission = await site.grading.submit(entry)
    if wait:
        seconds = min(wait, MAX_WAIT_SECONDS)
        submission = await site.grading.wait(learner, submission.id, seconds) or submission
    return AsciiJSON(await receipt(submission, site), 200 if submission.report else 202)


@router.get(
    "/submissions/{id}", response_model=ReceiptWithCode, responses=problems(401, 404, 422, 503)
)
async def read_submission(
    request: Request, learner: CurrentUser, id: RowId, wait: Wait = 0
) -> Response:
    """One of the learner's own submissions, with its code."""
    site = get_site(request)
    submission = await site.grading.wait(learner, id, min(wait, MAX_WAIT_SECONDS))
    if submission is None:
        raise HTTPException(404, f"You have no submission {id}.")
    return AsciiJSON({**await receipt(submission, site), "code": submission.code})


async def receipt(submission: Submission, site: Site) -> dict[str, object]:
    place = await site.grading.place_of(submission)
    return {
        "id": submission.id,
        "exercise": submission.exercise,
        "received_at": submission.received_at.isoformat(),
        "status": submission.status,
        **({"place": place} if place else {}),
        **(for_learner(submission.report) if submission.report else NO_REPORT),
    }
