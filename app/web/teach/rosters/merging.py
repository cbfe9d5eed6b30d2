"""The page that merges two enrolments of one learner."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from app.errors import UserError
from app.teaching.classes import Class
from app.teaching.rosters.merging import merge_enrolments, plan_merge
from app.teaching.rosters.roster import Enrolment, get_roster
from app.web.account.forms import local_redirect
from app.web.dependencies import Db, Instructor
from app.web.teach.dependencies import CurrentClass, CurrentEnrolment
from app.web.teach.forms import page
from app.web.teach.rosters.roster import ENROLMENT, TypedPerson

router = APIRouter()


@router.get(f"{ENROLMENT}/merge")
def preview_merge(
    _: Instructor,
    request: Request,
    class_: CurrentClass,
    enrolment: CurrentEnrolment,
    db: Db,
    other: int | None = None,
) -> Response:
    return merge_page(request, class_, enrolment, other, db)


@router.post(f"{ENROLMENT}/merge")
def merge(
    by: Instructor,
    request: Request,
    class_: CurrentClass,
    enrolment: CurrentEnrolment,
    other: Annotated[int, Form()],
    chosen: TypedPerson,
    db: Db,
) -> Response:
    try:
        with db.write() as connection:
            duplicate = find_other(other, get_roster(class_, connection, withdrawn=True))
            kept = merge_enrolments(enrolment, duplicate, chosen.details(), by, connection)
    except UserError as error:
        return merge_page(request, class_, enrolment, None, db, error)
    return local_redirect(f"{class_.url}/roster/{kept.id}?merged")


def find_other(other_id: int, roster: list[Enrolment]) -> Enrolment:
    if found := next((x for x in roster if x.id == other_id), None):
        return found
    raise UserError("That enrolment is not on the roster. It may have been merged already.")


def merge_page(
    request: Request,
    class_: Class,
    enrolment: Enrolment,
    other_id: int | None,
    db: Db,
    error: UserError | None = None,
) -> Response:
    plan = None
    with db.read() as connection:
        roster = get_roster(class_, connection, withdrawn=True)
        try:
            if other_id is not None:
                plan = plan_merge(enrolment, find_other(other_id, roster), connection)
        except UserError as refusal:
            error = refusal
    context = {"enrolment": enrolment, "roster": roster, "other_id": other_id, "plan": plan}
    return page(request, "rosters/merge", error, class_=class_, **context)
