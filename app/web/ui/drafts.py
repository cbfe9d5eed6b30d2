"""Routes that read drafts, and save them as the learner types."""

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
def read_drafts(page: Key, user: CurrentUser, db: Db) -> dict[str, dict[str, Draft]]:
    return {"drafts": get_drafts(user, page, db)}


@router.put("", dependencies=[rate_limited(SAVES)])
def write_draft(body: DraftRequest, user: CurrentUser, course: CurrentCourse, db: Db) -> Draft:
    if not has_editor(course, body.page, body.cell):
        raise HTTPException(
            404, "This code is no longer in the course. Copy your edit, then reload the page."
        )
    return save_draft(user, Edit(**body.model_dump()), db)


@router.delete("/others/{id}", status_code=204, dependencies=[rate_limited(SAVES)])
def dismiss_other_version(id: RowId, user: CurrentUser, db: Db) -> None:
    dismiss_displaced(user, id, db)


def has_editor(course: Course, page: str, cell: str) -> bool:
    """True if the course has this lesson cell, or this exercise when `cell` is empty."""
    if page in course.exercises:
        return not cell
    lesson = course.lesson_keyed(page)
    return lesson is not None and any(each.key == cell for each in lesson.cells)
