"""Fills marks into a gradebook that an LMS exported, so that the LMS will accept the file."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

from app.accounts.names import normalise_login
from app.errors import UserError
from app.teaching.lms_files.columns import ReadingChoices, Table
from app.teaching.lms_files.export_csv import GradebookExport, MarkColumn
from app.teaching.lms_files.headings import normalise_heading
from app.teaching.lms_files.match_roster import match_people
from app.teaching.lms_files.parse_roster import ListedPerson, RosterFile, parse_roster
from app.teaching.lms_files.sheets import SheetError, SheetProblem
from app.teaching.marks.calculate import HUNDREDTH, format_points
from app.teaching.rosters.roster import Enrolment

NON_MARK_HEADINGS = """section, integration id, root account, institution, department, group,
    suspended, last downloaded from this course, last access, availability, child course id"""
# Canvas's "excused" and "not assigned", and Blackboard's "exempt". A teacher set these on
# purpose, so they are never overwritten.
EXCUSED_VALUES = ("ex", "n/a", "exempt")

# A separator followed by three digits groups thousands, unless the digits could be decimal places,
# as in 33.333.
POINTS = re.compile(r"(\d+|[1-9]\d{0,2}(?:[.,'’\s]\d{3})+)(?:[.,](\d\d?))?")
AMBIGUOUS_POINTS = re.compile(r"\d+[.,]\d\d[1-9]")
BLACKBOARD_POINTS = re.compile(r"\[Total Pts: (\d[\d.,'’\s]*)", re.I)
# The text that Moodle adds before a title, and that Moodle, Canvas and Blackboard add after it.
TITLE_AFFIXES = re.compile(r"^(Assignment|Quiz): | \((Real|\d+)\)$| \[Total Pts:.*", re.I)


@dataclass(frozen=True)
class FillableColumn:
    """A column of the LMS's file that can be filled with marks."""

    index: int
    heading: str
    out_of: Decimal | None

    @property
    def title(self) -> str:
        return TITLE_AFFIXES.sub("", self.heading)


@dataclass(frozen=True)
class LmsExport:
    """An LMS's exported gradebook, with its people matched to a class's roster."""

    roster_file: RosterFile
    export: GradebookExport
    matches: Mapping[ListedPerson, Enrolment]
    fillable_columns: Sequence[FillableColumn]

    @property
    def learners(self) -> dict[ListedPerson, Enrolment]:
        """The matches whose enrolments are not withdrawn."""
        return {
            listed: enrolment
            for listed, enrolment in self.matches.items()
            if not enrolment.withdrawn
        }

    def suggested_choices(self) -> dict[FillableColumn, MarkColumn]:
        """Pairs each fillable column with the only column of marks that has the same title."""
        found = {
            fillable: find_mark_columns(fillable.title, self.export)
            for fillable in self.fillable_columns
        }
        return {fillable: columns[0] for fillable, columns in found.items() if len(columns) == 1}

    def notes(self) -> Iterator[SheetProblem]:
        """Yields what the instructor should know before uploading the filled file to the LMS."""
        yield from self.roster_file.notes
        for listed in self.roster_file.people:
            if note := describe_match(listed, self.matches.get(listed)):
                yield SheetProblem(note, listed.line)
        matched = set(self.matches.values())
        for enrolment in self.export.roster:
            if not enrolment.withdrawn and enrolment not in matched:
                yield SheetProblem(f"{enrolment} is not in the file, so their marks are left out.")

    def fill(
        self,
        choices: Mapping[FillableColumn, MarkColumn],
        zeros: bool = False,
        scale: bool | None = None,
    ) -> bytes:
        """Returns the file with marks written into the chosen columns.

        With `zeros`, a learner who has no mark gets 0. `scale` must be True or False if a column is
        out of different points from its marks.
        """
        if not choices:
            raise UserError("Choose the marks for at least one column.")
        if scale and not any(fillable.out_of for fillable in choices):
            message = (
                "The file does not say what the chosen columns are out of, "
                "so the marks cannot be scaled."
            )
            raise UserError(message, "scale")
        sheet, numbers = self.roster_file.table.sheet, {}
        rows = {row.line: row for row in sheet.rows}
        targets = [
            (line, enrolment.id)
            for listed, enrolment in self.learners.items()
            for line in listed.lines
        ]
        for fillable, column in choices.items():
            factor = scale_factor(fillable, column, scale)
            for line, enrolment_id in targets:
                mark, old = column.marks.get(enrolment_id), rows[line].cell(fillable.index)
                if (zeros or mark is not None) and old.lower() not in EXCUSED_VALUES:
                    numbers[line, fillable.index] = round_mark(Fraction(mark or 0) * factor)
        return sheet.fill(numbers)


def read_lms_export(data: bytes, export: GradebookExport) -> LmsExport:
    roster_file = parse_roster(data, ReadingChoices(ignore_status=True))
    matches = match_people(roster_file.people, export.roster)
    lms_export = LmsExport(roster_file, export, matches, list(find_fillable_columns(roster_file)))
    if not lms_export.learners:
        raise SheetError(SheetProblem("Nobody in the file is in this class. Is it the right file?"))
    if not lms_export.fillable_columns:
        raise SheetError(
            SheetProblem("The file has no column for marks. Add one in the LMS, and export again.")
        )
    return lms_export


def find_fillable_columns(roster_file: RosterFile) -> Iterator[FillableColumn]:
    table = roster_file.table
    for index, heading in enumerate(map(str.strip, table.header.cells)):
        points = stated_points(table, index, first_learner_line=roster_file.people[0].line)
        # Canvas gives a calculated column's points as "(read only)", in the user's language.
        if (
            heading
            and index not in table.detail_columns
            and is_mark_heading(heading)
            and not points.startswith("(")
        ):
            yield FillableColumn(index, heading, parse_stated_points(points) or None)


def parse_stated_points(points: str) -> Decimal | None:
    """Parses a number such as "1,000.00". Returns None if it is invalid or ambiguous."""
    found = POINTS.fullmatch(points.strip())
    if not found or AMBIGUOUS_POINTS.fullmatch(found[0]):
        return None
    return Decimal("".join(filter(str.isdigit, found[1])) + "." + (found[2] or "0"))


def is_mark_heading(heading: str) -> bool:
    is_calculated = "[total pts: up to " in heading.lower()
    excluded = map(normalise_heading, NON_MARK_HEADINGS.split(","))
    return not is_calculated and normalise_heading(heading) not in excluded


def stated_points(table: Table, index: int, first_learner_line: int) -> str:
    """Returns what the file says a column is out of, as text, or "" if it does not say."""
    heading = table.header.cell(index)
    if found := BLACKBOARD_POINTS.search(heading):
        return found[1]
    if heading.lower().endswith("(percentage)"):
        return "100"
    preamble = [row for row in table.body if row.line < first_learner_line and row.cell(0)]
    return preamble[0].cell(index) if table.is_canvas and preamble else ""


def find_mark_columns(title: str, export: GradebookExport) -> list[MarkColumn]:
    """Returns the columns of marks that have this title or heading, ignoring letter case."""
    return [
        column
        for column in export.columns
        if normalise_login(title)
        in (normalise_login(column.title), normalise_login(column.heading))
    ]


def describe_match(listed: ListedPerson, enrolment: Enrolment | None) -> str:
    """Returns a note if the person is unknown, withdrawn or not an exact match; otherwise ""."""
    person = listed.person
    if enrolment is None:
        return f"{person} is not on the roster, so their cells are not changed."
    if enrolment.withdrawn:
        return f"{person} has withdrawn, so their cells are not changed."
    if set(person.identifiers()).isdisjoint(enrolment.identifiers()):
        return f"{person} was matched to {enrolment} by name alone."
    if "name" in person.differences(enrolment):
        return f"{person} was matched to {enrolment}."
    return ""


def scale_factor(fillable: FillableColumn, column: MarkColumn, scale: bool | None) -> Fraction:
    if not (fillable.out_of and column.out_of) or fillable.out_of == column.out_of:
        return Fraction(1)
    if scale is None:
        raise UserError(
            f'"{fillable.heading}" is out of {format_points(fillable.out_of)}, '
            f'but "{column.title}" is out of {format_points(column.out_of)}. '
            "Choose whether to scale the marks.",
            "scale",
        )
    return Fraction(fillable.out_of) / Fraction(column.out_of) if scale else Fraction(1)


def round_mark(mark: Fraction) -> Decimal:
    return (Decimal(mark.numerator) / mark.denominator).quantize(HUNDREDTH, ROUND_HALF_UP)
