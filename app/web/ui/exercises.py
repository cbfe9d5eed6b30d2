"""Hints and past submissions."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field

from app.learning.hints import hints_opened, open_hints
from app.learning.submissions import Summary, submissions_of
from app.web.dependencies import CurrentExercise, CurrentLearner, Db, limited
from app.web.rates import SAVES

router = APIRouter(prefix="/api/ui/exercises/{slug}")


class Hints(BaseModel):
    opened: Annotated[int, Field(ge=0)]


@router.put("/hints", dependencies=[limited(SAVES)])
def open_hint(hints: Hints, page: CurrentExercise, learner: CurrentLearner, db: Db) -> Hints:
    open_hints(learner, page.slug, min(hints.opened, len(page.hints)), db)
    return Hints(opened=hints_opened(learner, page.slug, db))


@router.get("/submissions")
def history(page: CurrentExercise, learner: CurrentLearner, db: Db) -> dict[str, list[Summary]]:
    return {"submissions": submissions_of(learner, page.slug, db)}
