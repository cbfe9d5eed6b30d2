"""Edits, which save themselves as they are typed."""

from typing import Annotated

from fastapi import APIRouter, HTTPException
from pydantic import BaseModel, Field

from app.course.model import Course
from app.learning.drafts import Draft, Edit, dismiss_displaced, drafts_of, save_draft
from app.web.bodies import Code, Key, RowId
from app.web.dependencies import CurrentCourse, CurrentLearner, Db, limited
from app.web.rates import SAVES

router = APIRouter(prefix="/api/ui/drafts")


class Change(BaseModel):
    page: Key
    cell: Key = ""
    source: Code | None
    version: Annotated[int, Field(ge=0)] = 0
    writer: Key | None = None


@router.get("")
def read_drafts(page: Key, learner: CurrentLearner, db: Db) -> dict[str, dict[str, Draft]]:
    return {"drafts": drafts_of(learner, page, db)}


@router.put("", dependencies=[limited(SAVES)])
def write_draft(change: Change, learner: CurrentLearner, course: CurrentCourse, db: Db) -> Draft:
    if not has_editor(course, change.page, change.cell):
        raise HTTPException(
            404, "The course has changed, and no longer has this code. Copy your edit, and reload."
        )
    return save_draft(learner, Edit(**change.model_dump()), db)


@router.delete("/others/{id}", status_code=204, dependencies=[limited(SAVES)])
def dismiss(id: RowId, learner: CurrentLearner, db: Db) -> None:
    dismiss_displaced(learner, id, db)


def has_editor(course: Course, page: str, cell: str) -> bool:
    if page in course.exercises:
        return not cell
    lesson = course.lesson_keyed(page)
    return lesson is not None and any(each.key == cell for each in lesson.cells)
