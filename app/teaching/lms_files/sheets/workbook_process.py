"""The program that opens an xlsx file for `workbook.py`, under limits on memory and time.

Standard input is a line of JSON and then the file. Standard output is JSON. The program imports
nothing from Etude, so that it starts quickly.
"""

import base64
import io
import json
import re
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from typing import Any

Reply = dict[str, object]


def main() -> None:
    request, data = json.loads(sys.stdin.buffer.readline()), sys.stdin.buffer.read()
    # openpyxl imports these if it can. They are slow to load, and NumPy would exceed the limit.
    unused: dict[str, Any] = {"numpy": None, "pandas": None}
    sys.modules.update(unused)
    set_limits(request["memory_bytes"], request["cpu_seconds"])
    try:
        reply = fill(data, request) if "fill" in request else read(data, request)
    except MemoryError:
        reply = {"error": "too_large"}
    except Exception:  # openpyxl has no exception of its own for a damaged file.
        reply = {"error": "unreadable"}
    sys.stdout.buffer.write(json.dumps(reply, ensure_ascii=False).encode(errors="replace"))


def set_limits(memory_bytes: int, cpu_seconds: float) -> None:
    if sys.platform != "win32":
        import resource

        signal.setitimer(signal.ITIMER_PROF, max(cpu_seconds - time.process_time(), 0.01))
        with suppress(ValueError):  # macOS refuses this limit, and a lower one may be set already.
            resource.setrlimit(resource.RLIMIT_AS, (memory_bytes, memory_bytes))


def open_workbook(data: bytes, **options: bool) -> Any:
    import openpyxl

    return openpyxl.load_workbook(io.BytesIO(data), **options)


def read(data: bytes, request: Any) -> Reply:
    """Returns each visible sheet's name and its rows that are not empty, as (line, cells)."""
    sheets, length = [], 0
    for sheet in open_workbook(data, read_only=True).worksheets:
        if sheet.sheet_state != "visible":
            continue
        rows = []
        for line, cells in enumerate(read_rows(sheet, data), 1):
            if text := "".join(cells).strip():
                while not cells[-1]:
                    cells.pop()
                length += len(text) + 4 * len(cells)
                if length > request["max_text"] or len(cells) > request["max_columns"]:
                    return {"error": "too_large"}
                rows.append((line, cells))
        sheets.append((sheet.title, rows))
    return {"sheets": sheets}


def read_rows(sheet: Any, data: bytes) -> Iterator[list[str]]:
    """Yields the text of each row's cells."""
    # Some programs record a wrong size for the sheet.
    sheet.reset_dimensions()
    results = None
    for line, cells in enumerate(sheet.rows, 1):
        # openpyxl gives formulas or their results. Open the file again only if there is a formula.
        if results is None and any(cell.data_type == "f" for cell in cells):
            calculated = open_workbook(data, read_only=True, data_only=True)[sheet.title]
            calculated.reset_dimensions()
            results = calculated.iter_rows(min_row=line)
        pairs = zip(cells, next(results) if results else cells, strict=True)
        yield [cell_text(*pair) for pair in pairs]


def cell_text(cell: Any, calculated: Any) -> str:
    """Returns the text that a spreadsheet shows: 123 in the format 000000 is "000123".

    A formula gives its result or, if it has never been calculated, its own text.
    """
    if (result := calculated.value) is None:
        # The type is "str" when a formula has been calculated and gave empty text.
        return "" if calculated.data_type == "str" else str(cell.value or "")
    if isinstance(result, float) and result.is_integer() and abs(result) < 1e15:
        result = int(result)
    if isinstance(result, int) and re.fullmatch("0+", cell.number_format):
        return str(result).zfill(len(cell.number_format))
    return str(result)


def fill(data: bytes, request: Any) -> Reply:
    """Returns the whole file, with the request's numbers written into their cells."""
    from openpyxl.cell import MergedCell

    book, saved = open_workbook(data, rich_text=True), io.BytesIO()
    sheet = book[request["sheet"]]
    for line, column, number in request["fill"]:
        if isinstance(cell := sheet.cell(line, column + 1), MergedCell):
            return {"error": "merged", "line": line}
        cell.value = Decimal(number)
    book.save(saved)
    return {"file": base64.b64encode(saved.getvalue()).decode()}


if __name__ == "__main__":
    main()
