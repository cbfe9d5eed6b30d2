"""What the pages about assignments and marks can ask for."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, HTTPException, Request

from app.teaching.assignments import Assignment, assignment_numbered, assignments_of
from app.teaching.gradebook import Result, results_of
from app.teaching.marks import Mark
from app.teaching.rosters import Enrolment
from app.web.bodies import RowId
from app.web.dependencies import CurrentCourse, Db
from app.web.teach.dependencies import CLASS, CurrentClass, CurrentEnrolment

ASSIGNMENT = CLASS + "/assignments/{assignment_id}"
MARK = CLASS + "/gradebook/{enrolment_id}/{slot_id}"

MAX_FIELDS = 20_000
"""A form may have a box for each learner, or two for each exercise."""


async def posted(request: Request) -> dict[str, str]:
    async with request.form(max_files=0, max_fields=MAX_FIELDS) as form:
        return {name: value for name, value in form.items() if isinstance(value, str)}


Posted = Annotated[dict[str, str], Depends(posted)]


def seal_of(typed: Mapping[str, str]) -> str:
    """A confirmation carries this, so that it holds only for the form that was previewed."""
    fields = sorted(item for item in typed.items() if item[0] != "confirmed")
    return hashlib.sha256(ascii(fields).encode()).hexdigest()


def current_assignment(class_: CurrentClass, assignment_id: RowId, db: Db) -> Assignment:
    with db.read() as connection:
        assignment = assignment_numbered(assignment_id, connection)
    if assignment is None or assignment.class_id != class_.id:
        raise HTTPException(404, f"{class_.name} has no such assignment. It may have been deleted.")
    return assignment


CurrentAssignment = Annotated[Assignment, Depends(current_assignment)]


@dataclass(frozen=True)
class Cell:
    """One learner's mark in one slot."""

    enrolment: Enrolment
    result: Result
    mark: Mark

    @property
    def url(self) -> str:
        row = self.enrolment
        return f"/teach/classes/{row.class_id}/gradebook/{row.id}/{self.mark.slot.id}"


def current_cell(
    class_: CurrentClass, enrolment: CurrentEnrolment, slot_id: RowId, course: CurrentCourse, db: Db
) -> Cell:
    with db.read() as connection:
        for assignment in assignments_of(class_, connection):
            for index, slot in enumerate(assignment.slots):
                if slot.id == slot_id:
                    (result,) = results_of(enrolment, [assignment], course, connection)
                    return Cell(enrolment, result, result.marks[index])
    raise HTTPException(404, f"No assignment of {class_.name} has this exercise any more.")


CurrentCell = Annotated[Cell, Depends(current_cell)]
