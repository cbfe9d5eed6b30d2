"""A sheet, whatever kind of file it came in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Protocol

from app.errors import UserError

UNREADABLE = "This is not a CSV, TSV or xlsx file. Save it as xlsx or as CSV UTF-8."

Numbers = Mapping[tuple[int, int], Decimal]
"""What to write, by line and by column."""


@dataclass(frozen=True)
class SheetProblem:
    message: str
    line: int = 0
    """0 if it is about the whole file."""

    def __str__(self) -> str:
        needs_place = self.line and not self.message.startswith("Lines ")
        return f"Line {self.line}: {self.message}" if needs_place else self.message


class SheetError(UserError):
    def __init__(self, *faults: SheetProblem) -> None:
        self.faults = sorted(faults, key=lambda fault: fault.line)
        super().__init__("\n".join(map(str, self.faults)), "file")


@dataclass(frozen=True)
class SheetRow:
    line: int
    """Where it starts, as an editor or a spreadsheet counts."""
    cells: Sequence[str]
    fault: str = ""
    """Why it could not be split into cells."""

    def cell(self, column: int) -> str:
        return self.cells[column].strip() if column < len(self.cells) else ""


class Sheet(Protocol):
    @property
    def rows(self) -> Sequence[SheetRow]: ...

    @property
    def tab(self) -> str:
        """Its name in its workbook. Text has none."""

    @property
    def doubt(self) -> str:
        """What had to be assumed in reading it."""

    def filled(self, numbers: Numbers) -> bytes:
        """The whole file again, with these cells changed."""
