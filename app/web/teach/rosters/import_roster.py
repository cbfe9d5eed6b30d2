"""The pages for importing a roster: choose a file, preview the changes, and confirm them."""

from fastapi import APIRouter, Request, Response

from app.teaching.lms_files.import_roster import apply_import, plan_class_import, plan_import
from app.teaching.lms_files.parse_roster import parse_roster
from app.teaching.lms_files.sheets import SheetError
from app.teaching.rosters.roster import get_roster
from app.web.account.forms import local_redirect
from app.web.dependencies import Db, Instructor
from app.web.teach.dependencies import CLASS, CurrentClass
from app.web.teach.files import MAX_FORM_BYTES, Upload
from app.web.teach.forms import page

router = APIRouter()


@router.get(f"{CLASS}/import")
def choose_file(_: Instructor, request: Request, class_: CurrentClass) -> Response:
    return page(request, "rosters/import", class_=class_, file_problems=[])


@router.post(f"{CLASS}/import", max_body_size=MAX_FORM_BYTES)
def import_file(
    by: Instructor, request: Request, class_: CurrentClass, file: Upload, db: Db
) -> Response:
    previewed = file.form.get("previewed")
    try:
        roster_file = parse_roster(file.data)
        if previewed:
            with db.write() as connection:
                plan = plan_class_import(class_, roster_file, connection)
                if plan.fingerprint == previewed:
                    ticked = set(file.form.getlist("withdraw"))
                    withdraw_ids = {
                        enrolment.id for enrolment in plan.missing if str(enrolment.id) in ticked
                    }
                    apply_import(plan, class_, withdraw_ids, by, connection)
                    return local_redirect(f"{class_.url}?imported")
        with db.read() as connection:
            plan = plan_import(roster_file, get_roster(class_, connection, withdrawn=True))
    except SheetError as error:
        return page(request, "rosters/import", error, class_=class_, file_problems=error.problems)
    context = {"file": file, "roster_file": roster_file, "plan": plan, "stale": bool(previewed)}
    return page(request, "rosters/import-preview", None, class_=class_, **context)
