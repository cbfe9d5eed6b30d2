"""The sheets of an xlsx file."""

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
    tab: str
    rows: list[SheetRow]
    doubt: str = ""

    def filled(self, numbers: Numbers) -> bytes:
        book, saved = opened(self.data, rich_text=True), io.BytesIO()
        sheet = book[self.tab]
        for (line, column), number in numbers.items():
            if isinstance(cell := sheet.cell(line, column + 1), MergedCell):
                raise SheetError(SheetProblem("The cell for the mark is merged. Unmerge it.", line))
            cell.value = number
        book.save(saved)
        return saved.getvalue()


def worksheets(data: bytes) -> list[Worksheet]:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise SheetError(SheetProblem(TOO_LARGE))
        typed, results = opened(data, read_only=True), opened(data, read_only=True, data_only=True)
        return [
            Worksheet(data, sheet.title, list(rows_of(sheet, results[sheet.title])))
            for sheet in typed.worksheets
            if sheet.sheet_state == "visible"
        ]
    except SheetError:
        raise
    except Exception as error:  # openpyxl has no exception of its own for a damaged file.
        raise SheetError(SheetProblem(UNREADABLE)) from error


def opened(data: bytes, **options: bool) -> openpyxl.Workbook:
    # It warns of styles and extensions that it does not know, which nobody can act on.
    with warnings.catch_warnings(action="ignore"):
        return openpyxl.load_workbook(io.BytesIO(data), **options)


def rows_of(typed: Any, results: Any) -> Iterator[SheetRow]:
    """A formula gives its result or, if it has never been worked out, its own text."""
    # Some programs record a wrong size for the sheet.
    typed.reset_dimensions()
    results.reset_dimensions()
    size = 0
    for line, (cells, worked) in enumerate(zip(typed.rows, results.rows, strict=True), 1):
        if (size := size + len(cells) + 1) > MAX_CELLS:
            raise SheetError(SheetProblem(TOO_LARGE))
        if cells:
            yield SheetRow(line, [shown(*pair) for pair in zip(cells, worked, strict=True)])


def shown(cell: Any, worked: Any) -> str:
    """As it looks on the screen, where 123 in the format 000000 is 000123."""
    if (result := worked.value) is None:
        # The type is "str" when a formula has been worked out, and gave empty text.
        return "" if worked.data_type == "str" else str(cell.value or "")
    if isinstance(result, float) and result.is_integer() and abs(result) < 1e15:
        result = int(result)
    if isinstance(result, int) and re.fullmatch("0+", cell.number_format):
        return str(result).zfill(len(cell.number_format))
    return str(result)
