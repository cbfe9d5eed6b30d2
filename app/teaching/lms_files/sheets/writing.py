"""CSV in which text stays text: a spreadsheet would run a name such as =1+1."""

import csv
import io
import re
from collections.abc import Iterable
from decimal import Decimal

CsvValue = str | Decimal | None

# Where a cell could begin. Excel splits at semicolons in much of Europe, and ignores our quotes.
FORMULA = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[-+=@－＋＝＠])")


def as_csv(rows: Iterable[Iterable[CsvValue]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([written(cell) for cell in row] for row in rows)
    return text.getvalue()


def written(cell: CsvValue) -> str:
    if isinstance(cell, str):
        return FORMULA.sub(r"\1'", cell)
    return "" if cell is None else f"{cell:.2f}".rstrip("0").removesuffix(".")


def unescape_text(text: str) -> str:
    """Undoes the two ways in which files keep a cell as text: '=1+1 and ="000123"."""
    if wrapped := re.fullmatch(r'="([^"]*)"', text):
        return wrapped[1]
    return re.sub(r"^'(?=[-+=@\d])", "", text)
