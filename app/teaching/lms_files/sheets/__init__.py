"""Spreadsheets: read as rows of text, filled in without being disturbed, and written safely."""

from collections.abc import Sequence

from app.teaching.lms_files.sheets.delimited import delimited_sheets
from app.teaching.lms_files.sheets.model import Sheet, SheetError, SheetProblem, SheetRow
from app.teaching.lms_files.sheets.workbook import worksheets
from app.teaching.lms_files.sheets.writing import as_csv

__all__ = ["MAX_BYTES", "Sheet", "SheetError", "SheetProblem", "SheetRow", "as_csv", "read_sheets"]

MAX_BYTES = 8_000_000


def read_sheets(data: bytes) -> Sequence[Sheet]:
    """Each sheet of a workbook, or text split in each way that it could be.

    The content decides, never the name: Blackboard's ".xls" is text.
    """
    if len(data) > MAX_BYTES:
        limit = MAX_BYTES // 1_000_000
        raise SheetError(
            SheetProblem(f"The file is over {limit} MB. Export it with fewer columns.")
        )
    return worksheets(data) if data.startswith(b"PK\x03\x04") else delimited_sheets(data)
