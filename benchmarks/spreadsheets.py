"""Measures the time and memory that huge or hostile spreadsheets take to be read or refused.

python -m benchmarks.spreadsheets
"""

import io
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from decimal import Decimal
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl

from app.teaching.lms_files.parse_roster import parse_roster
from app.teaching.lms_files.sheets import SheetError

SHEET = "xl/worksheets/sheet1.xml"


def roster_rows(count: int = 30, marks: int = 1) -> list[list[object]]:
    header: list[object] = ["Name", "Student ID", *(f"HW {n}" for n in range(marks))]
    return [header, *([f"Learner {n}", f"S{n}", *[10] * marks] for n in range(count))]


def csv_file(count: int = 30, marks: int = 1) -> bytes:
    return "".join(",".join(map(str, row)) + "\n" for row in roster_rows(count, marks)).encode()


def xlsx_file(count: int = 30, marks: int = 1) -> bytes:
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in roster_rows(count, marks):
        book.worksheets[0].append(row)
    book.save(saved)
    return saved.getvalue()


def padded_xlsx(part: str, before: bytes, padding: bytes) -> bytes:
    """Returns a workbook of 30 people, with `padding` inserted into one of its XML parts."""
    saved = io.BytesIO()
    with ZipFile(io.BytesIO(xlsx_file())) as old, ZipFile(saved, "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            xml = old.read(name)
            new.writestr(name, xml.replace(before, padding + before, 1) if name == part else xml)
    return saved.getvalue()


FILES: dict[str, Callable[[], bytes]] = {
    "CSV, 10,000 people, 90 columns": lambda: csv_file(10_000, 88),
    "CSV, a million empty rows": lambda: csv_file() + b",,\n" * 1_000_000,
    "CSV, 8 million newlines": lambda: csv_file() + b"\n" * 7_990_000,
    "CSV, 8 million newlines first": lambda: b"\n" * 7_990_000 + csv_file(),
    "CSV, a line of 8 million cells": lambda: csv_file() + b"," * 7_990_000 + b"x",
    "CSV, a line of 2.6 million words": lambda: csv_file() + "ж,".encode() * 2_660_000,
    "CSV, 1.6 million bad lines": lambda: csv_file() + b'"a"b\n' * 1_590_000,
    "CSV, 8 MB in no known encoding": lambda: csv_file() + b"\x81\x8d\xff\xe9 a\n" * 1_100_000,
    "xlsx, 3,000 people, 20 columns": lambda: xlsx_file(3_000, 18),
    "xlsx, 5 million empty cells": lambda: padded_xlsx(
        SHEET, b"</sheetData>", b"<row>" + b"<c/>" * 5_000_000 + b"</row>"
    ),
    "xlsx, 2 million styles": lambda: padded_xlsx(
        "xl/styles.xml", b"</cellXfs>", b"<xf/>" * 2_000_000
    ),
    "xlsx, a huge merged range, filled": lambda: padded_xlsx(
        SHEET, b"<pageMargins", b'<mergeCells><mergeCell ref="E1:XFD1048576"/></mergeCells>'
    ),
}


def read_file(data: bytes, fill: bool = False) -> str:
    """Reads a roster, and returns the number of people or the start of the refusal."""
    try:
        roster_file = parse_roster(data)
        if fill:
            roster_file.table.sheet.fill({(2, 2): Decimal(1)})
    except SheetError as error:
        return f"refused: {str(error).splitlines()[0][:40]}"
    return f"{len(roster_file.people)} people"


def measure(name: str) -> None:
    """Reads the file on standard input. Memory is this process's peak plus its child's."""
    data, start = sys.stdin.buffer.read(), time.perf_counter()
    outcome = read_file(data, fill=name.endswith("filled"))
    seconds = time.perf_counter() - start
    child = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    print(f"{name:36}{seconds:5.2f} s {(peak_kilobytes() + child) / 1000:4.0f} MB  {outcome}")


def peak_kilobytes() -> int:
    # getrusage would include the peak of the parent, which built the file.
    status = Path("/proc/self/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0])


if __name__ == "__main__":
    if sys.argv[1:]:
        measure(sys.argv[1])
    else:
        for name, make_file in FILES.items():
            command = [sys.executable, "-m", "benchmarks.spreadsheets", name]
            subprocess.run(command, input=make_file(), check=True)
