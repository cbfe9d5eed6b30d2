"""Routes that open an exercise's hints and list its past submissions."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field

from app.learning.hints import hints_opened, open_hints
from app.learning.submissions import SubmissionSummary, list_submissions
from app.web.dependencies import CurrentExercise, CurrentUser, Db, rate_limited
from app.web.rate_limits import SAVES

router = APIRouter(prefix="/api/ui/exercises/{slug}")


class HintsRequest(BaseModel):
    opened: Annotated[int, Field(ge=0)]


@router.put("/hints", dependencies=[rate_limited(SAVES)])
def open_hint(body: HintsRequest, page: CurrentExercise, user: CurrentUser, db: Db) -> HintsRequest:
    open_hints(user, page.slug, min(body.opened, len(page.hints)), db)
    return HintsRequest(opened=hints_opened(user, page.slug, db))


@router.get("/submissions")
def past_submissions(
    page: CurrentExercise, user: CurrentUser, db: Db
) -> dict[str, list[SubmissionSummary]]:
    return {"submissions": list_submissions(user, page.slug, db)}
