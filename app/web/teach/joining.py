"""Asking to join a class by its code, and an instructor's answer."""

from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Request, Response
from pydantic import Field

from app.accounts import AccountError, Learner
from app.teaching import joining
from app.teaching.classes import class_with_code
from app.teaching.errors import TeachingError
from app.teaching.rosters import classes_of, roster_of
from app.web.account.forms import Ticked, Typed, go_to
from app.web.bodies import RowId
from app.web.dependencies import Db, Instructor, Member, limited
from app.web.rates import Rate
from app.web.teach.dependencies import CLASS, CurrentClass
from app.web.teach.forms import page

CODES = Rate("class codes", burst=10, per_minute=2)

# An account's id and, unless they are to have a new row, the id of the row that was shown.
Pair = Annotated[str, Field(pattern=r"^[0-9]{1,9}:[0-9]{0,9}$")]

router = APIRouter()


@router.get("/classes")
def own_classes(learner: Member, request: Request, db: Db, code: str = "") -> Response:
    return own_page(request, learner, db, code)


@router.post("/classes", dependencies=[limited(CODES)])
def ask_to_join(learner: Member, request: Request, db: Db, code: Typed = "") -> Response:
    with db.write() as connection:
        if class_ := class_with_code(code, connection):
            joining.ask_to_join(class_, learner, connection)
            return go_to("/classes")
    error = TeachingError("No class has this code. Check it with your instructor.", "code")
    return own_page(request, learner, db, code, error)


@router.get(f"{CLASS}/requests/{{learner_id}}")
def one_request(
    _: Instructor, request: Request, class_: CurrentClass, learner_id: RowId, db: Db
) -> Response:
    with db.read() as connection:
        applicants = {x.id: x for x in joining.applicants_to(class_, connection)}
        rows = roster_of(class_, connection, withdrawn=True)
    if not (applicant := applicants.get(learner_id)):
        raise HTTPException(404, "This request has been answered already.")
    alike = joining.resembling([applicant], rows)[applicant.id]
    return page(request, "request", class_=class_, applicant=applicant, rows=rows, alike=alike)


@router.post(f"{CLASS}/requests")
def answer(
    by: Instructor,
    class_: CurrentClass,
    db: Db,
    chosen: Annotated[list[Pair], Form(default_factory=list)],
    decline: Ticked = False,
) -> Response:
    if not chosen:
        return go_to(f"{class_.url}?unticked")
    with db.write() as connection:
        applicants = {x.id: x for x in joining.applicants_to(class_, connection)}
        for number, row in (pair.split(":") for pair in chosen):
            if not (learner := applicants.get(int(number))):
                continue  # Someone else has just answered.
            if decline:
                joining.decline(class_, learner, by, connection)
            else:
                joining.approve(class_, learner, int(row) if row else None, by, connection)
    return go_to(class_.url)


def own_page(
    request: Request, learner: Learner, db: Db, code: str, error: AccountError | None = None
) -> Response:
    with db.read() as connection:
        joined, asked = classes_of(learner, connection), joining.classes_asked(learner, connection)
    return page(request, "join", error, joined=joined, asked=asked, typed={"code": code})
