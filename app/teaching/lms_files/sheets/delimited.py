"""CSV and its relatives. Each row's text is kept, so that one cell can change and nothing else."""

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
ASSUMED = "The file was read as {}. If any name looks wrong, save it as CSV UTF-8."


@dataclass(frozen=True)
class Delimited:
    file: FileText
    delimiter: str
    tab: str = ""

    @property
    def doubt(self) -> str:
        return ASSUMED.format(self.file.encoding.capitalize()) if self.file.is_guessed else ""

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
    def decimal_mark(self) -> str:
        """An LMS reads numbers back in the way that it wrote them."""
        # "1,2" may be a list of groups, and an LMS that wants 9.25 can read 9,25 as 925.
        decimal = r"\d+([.,])\d\d" if self.delimiter == "," else r"\d+([.,])\d\d?"
        found = (re.fullmatch(decimal, cell) for row in self.rows for cell in row.cells)
        marks = [match[1] for match in found if match]
        return max(".,", key=marks.count)

    def filled(self, numbers: Numbers) -> bytes:
        changes: dict[int, dict[int, Decimal]] = {}
        for (line, column), number in numbers.items():
            changes.setdefault(line, {})[column] = number
        parts = []
        ends = [row.line for row in self.rows[1:]] + [len(self.lines) + 1]
        for row, end in zip(self.rows, ends, strict=True):
            text = "".join(self.lines[row.line - 1 : end - 1])
            parts.append(
                self.changed(row, text, changes[row.line]) if row.line in changes else text
            )
        return self.file.encode("".join(parts))

    def changed(self, row: SheetRow, text: str, numbers: dict[int, Decimal]) -> str:
        cells = list(as_typed(row, text))
        line_end = text[len(self.delimiter.join(cells)) :]
        cells += [""] * (max(numbers) + 1 - len(cells))
        for column, number in numbers.items():
            new = f"{number:.2f}".replace(".", self.decimal_mark)
            quoted = cells[column].lstrip(" ").startswith('"') or self.delimiter in new
            cells[column] = f'"{new}"' if quoted else new
        return self.delimiter.join(cells) + line_end


def as_typed(row: SheetRow, text: str) -> Iterator[str]:
    """Each cell as the file spells it, with the spaces before it and its quotation marks."""
    for cell in row.cells:
        bare = text.lstrip(" ")
        quotes = 2 + cell.count('"') if bare.startswith('"') else 0
        width = len(text) - len(bare) + len(cell) + quotes
        yield text[:width]
        text = text[width + 1 :]


def delimited_sheets(data: bytes) -> list[Delimited]:
    try:
        file = decode_file(data)
    except NotText:
        raise SheetError(SheetProblem(UNREADABLE)) from None
    return [Delimited(file, delimiter) for delimiter in DELIMITERS] if file.text else []
