"""Importing a roster: choose a file, see what it would do, and then do just that."""

from fastapi import APIRouter, Request, Response

from app.teaching.importing import carry_out, plan_for, plan_of
from app.teaching.listings import listing_in
from app.teaching.rosters import roster_of
from app.teaching.sheets import SheetError
from app.web.account.forms import go_to
from app.web.dependencies import Db, Instructor
from app.web.teach.dependencies import CLASS, CurrentClass
from app.web.teach.files import MAX_FORM_BYTES, Sent
from app.web.teach.forms import page

router = APIRouter()


@router.get(f"{CLASS}/import")
def choose_file(_: Instructor, request: Request, class_: CurrentClass) -> Response:
    return page(request, "import", class_=class_, faults=[])


@router.post(f"{CLASS}/import", max_body_size=MAX_FORM_BYTES)
def import_file(
    by: Instructor, request: Request, class_: CurrentClass, file: Sent, db: Db
) -> Response:
    previewed = file.form.get("previewed")
    try:
        listing = listing_in(file.data)
        if previewed:
            with db.write() as connection:
                plan = plan_for(class_, listing, connection)
                if plan.fingerprint == previewed:
                    ticked = set(file.form.getlist("withdraw"))
                    leaving = {row.id for row in plan.missing if str(row.id) in ticked}
                    carry_out(plan, class_, leaving, by, connection)
                    return go_to(f"{class_.url}?imported")
        with db.read() as connection:
            plan = plan_of(listing, roster_of(class_, connection, withdrawn=True))
    except SheetError as error:
        return page(request, "import", error, class_=class_, faults=error.faults)
    context = {"file": file, "listing": listing, "plan": plan, "stale": bool(previewed)}
    return page(request, "preview", None, class_=class_, **context)
