"""Routes that read drafts and their history, and save them as the learner types."""

import secrets
from collections.abc import AsyncIterator
from datetime import datetime, timedelta
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException
from pydantic import BaseModel, Field

from app.course.model import Course
from app.db.columns import now
from app.grading.submitted_files import is_module_path
from app.learning.draft_history import DraftKey, DraftVersion, add_to_history, list_versions
from app.learning.drafts import Draft, Edit, get_drafts, resolve_conflict, save_draft
from app.learning.notebook_drafts import has_cell
from app.web.bodies import MAX_INTEGER, Code, Key, RowId
from app.web.dependencies import CurrentCourse, CurrentSite, CurrentUser, Db, rate_limited
from app.web.rate_limits import SAVES

router = APIRouter(prefix="/api/ui/drafts")

NO_EDITOR = "This code is no longer in the course. Copy your edit, then reload the page."
MAX_AGE = timedelta(days=3650)

Writer = Annotated[str, Field(pattern=r"^[A-Za-z0-9-]{1,64}$")]
SequenceNumber = Annotated[int, Field(ge=0, le=MAX_INTEGER)]


class TypedText(BaseModel):
    page: Key
    cell: Key = ""
    age: float = Field(0, allow_inf_nan=False)
    """Seconds since the text was typed. Unlike a time, it is right even if the clock is wrong."""

    @property
    def typed_at(self) -> datetime:
        return now() - timedelta(seconds=min(max(self.age, 0), MAX_AGE.total_seconds()))


class DraftRequest(TypedText):
    source: Code | None
    writer: Writer = Field(default_factory=secrets.token_hex)
    sequence: SequenceNumber = Field(1, ge=1)
    parents: dict[Writer, SequenceNumber] = Field({}, max_length=20)
    version: int | None = None
    """Sent only by a page of 0.1.0, which keeps a refused edit until it is reloaded."""


class HistoryRequest(TypedText):
    source: Code


async def edit_arrival(site: CurrentSite) -> AsyncIterator[datetime]:
    """Notes when the edit arrived, before it has to wait for a thread or for the database."""
    with site.exams.saving_edit() as arrived_at:
        yield arrived_at


@router.get("")
def read_drafts(
    page: Key, user: CurrentUser, course: CurrentCourse, db: Db
) -> dict[str, dict[str, Draft]]:
    return {"drafts": get_drafts(user, course.key, page, db)}


@router.put("", dependencies=[Depends(edit_arrival), rate_limited(SAVES)])
def write_draft(
    body: DraftRequest,
    arrived_at: Annotated[datetime, Depends(edit_arrival)],
    user: CurrentUser,
    course: CurrentCourse,
    site: CurrentSite,
) -> dict[str, Draft | str | None]:
    """Stores the edit even if its editor has left the course, so that it can still be exported."""
    if body.version is not None:
        raise HTTPException(409, "Etude has been upgraded. Reload the page.")
    edit = Edit(course.key, **body.model_dump(exclude={"age", "version"}), typed_at=body.typed_at)
    warning = None if has_editor(course, body.page, body.cell) else NO_EDITOR
    if "/" not in body.page:  # Only a lesson's key has a slash.
        site.exams.collect_for(user, arrived_at)
    return {"draft": save_draft(user, edit, site.db), "warning": warning}


@router.get("/history")
def read_history(
    page: Key, user: CurrentUser, course: CurrentCourse, db: Db, cell: Key = ""
) -> dict[str, list[DraftVersion]]:
    key = DraftKey(learner_id=user.id, course=course.key, page=page, cell=cell)
    return {"versions": list_versions(key, db)}


@router.post("/history", status_code=204, dependencies=[rate_limited(SAVES)])
def write_history(body: HistoryRequest, user: CurrentUser, course: CurrentCourse, db: Db) -> None:
    key = DraftKey(learner_id=user.id, course=course.key, page=body.page, cell=body.cell)
    with db.write() as connection:
        add_to_history(key, body.source, body.typed_at, connection)


@router.delete("/conflicts/{id}", status_code=204, dependencies=[rate_limited(SAVES)])
def delete_conflict(id: RowId, user: CurrentUser, db: Db) -> None:
    resolve_conflict(user, id, db)


def has_editor(course: Course, page: str, cell: str) -> bool:
    """True if the course has this cell or Parsons problem, or can have this exercise file."""
    if page in course.exercises:
        exercise = course.exercises[page].exercise
        if exercise.notebook:
            return has_cell(exercise.notebook, cell)
        if exercise.several_files:
            return is_module_path(cell) and cell not in exercise.supplied
        return not cell
    lesson = course.lesson_keyed(page)
    return lesson is not None and (
        any(each.key == cell for each in lesson.cells)
        or any(cell in (each.key, each.solved_key) for each in lesson.parsons_problems)
    )
