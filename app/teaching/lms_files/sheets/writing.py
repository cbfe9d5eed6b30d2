"""Writes CSV with text escaped, so that a spreadsheet does not run a name such as =1+1."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

from app.teaching.lms_files.sheets.model import Numbers, SheetRow

CsvValue = str | Decimal | None

# Matches wherever a cell could start with a formula. That includes after a semicolon: in much of
# Europe, Excel splits cells there and ignores our quotation marks.
FORMULA_START = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[-+=@－＋＝＠])")


def as_csv(rows: Iterable[Iterable[CsvValue]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([format_cell(cell) for cell in row] for row in rows)
    return text.getvalue()


def filled_csv(rows: Sequence[SheetRow], numbers: Numbers) -> str:
    """Returns a workbook's rows as CSV, with these numbers written into their cells."""

    def cell(row: SheetRow, column: int) -> str:
        value = numbers.get((row.line, column), row.cell(column))
        # An LMS could not read Moodle's "-" for no mark, or a negative mark, if it were escaped.
        is_mark = column > 0 and re.fullmatch(r"-[\d.]*", str(value))
        return str(value) if is_mark else format_cell(value)

    text, columns = io.StringIO(), range(max(len(row.cells) for row in rows))
    csv.writer(text).writerows([cell(row, column) for column in columns] for row in rows)
    return text.getvalue()


def format_cell(cell: CsvValue) -> str:
    if isinstance(cell, str):
        return FORMULA_START.sub(r"\1'", cell)
    return "" if cell is None else f"{cell:.2f}".rstrip("0").removesuffix(".")


def unescape_text(text: str) -> str:
    """Removes the two escapes that files use to keep a cell as text: '=1+1 and ="000123"."""
    if wrapped := re.fullmatch(r'="([^"]*)"', text):
        return wrapped[1]
    return re.sub(r"^'(?=[-+=@\d])", "", text)
