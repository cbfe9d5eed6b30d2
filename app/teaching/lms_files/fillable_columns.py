"""Finds the columns of an LMS's export that can take marks, and what each is out of.

Every LMS reads an imported number as points. A column that holds anything else, such as
percentages or letters, is refused, with the way to get one that holds points.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal

from app.teaching.lms_files.columns import Table
from app.teaching.lms_files.headings import normalise_heading, normalise_list
from app.teaching.lms_files.layouts import Lms
from app.teaching.lms_files.parse_roster import RosterFile

NON_MARK_HEADINGS = normalise_list(
    """section, integration id, root account, institution, department, group, suspended,
    last downloaded from this course, last access, availability, child course id,
    end-of-line indicator"""
)

# A separator followed by three digits groups thousands, unless the digits could be decimal places,
# as in 33.333.
POINTS = re.compile(r"(\d+|[1-9]\d{0,2}(?:[.,'’\s]\d{3})+)(?:[.,](\d\d?))?")
AMBIGUOUS_POINTS = re.compile(r"\d+[.,]\d\d[1-9]")
NOT_POINTS = re.compile(
    r"p(er|ro|or|our)[czs]ent|процент|パーセン|百分|^(letter|lettre|lettera|letra|litera|note)$",
    re.I,
)
"""Matches the words for a percentage or a letter grade, in several languages."""

CANVAS_TOTAL = re.compile(r"(Current|Final|Override) (Score|Points|Grade|Status)( \(.*\))?$", re.I)
CANVAS_ID = re.compile(r" \(\d+\)$")

# Moodle writes "Activity: Title (Display type)", in the user's language.
MOODLE_COLUMN = re.compile(r"(?:(?:Assignment|Quiz): )?(?P<title>.*) \((?P<display>[^()]*)\)", re.I)
MOODLE_POINTS = normalise_list("real, punkte, brut, reale, cijfer, rzeczywista, 実データ")

BLACKBOARD_COLUMN = re.compile(
    r"(?P<title>.*?) *\[Total Pts: (?P<points>\d[\d.,'’\s]*)?(?P<display>[^\]]*)\].*", re.I
)
BLACKBOARD_REFUSAL = (
    "is not shown as a score, so Blackboard may not read a number in it as points. "
    'Set the column to show "Score" (in Ultra, "Points"), and download again.'
)

BRIGHTSPACE_COLUMN = re.compile(
    r"(?P<title>.*?) (?P<value>Points Grade|Weighted Grade|Scheme Symbol|Grade Symbol|Text Grade)"
    r"(?: *<(?P<type>\w*).*)?",
    re.I,
)
BRIGHTSPACE_POINTS = re.compile(r"<.*?MaxPoints: ?(\d+(?:[.,]\d+)?)", re.I)
BRIGHTSPACE_TOTAL = re.compile(r"(Subtotal|Final Grade) (Numerator|Denominator|Scheme)", re.I)


@dataclass(frozen=True)
class LmsColumn:
    """A column of marks in an LMS's file."""

    index: int
    heading: str
    title: str
    """The heading, without what the LMS adds to it."""
    out_of: Decimal | None = None
    refusal: str = ""
    """Why the column cannot be filled, and what to do instead. It follows the column's name."""


def find_lms_columns(roster_file: RosterFile) -> Iterator[LmsColumn]:
    """Yields the columns that hold marks. Those that the LMS calculates are left out."""
    table = roster_file.table
    if worksheet_column := read_moodle_worksheet(table):
        yield worksheet_column
        return
    read = READERS[table.lms]
    for index, heading in enumerate(map(str.strip, table.header.cells)):
        is_detail = index in table.detail_columns or normalise_heading(heading) in NON_MARK_HEADINGS
        if heading and not is_detail and (column := read(index, heading, table)):
            yield column


def parse_points(points: str) -> Decimal | None:
    """Parses a number such as "1,000.00". Returns None if it is 0, invalid or ambiguous."""
    found = POINTS.fullmatch(points.strip())
    if not found or AMBIGUOUS_POINTS.fullmatch(found[0]):
        return None
    return Decimal("".join(filter(str.isdigit, found[1])) + "." + (found[2] or "0")) or None


def read_plain_column(index: int, heading: str, table: Table) -> LmsColumn:
    return LmsColumn(index, heading, CANVAS_ID.sub("", heading))


def read_canvas_column(index: int, heading: str, table: Table) -> LmsColumn | None:
    # "Points Possible" may be translated. It is the first row with a name, and has no ID.
    first = next((row for row in table.body if row.cell(0)), None)
    points = first.cell(index) if first and not (first.cell(1) or first.cell(2)) else ""
    # A calculated column's points are "(read only)", also translated.
    if points.startswith("(") or (CANVAS_TOTAL.search(heading) and not CANVAS_ID.search(heading)):
        return None
    return LmsColumn(index, heading, CANVAS_ID.sub("", heading), parse_points(points))


def read_moodle_column(index: int, heading: str, table: Table) -> LmsColumn | None:
    found = MOODLE_COLUMN.fullmatch(heading)
    title, display = found.groups() if found else (heading, "")
    if display.lower() == "feedback" or title.lower() in ("course total", "category total"):
        return None
    if NOT_POINTS.search(display) or any("%" in cell for cell in table.sample(index)):
        refusal = (
            "does not hold points, but Moodle reads every imported number as points. "
            'Export again, with "Real" under "Grade export display types".'
        )
        return LmsColumn(index, heading, title, refusal=refusal)
    is_known = normalise_heading(display) in MOODLE_POINTS
    return LmsColumn(index, heading, title if is_known else heading)


def read_moodle_worksheet(table: Table) -> LmsColumn | None:
    """Reads the grading worksheet of one assignment, whose every row gives the maximum."""
    headings = [normalise_heading(cell) for cell in table.header.cells]
    if not {"identifier", "grade", "gradecanbechanged"} <= set(headings):
        return None
    index = headings.index("grade")
    heading = table.header.cell(index)
    if "maximumgrade" not in headings:
        refusal = 'is graded on a scale. In Moodle, change the grade\'s type to "Point".'
        return LmsColumn(index, heading, heading, refusal=refusal)
    maximum = next(iter(table.sample(headings.index("maximumgrade"))), "")
    return LmsColumn(index, heading, heading, parse_points(maximum))


def read_blackboard_column(index: int, heading: str, table: Table) -> LmsColumn | None:
    if not (found := BLACKBOARD_COLUMN.fullmatch(heading)):
        # The part in brackets is translated in other languages.
        refusal = BLACKBOARD_REFUSAL if NOT_POINTS.search(heading.partition("[")[2]) else ""
        return LmsColumn(index, heading, re.sub(r" *\|\d+$", "", heading), refusal=refusal)
    if not found["points"]:  # A calculated column is out of "up to 100".
        return None
    out_of, display = parse_points(found["points"]), found["display"].strip().lower()
    # Blackboard does not document how it reads a number in such a column, unless both ways agree.
    if display in ("", "score") or (display == "percentage" and out_of == 100):
        return LmsColumn(index, heading, found["title"], out_of)
    return LmsColumn(index, heading, found["title"], refusal=BLACKBOARD_REFUSAL)


def read_brightspace_column(index: int, heading: str, table: Table) -> LmsColumn | None:
    if BRIGHTSPACE_TOTAL.search(heading):
        return None
    points = BRIGHTSPACE_POINTS.search(heading)
    out_of = (Decimal(points[1].replace(",", ".")) or None) if points else None
    if not (found := BRIGHTSPACE_COLUMN.fullmatch(heading)):
        refusal = f'is not a grade item to Brightspace. Call it "{heading} Points Grade".'
        return LmsColumn(index, heading, heading, refusal=refusal)
    if (found["type"] or "numeric").lower() != "numeric":
        refusal = 'is not a numeric grade item. In Brightspace, make one of the type "Numeric".'
    elif found["value"].lower() != "points grade":
        refusal = 'does not hold points. Export again, with "Points grade" under "Grade Values".'
    else:
        return LmsColumn(index, heading, found["title"], out_of)
    return LmsColumn(index, heading, found["title"], refusal=refusal)


READERS: dict[Lms | None, Callable[[int, str, Table], LmsColumn | None]] = {
    None: read_plain_column,
    "canvas": read_canvas_column,
    "moodle": read_moodle_column,
    "blackboard": read_blackboard_column,
    "brightspace": read_brightspace_column,
}
