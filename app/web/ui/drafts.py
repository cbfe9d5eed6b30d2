"""Edits, which save themselves as they are typed."""

from typing import Annotated

from fastapi import APIRouter, HTTPException
from pydantic import BaseModel, Field

from app.course.model import Course
from app.learning.drafts import Draft, Edit, dismiss_displaced, get_drafts, save_draft
from app.web.bodies import Code, Key, RowId
from app.web.dependencies import CurrentCourse, CurrentUser, Db, rate_limited
from app.web.rate_limits import SAVES

router = APIRouter(prefix="/api/ui/drafts")


class DraftRequest(BaseModel):
    page: Key
    cell: Key = ""
    source: Code | None
    version: Annotated[int, Field(ge=0)] = 0
    writer: Key | None = None


@router.get("")
def read_drafts(page: Key, learner: CurrentUser, db: Db) -> dict[str, dict[str, Draft]]:
    return {"drafts": get_drafts(learner, page, db)}


@router.put("", dependencies=[rate_limited(SAVES)])
def write_draft(change: DraftRequest, learner: CurrentUser, course: CurrentCourse, db: Db) -> Draft:
    if not has_editor(course, change.page, change.cell):
        raise HTTPException(
            404, "The course has changed, and no longer has this code. Copy your edit, and reload."
        )
    return save_draft(learner, Edit(**change.model_dump()), db)


@router.delete("/others/{id}", status_code=204, dependencies=[rate_limited(SAVES)])
def dismiss(id: RowId, learner: CurrentUser, db: Db) -> None:
    dismiss_displaced(learner, id, db)


def has_editor(course: Course, page: str, cell: str) -> bool:
    if page in course.exercises:
        return not cell
    lesson = course.lesson_keyed(page)
    return lesson is not None and any(each.key == cell for each in lesson.cells)
