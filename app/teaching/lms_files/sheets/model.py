"""The types shared by every spreadsheet format."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Protocol

from app.errors import UserError

UNREADABLE = "This is not a CSV, TSV or xlsx file. Save it as xlsx or as CSV UTF-8."

MAX_LINES = 100_000
MAX_COLUMNS = 5_000
MAX_CELLS = 1_000_000
MAX_TOP_ROWS = 50

Numbers = Mapping[tuple[int, int], Decimal]
"""The numbers to write, by (line number, column index)."""


@dataclass(frozen=True)
class SheetProblem:
    """An error in a file, or a note about how the file was read."""

    message: str
    line: int = 0
    """0 if the problem is about the whole file."""
    includes_line: bool = False
    """True if the message already gives the line number, as in "Lines 2 and 4 have..."."""

    def __str__(self) -> str:
        needs_prefix = self.line and not self.includes_line
        return f"Line {self.line}: {self.message}" if needs_prefix else self.message


class SheetError(UserError):
    """A file cannot be used. `problems` lists the reasons in line order."""

    def __init__(self, *problems: SheetProblem) -> None:
        self.problems = sorted(problems, key=lambda problem: problem.line)
        super().__init__("\n".join(map(str, self.problems)), "file")


@dataclass(frozen=True)
class SheetRow:
    line: int
    """The line on which the row starts, counted from 1."""
    cells: Sequence[str]
    error: str = ""
    """Why the row could not be split into cells, if it could not."""

    def cell(self, column: int) -> str:
        return self.cells[column].strip() if column < len(self.cells) else ""


class Sheet(Protocol):
    @property
    def rows(self) -> Sequence[SheetRow]:
        """The rows that are not empty. Raises SheetError if the sheet is too large."""

    @property
    def top_rows(self) -> Sequence[SheetRow]:
        """The first MAX_TOP_ROWS rows, which are quick to get."""

    @property
    def sheet_name(self) -> str:
        """The sheet's name in its workbook, or "" for a text file."""

    @property
    def legacy_encoding(self) -> str:
        """The encoding of a text file that is not Unicode, and otherwise ""."""

    def fill(self, numbers: Numbers) -> bytes:
        """Returns the whole file, with these numbers written into their cells."""
