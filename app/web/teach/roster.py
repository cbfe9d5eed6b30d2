"""A class's roster, and each row of it."""

from collections import Counter
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Form, Request, Response

from app.accounts import AccountError
from app.accounts.users import account_numbered
from app.teaching import joining, rosters
from app.teaching.classes import Class
from app.teaching.people import Person
from app.teaching.rosters import Enrolment
from app.web.account.forms import Typed, absolute, go_to
from app.web.dependencies import Db, Instructor
from app.web.teach.dependencies import CLASS, CurrentClass, CurrentEnrolment
from app.web.teach.files import csv_download
from app.web.teach.forms import page

ROW = f"{CLASS}/roster/{{enrolment_id}}"
STEPS = {
    "withdraw": rosters.withdraw,
    "reinstate": rosters.reinstate,
    "release": joining.release,
    "delete": rosters.delete_row,
}

Step = Annotated[Literal["withdraw", "reinstate", "release", "delete"], Form()]

router = APIRouter()


def typed_person(
    name: Typed = "", email: Typed = "", login: Typed = "", student_id: Typed = ""
) -> Person:
    return Person(name, email, login, student_id)


TypedPerson = Annotated[Person, Depends(typed_person)]


@router.get(CLASS)
def roster(request: Request, class_: CurrentClass, db: Db) -> Response:
    with db.read() as connection:
        rows = rosters.roster_of(class_, connection, withdrawn=True)
        members = joining.members_of(class_, connection)
        applicants = joining.applicants_to(class_, connection)
    resembling = joining.resembling(applicants, rows)
    likely = joining.likely_rows(resembling)
    return page(
        request,
        "roster",
        class_=class_,
        rows=rows,
        members=members,
        applicants=applicants,
        resembling=resembling,
        likely=likely,
        claims=Counter(likely.values()),
        join_url=absolute(request, f"/account/sign-up?code={class_.code}"),
    )


@router.post(f"{CLASS}/invitations")
def invitations(by: Instructor, request: Request, class_: CurrentClass, db: Db) -> Response:
    with db.write() as connection:
        text = joining.invitations_csv(class_, absolute(request, ""), by, connection)
    return csv_download(f"{class_.name} invitations.csv", text)


@router.get(f"{CLASS}/add")
def new_row(_: Instructor, request: Request, class_: CurrentClass) -> Response:
    return page(request, "new-row", class_=class_)


@router.post(f"{CLASS}/add")
def add_row(
    by: Instructor, request: Request, class_: CurrentClass, person: TypedPerson, db: Db
) -> Response:
    try:
        with db.write() as connection:
            row = rosters.add_row(class_, person, by, connection)
    except AccountError as error:
        return page(request, "new-row", error, class_=class_, typed=person.details())
    return go_to(f"{class_.url}/roster/{row.id}")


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
            rosters.change_row(class_, row, person, by, connection)
    except AccountError as error:
        return row_page(request, class_, row, db, error, typed=person.details())
    return go_to(f"{class_.url}/roster/{row.id}?saved")


@router.post(f"{ROW}/standing")
def change_standing(
    by: Instructor, class_: CurrentClass, row: CurrentEnrolment, step: Step, db: Db
) -> Response:
    with db.write() as connection:
        STEPS[step](row, by, connection)
    return go_to(class_.url if step == "delete" else f"{class_.url}/roster/{row.id}?saved")


@router.post(f"{ROW}/invitation")
def invitation(
    by: Instructor, request: Request, class_: CurrentClass, row: CurrentEnrolment, db: Db
) -> Response:
    with db.write() as connection:
        ((_, path),) = joining.invite([row], by, connection)
    return row_page(request, class_, row, db, link=absolute(request, path))


def row_page(
    request: Request,
    class_: Class,
    row: Enrolment,
    db: Db,
    error: AccountError | None = None,
    **context: object,
) -> Response:
    with db.read() as connection:
        holder = row.learner_id and account_numbered(row.learner_id, connection)
    context = {"typed": row.details(), "link": "", **context}
    return page(request, "row", error, class_=class_, row=row, holder=holder, **context)
