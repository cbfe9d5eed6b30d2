"""The pages on which a learner asks to join a class by its code, and an instructor answers."""

from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Request, Response
from pydantic import Field

from app.accounts import User
from app.errors import UserError
from app.teaching.classes import find_class_by_code
from app.teaching.rosters import enrolment
from app.teaching.rosters.roster import get_roster, list_learner_classes
from app.web.account.forms import Checkbox, TextField, local_redirect
from app.web.bodies import RowId
from app.web.dependencies import AccountUser, Db, Instructor, rate_limited
from app.web.rate_limits import Rate
from app.web.teach.dependencies import CLASS, CurrentClass
from app.web.teach.forms import page

CLASS_CODE_RATE = Rate("class codes", burst=10, per_minute=2)

# "USER_ID:ENROLMENT_ID", with the enrolment that the page showed. "USER_ID:" asks for a new one.
Choice = Annotated[str, Field(pattern=r"^[0-9]{1,9}:[0-9]{0,9}$")]

router = APIRouter()


@router.get("/classes")
def your_classes(learner: AccountUser, request: Request, db: Db, code: str = "") -> Response:
    return your_classes_page(request, learner, db, code)


@router.post("/classes", dependencies=[rate_limited(CLASS_CODE_RATE)])
def ask_to_join(learner: AccountUser, request: Request, db: Db, code: TextField = "") -> Response:
    with db.write() as connection:
        if class_ := find_class_by_code(code, connection):
            enrolment.ask_to_join(class_, learner, connection)
            return local_redirect("/classes")
    error = UserError("No class has this code. Check it with your instructor.", "code")
    return your_classes_page(request, learner, db, code, error)


@router.get(f"{CLASS}/requests/{{learner_id}}")
def join_request_page(
    _: Instructor, request: Request, class_: CurrentClass, learner_id: RowId, db: Db
) -> Response:
    with db.read() as connection:
        applicants = {user.id: user for user in enrolment.list_applicants(class_, connection)}
        roster = get_roster(class_, connection, withdrawn=True)
    if not (applicant := applicants.get(learner_id)):
        raise HTTPException(404, "This request has been answered already.")
    similar = enrolment.find_similar_enrolments([applicant], roster)[applicant.id]
    return page(
        request,
        "rosters/join-request",
        class_=class_,
        applicant=applicant,
        roster=roster,
        similar=similar,
    )


@router.post(f"{CLASS}/requests")
def answer_requests(
    by: Instructor,
    class_: CurrentClass,
    db: Db,
    chosen: Annotated[list[Choice], Form(default_factory=list)],
    decline: Checkbox = False,
) -> Response:
    if not chosen:
        return local_redirect(f"{class_.url}?unticked")
    with db.write() as connection:
        applicants = {user.id: user for user in enrolment.list_applicants(class_, connection)}
        for learner_id, enrolment_id in (choice.split(":") for choice in chosen):
            if not (learner := applicants.get(int(learner_id))):
                continue  # Another instructor has just answered this request.
            if decline:
                enrolment.decline(class_, learner, by, connection)
            else:
                enrolment.approve(
                    class_, learner, int(enrolment_id) if enrolment_id else None, by, connection
                )
    return local_redirect(class_.url)


def your_classes_page(
    request: Request, learner: User, db: Db, code: str, error: UserError | None = None
) -> Response:
    with db.read() as connection:
        joined = list_learner_classes(learner, connection)
        requested = enrolment.list_requested_classes(learner, connection)
    return page(
        request, "rosters/join", error, joined=joined, requested=requested, typed={"code": code}
    )
