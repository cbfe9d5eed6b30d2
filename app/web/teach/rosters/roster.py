"""A class's roster, and each row of it."""

from collections import Counter
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Form, Request, Response

from app.accounts.users import find_account
from app.errors import UserError
from app.teaching.classes import Class
from app.teaching.rosters import enrolment, roster
from app.teaching.rosters.person import Person
from app.teaching.rosters.roster import Enrolment
from app.web.account.forms import TextField, absolute_url, local_redirect
from app.web.dependencies import Db, Instructor
from app.web.teach.dependencies import CLASS, CurrentClass, CurrentEnrolment
from app.web.teach.files import csv_download
from app.web.teach.forms import page

ROW = f"{CLASS}/roster/{{enrolment_id}}"
STEPS = {
    "withdraw": roster.withdraw,
    "reinstate": roster.reinstate,
    "release": enrolment.unlink_account,
    "delete": roster.delete_enrolment,
}

Step = Annotated[Literal["withdraw", "reinstate", "release", "delete"], Form()]

router = APIRouter()


def typed_person(
    name: TextField = "", email: TextField = "", login: TextField = "", student_id: TextField = ""
) -> Person:
    return Person(name, email, login, student_id)


TypedPerson = Annotated[Person, Depends(typed_person)]


@router.get(CLASS)
def roster_page(request: Request, class_: CurrentClass, db: Db) -> Response:
    with db.read() as connection:
        rows = roster.get_roster(class_, connection, withdrawn=True)
        members = enrolment.get_enrolled_users(class_, connection)
        applicants = enrolment.list_applicants(class_, connection)
    resembling = enrolment.find_similar_enrolments(applicants, rows)
    likely = enrolment.likely_enrolments(resembling)
    return page(
        request,
        "rosters/roster",
        class_=class_,
        rows=rows,
        members=members,
        applicants=applicants,
        resembling=resembling,
        likely=likely,
        claims=Counter(likely.values()),
        join_url=absolute_url(request, f"/account/sign-up?code={class_.code}"),
    )


@router.post(f"{CLASS}/invitations")
def invitations(by: Instructor, request: Request, class_: CurrentClass, db: Db) -> Response:
    with db.write() as connection:
        text = enrolment.invitations_csv(class_, absolute_url(request, ""), by, connection)
    return csv_download(f"{class_.name} invitations.csv", text)


@router.get(f"{CLASS}/add")
def new_row(_: Instructor, request: Request, class_: CurrentClass) -> Response:
    return page(request, "rosters/new-enrolment", class_=class_)


@router.post(f"{CLASS}/add")
def add_row(
    by: Instructor, request: Request, class_: CurrentClass, person: TypedPerson, db: Db
) -> Response:
    try:
        with db.write() as connection:
            row = roster.add_enrolment(class_, person, by, connection)
    except UserError as error:
        return page(request, "rosters/new-enrolment", error, class_=class_, typed=person.details())
    return local_redirect(f"{class_.url}/roster/{row.id}")


@router.get(ROW)
def one_row(request: Request, class_: CurrentClass, row: CurrentEnrolment, db: Db) -> Response:
    return row_page(request, class_, row, db)


@router.post(ROW)
def change_row(
    by: Instructor,
    request: Request,
    class_: CurrentClass,
    row: CurrentEnrolment,
    person: TypedPerson,
    db: Db,
) -> Response:
    try:
        with db.write() as connection:
            roster.change_enrolment(class_, row, person, by, connection)
    except UserError as error:
        return row_page(request, class_, row, db, error, typed=person.details())
    return local_redirect(f"{class_.url}/roster/{row.id}?saved")


@router.post(f"{ROW}/standing")
def change_standing(
    by: Instructor, class_: CurrentClass, row: CurrentEnrolment, step: Step, db: Db
) -> Response:
    with db.write() as connection:
        STEPS[step](row, by, connection)
    return local_redirect(class_.url if step == "delete" else f"{class_.url}/roster/{row.id}?saved")


@router.post(f"{ROW}/invitation")
def invitation(
    by: Instructor, request: Request, class_: CurrentClass, row: CurrentEnrolment, db: Db
) -> Response:
    with db.write() as connection:
        ((_, path),) = enrolment.create_invitations([row], by, connection)
    return row_page(request, class_, row, db, link=absolute_url(request, path))


def row_page(
    request: Request,
    class_: Class,
    row: Enrolment,
    db: Db,
    error: UserError | None = None,
    **context: object,
) -> Response:
    with db.read() as connection:
        holder = row.learner_id and find_account(row.learner_id, connection)
    context = {"typed": row.details(), "link": "", **context}
    return page(
        request, "rosters/enrolment", error, class_=class_, row=row, holder=holder, **context
    )
