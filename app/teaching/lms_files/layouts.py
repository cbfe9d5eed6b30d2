"""Recognises which LMS exported a file."""

import re
from collections.abc import Sequence
from typing import Literal

from app.teaching.lms_files.headings import MAX_HEADING_LENGTH, normalise_heading
from app.teaching.lms_files.sheets import SheetRow

Lms = Literal["canvas", "moodle", "blackboard", "brightspace"]

# Moodle translates its headings, but by default keeps this order in every language.
MOODLE_COLUMNS = {0: "first", 1: "last", 2: "student_id", 5: "email"}
MOODLE_HEADING = re.compile(
    r"\((Real|Percentage|Letter)\)$|^Last downloaded from this course$", re.I
)
BRIGHTSPACE_HEADING = re.compile(r" Points Grade <", re.I)
BLACKBOARD_HEADING = re.compile(r"\[Total Pts:|\|\d+$", re.I)


def recognise_lms(header: SheetRow, body: Sequence[SheetRow]) -> Lms | None:
    cells = [cell.strip() for cell in header.cells]
    headings = {normalise_heading(cell[:MAX_HEADING_LENGTH]) for cell in cells}
    if {"student", "id", "section"} <= headings or {"id", "sisloginid"} <= headings:
        return "canvas"
    # Brightspace ends each line with a cell that holds "#", whatever the language.
    ends_in_hash = body and all(row.cell(len(cells) - 1) == "#" for row in body)
    has_grade_item = any(map(BRIGHTSPACE_HEADING.search, cells))
    if headings & {"orgdefinedid", "endoflineindicator"} or ends_in_hash or has_grade_item:
        return "brightspace"
    if {"lastaccess", "availability"} <= headings or any(map(BLACKBOARD_HEADING.search, cells)):
        return "blackboard"
    is_worksheet = {"identifier", "gradecanbechanged"} <= headings
    if is_worksheet or any(map(MOODLE_HEADING.search, cells)) or has_moodle_order(body):
        return "moodle"
    return None


def has_moodle_order(body: Sequence[SheetRow]) -> bool:
    """True if the first learner's email is sixth, and the time of the download is last."""
    if not body or "@" not in body[0].cell(5):
        return False
    return re.fullmatch(r"[12]\d{9}", body[0].cells[-1]) is not None and (
        len({row.cells[-1] for row in body[:2] if "@" in row.cell(5)}) == 1
    )
