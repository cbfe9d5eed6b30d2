"""CSV and its relatives. Each row's text is kept, so that one cell can change and nothing else."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from bs4.dammit import UnicodeDammit

from app.teaching.sheets.model import UNREADABLE, Fault, Numbers, Row, SheetError

DELIMITERS = ",;\t|"
BOM = "\ufeff"
ENCODINGS = ["utf-8", "windows-1252"]
"""Tried in turn, where there is no byte order mark."""

BAD_QUOTE = "A quotation mark is not closed, or is out of place. Correct it."
ASSUMED = "The file was read as {}. If any name looks wrong, save it as CSV UTF-8."


@dataclass(frozen=True)
class Delimited:
    text: str
    encoding: str
    delimiter: str
    tab: str = ""

    @property
    def doubt(self) -> str:
        return "" if self.encoding.startswith("utf") else ASSUMED.format(self.encoding.capitalize())

    @cached_property
    def lines(self) -> list[str]:
        return list(io.StringIO(self.text.removeprefix(BOM), newline=""))

    @cached_property
    def rows(self) -> list[Row]:
        reader = csv.reader(
            self.lines, delimiter=self.delimiter, skipinitialspace=True, strict=True
        )
        rows = []
        while (line := reader.line_num + 1) <= len(self.lines):
            try:
                rows.append(Row(line, next(reader)))
            except csv.Error:
                rows.append(Row(line, [], BAD_QUOTE))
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
        parts = [BOM] if self.text.startswith(BOM) else []
        ends = [row.line for row in self.rows[1:]] + [len(self.lines) + 1]
        for row, end in zip(self.rows, ends, strict=True):
            text = "".join(self.lines[row.line - 1 : end - 1])
            parts.append(
                self.changed(row, text, changes[row.line]) if row.line in changes else text
            )
        return "".join(parts).encode(self.encoding)

    def changed(self, row: Row, text: str, numbers: dict[int, Decimal]) -> str:
        cells = list(as_typed(row, text))
        line_end = text[len(self.delimiter.join(cells)) :]
        cells += [""] * (max(numbers) + 1 - len(cells))
        for column, number in numbers.items():
            new = f"{number:.2f}".replace(".", self.decimal_mark)
            quoted = cells[column].lstrip(" ").startswith('"') or self.delimiter in new
            cells[column] = f'"{new}"' if quoted else new
        return self.delimiter.join(cells) + line_end


def as_typed(row: Row, text: str) -> Iterator[str]:
    """Each cell as the file spells it, with the spaces before it and its quotation marks."""
    for cell in row.cells:
        bare = text.lstrip(" ")
        quotes = 2 + cell.count('"') if bare.startswith('"') else 0
        width = len(text) - len(bare) + len(cell) + quotes
        yield text[:width]
        text = text[width + 1 :]


def delimited_sheets(data: bytes) -> list[Delimited]:
    # Of an empty text, UnicodeDammit logs that it could not be decoded.
    if data in (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return []
    encoding = UnicodeDammit(data, user_encodings=ENCODINGS).original_encoding or "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeError:
        raise SheetError(Fault(UNREADABLE)) from None
    # Binary formats show themselves at once. A stray NUL further on is one line's fault.
    if "\0" in text[:32]:
        raise SheetError(Fault(UNREADABLE))
    return [Delimited(text, encoding, delimiter) for delimiter in DELIMITERS]
