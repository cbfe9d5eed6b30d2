"""Spreadsheets: read as rows of text, filled in without being disturbed, and written safely."""

from collections.abc import Sequence

from app.teaching.sheets.delimited import delimited_sheets
from app.teaching.sheets.model import Fault, Row, Sheet, SheetError
from app.teaching.sheets.workbook import worksheets
from app.teaching.sheets.writing import as_csv

__all__ = ["MAX_BYTES", "Fault", "Row", "Sheet", "SheetError", "as_csv", "readings_of"]

MAX_BYTES = 8_000_000


def readings_of(data: bytes) -> Sequence[Sheet]:
    """Each sheet of a workbook, or text split in each way that it could be.

    The content decides, never the name: Blackboard's ".xls" is text.
    """
    if len(data) > MAX_BYTES:
        limit = MAX_BYTES // 1_000_000
        raise SheetError(Fault(f"The file is over {limit} MB. Export it with fewer columns."))
    return worksheets(data) if data.startswith(b"PK\x03\x04") else delimited_sheets(data)
