"""The numbers and remarks that staff type into forms."""

import re
import unicodedata
from decimal import Decimal

from app.errors import UserError
from app.teaching.marks.calculate import format_points

MAX_REMARK = 10_000


def parse_decimal(typed: str, low: Decimal | int, high: Decimal | int, field: str) -> Decimal:
    """Either a point or a comma may start the decimals."""
    if re.fullmatch(r"\d{1,9}|\d{0,9}[.,]\d{1,2}", typed := typed.strip()):
        number = Decimal(typed.replace(",", "."))
        if low <= number <= high:
            return number
    bounds = f"{format_points(Decimal(low))} to {format_points(Decimal(high))}"
    raise UserError(f"Give a number from {bounds}, with at most two decimal places.", field)


def parse_integer(typed: str, low: int, high: int, field: str) -> int:
    if re.fullmatch(r"\d{1,9}", typed.strip()) and low <= int(typed) <= high:
        return int(typed)
    raise UserError(f"Give a whole number from {low} to {high}.", field)


def parse_remark(typed: str, field: str, *, if_empty: str = "") -> str:
    """Lines and indents are kept, since it may quote code. `if_empty` is the refusal of none."""
    text = typed.replace("\r\n", "\n").rstrip().lstrip("\n")
    if not text and if_empty:
        raise UserError(if_empty, field)
    if len(text) > MAX_REMARK:
        raise UserError(f"This can be at most {MAX_REMARK:,} characters long.", field)
    if any(unicodedata.category(x) in ("Cc", "Cs") and x not in "\n\t" for x in text):
        raise UserError("This holds a control character. Type it again.", field)
    return text
