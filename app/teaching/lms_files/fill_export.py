"""Fills marks into an LMS's own export, which the LMS is then sure to recognise."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

from app.accounts.names import normalise_login
from app.errors import UserError
from app.teaching.lms_files.columns import Table, fields_in, normalise_heading
from app.teaching.lms_files.export_csv import Export, MarkColumn
from app.teaching.lms_files.match_roster import match_people
from app.teaching.lms_files.parse_roster import ListedPerson, RosterFile, parse_roster
from app.teaching.lms_files.sheets import SheetError, SheetProblem
from app.teaching.marks.calculate import HUNDREDTH, format_points
from app.teaching.rosters.roster import Enrolment

NOT_MARKS = """section, integration id, root account, institution, department, group, suspended,
    last downloaded from this course, last access, availability, child course id"""
# Canvas's "excused" and "not assigned", and Blackboard's "exempt": someone decided on these.
SET_ASIDE = ("ex", "n/a", "exempt")

# Three digits after a mark are thousands, unless they may be decimals, as in 33.333.
POINTS = re.compile(r"(\d+|[1-9]\d{0,2}(?:[.,'’\s]\d{3})+)(?:[.,](\d\d?))?")
AMBIGUOUS = re.compile(r"\d+[.,]\d\d[1-9]")
BLACKBOARD_POINTS = re.compile(r"\[Total Pts: (\d[\d.,'’\s]*)", re.I)
# What Moodle puts before a title, and what it, Canvas and Blackboard put after.
TRIMMINGS = re.compile(r"^(Assignment|Quiz): | \((Real|\d+)\)$| \[Total Pts:.*", re.I)


@dataclass(frozen=True)
class FillableColumn:
    """A column of the file that could take marks."""

    index: int
    heading: str
    out_of: Decimal | None

    @property
    def title(self) -> str:
        return TRIMMINGS.sub("", self.heading)


@dataclass(frozen=True)
class LmsExport:
    """An LMS's export, matched to a class."""

    listing: RosterFile
    export: Export
    matches: Mapping[ListedPerson, Enrolment]
    blanks: Sequence[FillableColumn]

    @property
    def learners(self) -> dict[ListedPerson, Enrolment]:
        return {mention: row for mention, row in self.matches.items() if not row.withdrawn}

    def suggestions(self) -> dict[FillableColumn, MarkColumn]:
        """Where a heading is the title of exactly one column of marks."""
        found = {blank: columns_called(blank.title, self.export) for blank in self.blanks}
        return {blank: columns[0] for blank, columns in found.items() if len(columns) == 1}

    def notes(self) -> Iterator[SheetProblem]:
        """All that someone should know before they upload the result."""
        yield from self.listing.notes
        for mention in self.listing.mentions:
            if remark := remark_on(mention, self.matches.get(mention)):
                yield SheetProblem(remark, mention.line)
        listed = set(self.matches.values())
        for row in self.export.roster:
            if not row.withdrawn and row not in listed:
                yield SheetProblem(f"{row} is not in the file, so their marks are left out.")

    def filled(
        self,
        choices: Mapping[FillableColumn, MarkColumn],
        zeros: bool = False,
        scale: bool | None = None,
    ) -> bytes:
        """`zeros` writes 0 for want of a mark. `scale` must be given if the points differ."""
        if not choices:
            raise UserError("Choose the marks for at least one column.")
        if scale and not any(blank.out_of for blank in choices):
            message = "The file does not say what the chosen columns are out of, so none can scale."
            raise UserError(message, "scale")
        sheet, numbers = self.listing.table.sheet, {}
        rows = {row.line: row for row in sheet.rows}
        places = [(line, row.id) for x, row in self.learners.items() for line in x.lines]
        for blank, column in choices.items():
            factor = factor_for(blank, column, scale)
            for line, who in places:
                mark, old = column.marks.get(who), rows[line].cell(blank.index)
                if (zeros or mark is not None) and old.lower() not in SET_ASIDE:
                    numbers[line, blank.index] = rounded(Fraction(mark or 0) * factor)
        return sheet.filled(numbers)


def read_lms_export(data: bytes, export: Export) -> LmsExport:
    listing = parse_roster(data)
    matches = match_people(listing.mentions, export.roster)
    template = LmsExport(listing, export, matches, list(blanks_in(listing)))
    if not template.learners:
        raise SheetError(SheetProblem("Nobody in the file is in this class. Is it the right file?"))
    if not template.blanks:
        raise SheetError(
            SheetProblem("No column could take marks. Add one in the LMS, and export again.")
        )
    return template


def blanks_in(listing: RosterFile) -> Iterator[FillableColumn]:
    table = listing.table
    taken = {*table.columns.values(), *(column for column, _ in fields_in(table.header))}
    for index, heading in enumerate(map(str.strip, table.header.cells)):
        points = stated_points(table, index, above=listing.mentions[0].line)
        # Canvas says "(read only)", in the user's language.
        if heading and index not in taken and holds_marks(heading) and not points.startswith("("):
            yield FillableColumn(index, heading, number_from(points) or None)


def number_from(points: str) -> Decimal | None:
    found = POINTS.fullmatch(points.strip())
    if not found or AMBIGUOUS.fullmatch(found[0]):
        return None
    return Decimal("".join(filter(str.isdigit, found[1])) + "." + (found[2] or "0"))


def holds_marks(heading: str) -> bool:
    is_calculated = "[total pts: up to " in heading.lower()
    return not is_calculated and normalise_heading(heading) not in map(
        normalise_heading, NOT_MARKS.split(",")
    )


def stated_points(table: Table, index: int, above: int) -> str:
    heading = table.header.cell(index)
    if found := BLACKBOARD_POINTS.search(heading):
        return found[1]
    if heading.lower().endswith("(percentage)"):
        return "100"
    preamble = [row for row in table.body if row.line < above and row.cell(0)]
    return preamble[0].cell(index) if table.is_canvas and preamble else ""


def columns_called(title: str, export: Export) -> list[MarkColumn]:
    return [
        x
        for x in export.columns
        if normalise_login(title) in (normalise_login(x.title), normalise_login(x.heading))
    ]


def remark_on(mention: ListedPerson, row: Enrolment | None) -> str:
    person = mention.person
    if row is None:
        return f"{person} is not on the roster, and is left as they are."
    if row.withdrawn:
        return f"{person} has withdrawn, and is left as they are."
    if set(person.identifiers()).isdisjoint(row.identifiers()):
        return f"{person} is taken to be {row}, by name alone."
    return f"{person} is taken to be {row}." if "name" in person.differences(row) else ""


def factor_for(blank: FillableColumn, column: MarkColumn, scale: bool | None) -> Fraction:
    if not (blank.out_of and column.out_of) or blank.out_of == column.out_of:
        return Fraction(1)
    if scale is None:
        raise UserError(
            f'"{blank.heading}" is out of {format_points(blank.out_of)}, '
            f'but "{column.title}" is out of {format_points(column.out_of)}. '
            "Say whether to scale the marks.",
            "scale",
        )
    return Fraction(blank.out_of) / Fraction(column.out_of) if scale else Fraction(1)


def rounded(mark: Fraction) -> Decimal:
    return (Decimal(mark.numerator) / mark.denominator).quantize(HUNDREDTH, ROUND_HALF_UP)
