"""Reads and fills the sheets of an xlsx file.

A small xlsx file can unpack to gigabytes in many ways (cells, styles, merged ranges), so it is
opened only in a child process with limits on memory and processor time.
"""

import base64
import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from app.teaching.lms_files.sheets.model import (
    MAX_COLUMNS,
    MAX_TOP_ROWS,
    UNREADABLE,
    Numbers,
    SheetError,
    SheetProblem,
    SheetRow,
)

PROGRAM = Path(__file__).with_name("workbook_process.py")
MAX_MEMORY_BYTES = 150_000_000
MAX_TEXT_LENGTH = 8_000_000
# Processor time, so that a busy server does not refuse a good file.
MAX_CPU_SECONDS = 1.6
# A fill also loads every cell's format and writes the file again.
FILL_CPU_SECONDS_PER_CELL = 1e-4
MAX_WALL_SECONDS = 60

TOO_LARGE = "The workbook is too large to read. Save the sheet that you need as CSV."
MESSAGES = {
    "too_large": TOO_LARGE,
    "unreadable": UNREADABLE,
    "merged": "The cell for the mark is merged. Unmerge it.",
}


@dataclass(frozen=True)
class Worksheet:
    data: bytes
    sheet_name: str
    rows: list[SheetRow]
    legacy_encoding: str = ""

    @property
    def top_rows(self) -> list[SheetRow]:
        return self.rows[:MAX_TOP_ROWS]

    def fill(self, numbers: Numbers) -> bytes:
        cells = [(line, column, str(number)) for (line, column), number in numbers.items()]
        extra = FILL_CPU_SECONDS_PER_CELL * sum(len(row.cells) for row in self.rows)
        reply = run_program(self.data, MAX_CPU_SECONDS + extra, sheet=self.sheet_name, fill=cells)
        return base64.b64decode(reply["file"])


def read_workbook(data: bytes) -> list[Worksheet]:
    """Returns the workbook's visible sheets."""
    reply = run_program(data, MAX_CPU_SECONDS, max_columns=MAX_COLUMNS, max_text=MAX_TEXT_LENGTH)
    return [
        Worksheet(data, name, [SheetRow(line, cells) for line, cells in rows])
        for name, rows in reply["sheets"]
    ]


def run_program(data: bytes, cpu_seconds: float, **request: object) -> Any:
    """Sends a request and a workbook to a new child process, and returns its reply."""
    request = {**request, "cpu_seconds": cpu_seconds, "memory_bytes": MAX_MEMORY_BYTES}
    try:
        child = subprocess.run(
            [sys.executable, "-P", PROGRAM],
            input=json.dumps(request).encode() + b"\n" + data,
            capture_output=True,
            timeout=MAX_WALL_SECONDS,
            check=True,
        )
    except subprocess.SubprocessError as error:  # A limit has stopped the process.
        raise SheetError(SheetProblem(TOO_LARGE)) from error
    reply = json.loads(child.stdout)
    if "error" in reply:
        raise SheetError(SheetProblem(MESSAGES[reply["error"]], reply.get("line", 0)))
    return reply
