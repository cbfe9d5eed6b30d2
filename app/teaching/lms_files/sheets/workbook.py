"""Reads and fills the sheets of an xlsx file."""

import io
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from zipfile import ZipFile

import openpyxl
from openpyxl.cell import MergedCell

from app.teaching.lms_files.sheets.model import (
    UNREADABLE,
    Numbers,
    SheetError,
    SheetProblem,
    SheetRow,
)

MAX_UNPACKED_BYTES = 100_000_000
MAX_CELLS = 2_000_000
TOO_LARGE = "The workbook is too large to read. Save the sheet that you need as CSV."


@dataclass(frozen=True)
class Worksheet:
    data: bytes
    sheet_name: str
    rows: list[SheetRow]
    encoding_note: str = ""

    def fill(self, numbers: Numbers) -> bytes:
        book, saved = open_workbook(self.data, rich_text=True), io.BytesIO()
        sheet = book[self.sheet_name]
        for (line, column), number in numbers.items():
            if isinstance(cell := sheet.cell(line, column + 1), MergedCell):
                raise SheetError(SheetProblem("The cell for the mark is merged. Unmerge it.", line))
            cell.value = number
        book.save(saved)
        return saved.getvalue()


def read_workbook(data: bytes) -> list[Worksheet]:
    """Returns the workbook's visible sheets."""
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise SheetError(SheetProblem(TOO_LARGE))
        formulas, results = (
            open_workbook(data, read_only=True),
            open_workbook(data, read_only=True, data_only=True),
        )
        return [
            Worksheet(data, sheet.title, list(read_rows(sheet, results[sheet.title])))
            for sheet in formulas.worksheets
            if sheet.sheet_state == "visible"
        ]
    except SheetError:
        raise
    except Exception as error:  # openpyxl has no exception of its own for a damaged file.
        raise SheetError(SheetProblem(UNREADABLE)) from error


def open_workbook(data: bytes, **options: bool) -> openpyxl.Workbook:
    # openpyxl warns about styles and extensions that it does not know. Users cannot fix those.
    with warnings.catch_warnings(action="ignore"):
        return openpyxl.load_workbook(io.BytesIO(data), **options)


def read_rows(formulas: Any, results: Any) -> Iterator[SheetRow]:
    """Yields a sheet's rows, given the sheet opened with its formulas and with their results."""
    # Some programs record a wrong size for the sheet.
    formulas.reset_dimensions()
    results.reset_dimensions()
    size = 0
    for line, (cells, calculated) in enumerate(zip(formulas.rows, results.rows, strict=True), 1):
        if (size := size + len(cells) + 1) > MAX_CELLS:
            raise SheetError(SheetProblem(TOO_LARGE))
        if cells:
            yield SheetRow(line, [cell_text(*pair) for pair in zip(cells, calculated, strict=True)])


def cell_text(cell: Any, calculated: Any) -> str:
    """Returns the text that a spreadsheet shows: 123 in the format 000000 is "000123".

    A formula gives its result or, if it has never been calculated, its own text.
    """
    if (result := calculated.value) is None:
        # The type is "str" when a formula has been calculated and gave empty text.
        return "" if calculated.data_type == "str" else str(cell.value or "")
    if isinstance(result, float) and result.is_integer() and abs(result) < 1e15:
        result = int(result)
    if isinstance(result, int) and re.fullmatch("0+", cell.number_format):
        return str(result).zfill(len(cell.number_format))
    return str(result)
