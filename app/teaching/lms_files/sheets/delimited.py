"""Reads and fills CSV, TSV and similar text files.

The original text is kept, so that filling a cell changes no other byte.
"""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from app.teaching.lms_files.sheets.model import (
    UNREADABLE,
    Numbers,
    SheetError,
    SheetProblem,
    SheetRow,
)
from app.text import FileText, NotText, decode_file

DELIMITERS = ",;\t|"

BAD_QUOTE = "A quotation mark is not closed, or is out of place. Correct it."
GUESSED_ENCODING = "The file was read as {}. If any name looks wrong, save it as CSV UTF-8."


@dataclass(frozen=True)
class DelimitedSheet:
    file: FileText
    delimiter: str
    sheet_name: str = ""

    @property
    def encoding_note(self) -> str:
        if not self.file.is_guessed:
            return ""
        return GUESSED_ENCODING.format(self.file.encoding.capitalize())

    @cached_property
    def lines(self) -> list[str]:
        return list(io.StringIO(self.file.text, newline=""))

    @cached_property
    def rows(self) -> list[SheetRow]:
        reader = csv.reader(
            self.lines, delimiter=self.delimiter, skipinitialspace=True, strict=True
        )
        rows = []
        while (line := reader.line_num + 1) <= len(self.lines):
            try:
                rows.append(SheetRow(line, next(reader)))
            except csv.Error:
                rows.append(SheetRow(line, [], BAD_QUOTE))
        return rows

    @cached_property
    def decimal_separator(self) -> str:
        """The separator that the file uses most. An LMS expects the format that it wrote."""
        # In a comma-separated file, "1,2" may be a list of groups, so require two decimal places.
        # A wrong guess is costly: an LMS that expects 9.25 can read 9,25 as 925.
        decimal = r"\d+([.,])\d\d" if self.delimiter == "," else r"\d+([.,])\d\d?"
        found = (re.fullmatch(decimal, cell) for row in self.rows for cell in row.cells)
        separators = [match[1] for match in found if match]
        return max(".,", key=separators.count)

    def fill(self, numbers: Numbers) -> bytes:
        changes: dict[int, dict[int, Decimal]] = {}
        for (line, column), number in numbers.items():
            changes.setdefault(line, {})[column] = number
        parts = []
        ends = [row.line for row in self.rows[1:]] + [len(self.lines) + 1]
        for row, end in zip(self.rows, ends, strict=True):
            text = "".join(self.lines[row.line - 1 : end - 1])
            parts.append(
                self.fill_row(row, text, changes[row.line]) if row.line in changes else text
            )
        return self.file.encode("".join(parts))

    def fill_row(self, row: SheetRow, text: str, numbers: dict[int, Decimal]) -> str:
        cells = list(raw_cells(row, text))
        line_end = text[len(self.delimiter.join(cells)) :]
        cells += [""] * (max(numbers) + 1 - len(cells))
        for column, number in numbers.items():
            new = f"{number:.2f}".replace(".", self.decimal_separator)
            quoted = cells[column].lstrip(" ").startswith('"') or self.delimiter in new
            cells[column] = f'"{new}"' if quoted else new
        return self.delimiter.join(cells) + line_end


def raw_cells(row: SheetRow, text: str) -> Iterator[str]:
    """Yields each cell's original text, including its leading spaces and quotation marks."""
    for cell in row.cells:
        stripped = text.lstrip(" ")
        quotes = 2 + cell.count('"') if stripped.startswith('"') else 0
        width = len(text) - len(stripped) + len(cell) + quotes
        yield text[:width]
        text = text[width + 1 :]


def read_delimited(data: bytes) -> list[DelimitedSheet]:
    """Returns one sheet for each possible delimiter, or no sheets if the file is empty."""
    try:
        file = decode_file(data)
    except NotText:
        raise SheetError(SheetProblem(UNREADABLE)) from None
    return [DelimitedSheet(file, delimiter) for delimiter in DELIMITERS] if file.text else []
