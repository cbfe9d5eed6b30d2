"""The pages for a class's roster and for each of its enrolments."""

from collections import Counter
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Form, Request, Response

from app.accounts.users import find_account
from app.errors import UserError
from app.teaching.classes import Class
from app.teaching.rosters import roster
from app.teaching.rosters.duplicates import find_duplicates
from app.teaching.rosters.enrolment import (
    create_invitations,
    find_similar_enrolments,
    get_enrolled_users,
    invitations_csv,
    likely_enrolments,
    list_applicants,
    unlink_account,
)
from app.teaching.rosters.person import Person
from app.teaching.rosters.roster import Enrolment
from app.web.account.forms import TextField, absolute_url, local_redirect
from app.web.dependencies import Db, Instructor
from app.web.one_time_secrets import NewSecret, redirect_with_secret
from app.web.teach.dependencies import CLASS, CurrentClass, CurrentEnrolment
from app.web.teach.files import csv_download
from app.web.teach.forms import page

ENROLMENT = f"{CLASS}/roster/{{enrolment_id}}"
ACTIONS = {
    "withdraw": roster.withdraw,
    "reinstate": roster.reinstate,
    "release": unlink_account,
    "delete": roster.delete_enrolment,
}

Action = Annotated[Literal["withdraw", "reinstate", "release", "delete"], Form()]

router = APIRouter()


def typed_person(
    name: TextField = "", email: TextField = "", login: TextField = "", student_id: TextField = ""
) -> Person:
    return Person(name, email, login, student_id)


TypedPerson = Annotated[Person, Depends(typed_person)]


@router.get(CLASS)
def roster_page(request: Request, class_: CurrentClass, db: Db) -> Response:
    with db.read() as connection:
        enrolments = roster.get_roster(class_, connection, withdrawn=True)
        users = get_enrolled_users(class_, connection)
        applicants = list_applicants(class_, connection)
    similar = find_similar_enrolments(applicants, enrolments)
    likely = likely_enrolments(similar)
    return page(
        request,
        "rosters/roster",
        class_=class_,
        enrolments=enrolments,
        users=users,
        applicants=applicants,
        similar=similar,
        likely=likely,
        duplicates=find_duplicates(enrolments),
        claim_counts=Counter(likely.values()),
        join_url=absolute_url(request, f"/account/sign-up?code={class_.code}"),
    )


@router.post(f"{CLASS}/invitations")
def invitations(by: Instructor, request: Request, class_: CurrentClass, db: Db) -> Response:
    text = invitations_csv(class_, absolute_url(request, ""), by, db)
    return csv_download(f"{class_.name} invitations.csv", text)


@router.get(f"{CLASS}/add")
def new_enrolment(_: Instructor, request: Request, class_: CurrentClass) -> Response:
    return page(request, "rosters/new-enrolment", class_=class_)


@router.post(f"{CLASS}/add")
def add_enrolment(
    by: Instructor, request: Request, class_: CurrentClass, person: TypedPerson, db: Db
) -> Response:
    try:
        with db.write() as connection:
            enrolment = roster.add_enrolment(class_, person, by, connection)
    except UserError as error:
        return page(request, "rosters/new-enrolment", error, class_=class_, typed=person.details())
    return local_redirect(f"{class_.url}/roster/{enrolment.id}")


@router.get(ENROLMENT)
def show_enrolment(
    request: Request, class_: CurrentClass, enrolment: CurrentEnrolment, db: Db, secret: NewSecret
) -> Response:
    return enrolment_page(request, class_, enrolment, db, secret=secret)


@router.post(ENROLMENT)
def change_enrolment(
    by: Instructor,
    request: Request,
    class_: CurrentClass,
    enrolment: CurrentEnrolment,
    person: TypedPerson,
    db: Db,
) -> Response:
    try:
        with db.write() as connection:
            roster.change_enrolment(class_, enrolment, person, by, connection)
    except UserError as error:
        return enrolment_page(request, class_, enrolment, db, error, typed=person.details())
    return local_redirect(f"{class_.url}/roster/{enrolment.id}?saved")


@router.post(f"{ENROLMENT}/standing")
def change_status(
    by: Instructor, class_: CurrentClass, enrolment: CurrentEnrolment, step: Action, db: Db
) -> Response:
    with db.write() as connection:
        ACTIONS[step](enrolment, by, connection)
    return local_redirect(
        class_.url if step == "delete" else f"{class_.url}/roster/{enrolment.id}?saved"
    )


@router.post(f"{ENROLMENT}/invitation")
def invitation(
    by: Instructor, request: Request, class_: CurrentClass, enrolment: CurrentEnrolment, db: Db
) -> Response:
    with db.write() as connection:
        ((_, path),) = create_invitations([enrolment], by, connection)
    page_url = f"{class_.url}/roster/{enrolment.id}"
    return redirect_with_secret(request, page_url, absolute_url(request, path))


def enrolment_page(
    request: Request,
    class_: Class,
    enrolment: Enrolment,
    db: Db,
    error: UserError | None = None,
    **context: object,
) -> Response:
    with db.read() as connection:
        account = enrolment.learner_id and find_account(enrolment.learner_id, connection)
    context = {"typed": enrolment.details(), "secret": "", **context}
    return page(
        request,
        "rosters/enrolment",
        error,
        class_=class_,
        enrolment=enrolment,
        account=account,
        **context,
    )
