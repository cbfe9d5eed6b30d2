"""The gradebook to take away: as CSV, or filled into the LMS's own export."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from app.errors import UserError
from app.teaching.assignments.model import list_assignments
from app.teaching.lms_files.export_csv import Export, MarkColumn, get_export, ungraded_warning
from app.teaching.lms_files.fill_export import FillableColumn, LmsExport, read_lms_export
from app.teaching.lms_files.sheets import SheetError
from app.web.dependencies import CurrentCourse, Db, Instructor
from app.web.teach.dependencies import CLASS, CurrentClass
from app.web.teach.files import MAX_FORM_BYTES, Upload, csv_download, download
from app.web.teach.forms import page

SCALE = {"yes": True, "no": False}

router = APIRouter()


def current_export(class_: CurrentClass, course: CurrentCourse, db: Db) -> Export:
    with db.read() as connection:
        return get_export(class_, course, connection)


CurrentExport = Annotated[Export, Depends(current_export)]


@router.get(f"{CLASS}/export")
def choose_export(
    request: Request, class_: CurrentClass, course: CurrentCourse, db: Db
) -> Response:
    with db.read() as connection:
        has_marks = bool(list_assignments(class_, connection))
        warning = ungraded_warning(class_, course, connection)
    return page(
        request, "marks/export", class_=class_, has_marks=has_marks, warning=warning, faults=[]
    )


@router.get(f"{CLASS}/export.csv")
def export_csv(class_: CurrentClass, export: CurrentExport) -> Response:
    return csv_download(f"{class_.name} gradebook.csv", export.as_csv())


@router.post(f"{CLASS}/export", max_body_size=MAX_FORM_BYTES)
def fill(
    _: Instructor, request: Request, class_: CurrentClass, file: Upload, export: CurrentExport
) -> Response:
    try:
        template = read_lms_export(file.data, export)
    except SheetError as error:
        marks = {"has_marks": bool(export.columns), "warning": export.warning}
        return page(request, "marks/export", error, class_=class_, faults=error.faults, **marks)
    context = {"class_": class_, "file": file, "template": template}
    if "download" not in file.form:
        return page(request, "marks/fill-export", None, choices=template.suggestions(), **context)
    choices = choices_in(file, template)
    try:
        scale = SCALE.get(str(file.form.get("scale")))
        return download(file.name, template.filled(choices, "zeros" in file.form, scale))
    except UserError as error:
        return page(request, "marks/fill-export", error, choices=choices, **context)


def choices_in(file: Upload, template: LmsExport) -> dict[FillableColumn, MarkColumn]:
    columns = {column.key: column for column in template.export.columns}
    keys = {blank: str(file.form.get(f"column-{blank.index}")) for blank in template.blanks}
    return {blank: columns[key] for blank, key in keys.items() if key in columns}
