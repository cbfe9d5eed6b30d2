"""Finds the sheet, the delimiter and the header row of a roster or an LMS's gradebook."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.teaching.lms_files.headings import STATUS_FIELDS, recognise_heading
from app.teaching.lms_files.sheets import Sheet, SheetError, SheetProblem, SheetRow

MAX_COLUMNS_TO_SEARCH = 100
MAX_SHEETS = 50


@dataclass(frozen=True)
class HeaderCandidate:
    sheet: Sheet
    row: SheetRow
    """For a sheet that has no header, a row of empty cells on line 0."""
    field_count: int
    """How many of a person's details the row's headings name."""


def find_headers(sheets: Sequence[Sheet], line: int | None) -> list[HeaderCandidate]:
    """Returns the header of each sheet that is not empty, the most likely one first.

    `line` is the header's line if the instructor has given it, or 0 if there is no header.
    """
    if len(sheets) > MAX_SHEETS:
        message = f"The workbook has over {MAX_SHEETS} sheets. Save the one that you need as CSV."
        raise SheetError(SheetProblem(message))
    if not (sheets := [sheet for sheet in sheets if sheet.top_rows]):
        raise SheetError(SheetProblem("The file is empty."))
    found = [header for sheet in sheets if (header := find_header(sheet, line))]
    if not found:
        raise SheetError(SheetProblem(f"Line {line} is empty, so it cannot be the header."))
    return sorted(found, key=lambda x: (-x.field_count, -len(x.row.cells)))


def find_header(sheet: Sheet, line: int | None) -> HeaderCandidate | None:
    rows = sheet.top_rows
    if line:
        rows = rows if line <= rows[-1].line else sheet.rows
        row = next((row for row in rows if row.line == line), None)
        return HeaderCandidate(sheet, row, count_fields(row)) if row else None
    missing = HeaderCandidate(sheet, SheetRow(0, [""] * max(len(row.cells) for row in rows)), 0)
    if line == 0:
        return missing
    best = max(rows, key=lambda row: (count_fields(row), count_filled(row) > 1))
    if count_fields(best):
        return HeaderCandidate(sheet, best, count_fields(best))
    # No heading is known. A title fills fewer cells than the table does.
    widest = max(map(count_filled, rows))
    first = next(row for row in rows if 3 * count_filled(row) >= 2 * widest)
    return missing if has_email(first) else HeaderCandidate(sheet, first, 0)


def count_fields(row: SheetRow) -> int:
    meanings = map(recognise_heading, row.cells[:MAX_COLUMNS_TO_SEARCH])
    count = len({meaning.field for meaning in meanings if meaning} - STATUS_FIELDS)
    # A learner's row can have one known word, such as the role "Student".
    return 0 if count == 1 and has_email(row) else count


def count_filled(row: SheetRow) -> int:
    return sum(map(bool, row.cells[:MAX_COLUMNS_TO_SEARCH]))


def has_email(row: SheetRow) -> bool:
    return any("@" in cell for cell in row.cells[:MAX_COLUMNS_TO_SEARCH])
