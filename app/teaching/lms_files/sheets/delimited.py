"""Reads and fills CSV, TSV and similar text files.

The original text is kept, so that filling a cell changes no other byte.
"""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import islice

from app.teaching.lms_files.sheets.model import (
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_LINES,
    MAX_TOP_ROWS,
    UNREADABLE,
    Numbers,
    SheetError,
    SheetProblem,
    SheetRow,
)
from app.text import FileText, NotText, decode_file

DELIMITERS = ",;\t|"

BAD_QUOTE = "A quotation mark is not closed, or is out of place. Correct it."
LONG_CELL = "A cell is too long to read. Shorten it, or close its quotation mark."
TOO_LARGE = (
    f"The file has over {MAX_LINES:,} lines, {MAX_COLUMNS:,} columns or {MAX_CELLS:,} cells. "
    "Delete the rows and columns that you do not need."
)


@dataclass(frozen=True)
class DelimitedSheet:
    file: FileText
    delimiter: str
    sheet_name: str = ""

    @property
    def legacy_encoding(self) -> str:
        return self.file.encoding if self.file.is_guessed else ""

    @cached_property
    def rows(self) -> list[SheetRow]:
        return [row for row, _ in self.read_rows()]

    @cached_property
    def top_rows(self) -> list[SheetRow]:
        return [row for row, _ in islice(self.read_rows(), MAX_TOP_ROWS)]

    def read_rows(self) -> Iterator[tuple[SheetRow, slice]]:
        """Yields each row that is not empty, with its position in the file's text."""
        stream = io.StringIO(self.file.text, newline="")
        reader = csv.reader(stream, delimiter=self.delimiter, skipinitialspace=True, strict=True)
        # A spreadsheet may save a million empty rows after the last real one.
        end = len(self.file.text.rstrip(f'{DELIMITERS}" \r\n'))
        # Count before parsing, since a single row can have millions of cells.
        if self.file.text.count(self.delimiter, 0, end) > MAX_CELLS:
            raise SheetError(SheetProblem(TOO_LARGE))
        while (start := stream.tell()) < end:
            line = reader.line_num + 1
            try:
                cells, error = next(reader), ""
            except csv.Error:
                is_long = stream.tell() - start > csv.field_size_limit()
                cells, error = [], LONG_CELL if is_long else BAD_QUOTE
            if reader.line_num > MAX_LINES or any(islice(cells, MAX_COLUMNS, None)):
                raise SheetError(SheetProblem(TOO_LARGE))
            if error or any(map(str.strip, cells)):
                yield SheetRow(line, cells[:MAX_COLUMNS], error), slice(start, stream.tell())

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
        text, parts, copied = self.file.text, [], 0
        for row, span in self.read_rows():
            if row.line in changes:
                parts.append(text[copied : span.start])
                parts.append(self.fill_row(row, text[span], changes[row.line]))
                copied = span.stop
        return self.file.encode("".join(parts) + text[copied:])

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


def read_delimited(data: bytes, encoding: str = "") -> list[DelimitedSheet]:
    """Returns one sheet for each possible delimiter, or no sheets if the file is empty."""
    try:
        file = decode_file(data, encoding=encoding)
    except NotText:
        raise SheetError(SheetProblem(UNREADABLE)) from None
    if encoding and file.text and not is_same_encoding(encoding, file.encoding):
        raise SheetError(SheetProblem(f'The file is not in the encoding "{encoding}".'))
    return [DelimitedSheet(file, delimiter) for delimiter in DELIMITERS] if file.text else []


def is_same_encoding(first: str, second: str) -> bool:
    try:
        return codecs.lookup(first).name == codecs.lookup(second).name
    except (LookupError, ValueError):
        return False
