"""FastAPI dependencies and URL patterns for the pages about assignments and marks."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, HTTPException, Request

from app.teaching.assignments.model import Assignment, find_assignment, list_assignments
from app.teaching.marks.calculate import Mark
from app.teaching.marks.gradebook import AssignmentResult, get_results
from app.teaching.rosters.roster import Enrolment
from app.web.bodies import RowId
from app.web.dependencies import CurrentCourse, Db
from app.web.teach.dependencies import CLASS, CurrentClass, CurrentEnrolment

ASSIGNMENT = CLASS + "/assignments/{assignment_id}"
MARK = CLASS + "/gradebook/{enrolment_id}/{slot_id}"

MAX_FIELDS = 20_000
"""High, because a form can have one field for each learner, or two for each exercise."""


async def form_fields(request: Request) -> dict[str, str]:
    async with request.form(max_files=0, max_fields=MAX_FIELDS) as form:
        return {name: value for name, value in form.items() if isinstance(value, str)}


FormFields = Annotated[dict[str, str], Depends(form_fields)]


def form_digest(typed: Mapping[str, str]) -> str:
    """Returns a hash of a form's values.

    The confirm button sends this hash, so a confirmation is valid only for the values previewed.
    """
    fields = sorted(item for item in typed.items() if item[0] != "confirmed")
    return hashlib.sha256(ascii(fields).encode()).hexdigest()


def current_assignment(class_: CurrentClass, assignment_id: RowId, db: Db) -> Assignment:
    with db.read() as connection:
        assignment = find_assignment(assignment_id, connection)
    if assignment is None or assignment.class_id != class_.id:
        raise HTTPException(404, f"{class_.name} has no such assignment. It may have been deleted.")
    return assignment


CurrentAssignment = Annotated[Assignment, Depends(current_assignment)]


@dataclass(frozen=True)
class LearnerMark:
    """One learner's mark in one slot."""

    enrolment: Enrolment
    result: AssignmentResult
    mark: Mark

    @property
    def url(self) -> str:
        row = self.enrolment
        return f"/teach/classes/{row.class_id}/gradebook/{row.id}/{self.mark.slot.id}"


def current_mark(
    class_: CurrentClass, enrolment: CurrentEnrolment, slot_id: RowId, course: CurrentCourse, db: Db
) -> LearnerMark:
    with db.read() as connection:
        for assignment in list_assignments(class_, connection):
            for index, slot in enumerate(assignment.slots):
                if slot.id == slot_id:
                    (result,) = get_results(enrolment, [assignment], course, connection)
                    return LearnerMark(enrolment, result, result.marks[index])
    raise HTTPException(404, f"No assignment of {class_.name} has this exercise any more.")


CurrentMark = Annotated[LearnerMark, Depends(current_mark)]
