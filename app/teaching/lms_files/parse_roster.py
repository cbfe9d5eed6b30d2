"""Parses the people that a roster file lists."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from app.errors import UserError
from app.teaching.lms_files.columns import Table, find_table, normalise_heading
from app.teaching.lms_files.sheets import SheetError, SheetProblem, SheetRow, read_sheets
from app.teaching.lms_files.sheets.writing import unescape_text
from app.teaching.rosters.person import (
    IDENTIFIERS,
    LABELS,
    Person,
    PersonKey,
    clean_text,
    combine_details,
    validate_person,
)

MAX_PEOPLE = 10_000
NAME_FIELDS = {"name", "first", "last"}
EMPTY_VALUES = ("-", "–", "—", "n/a", "#n/a")
SUMMARY_ROW = re.compile(
    r"#|\d|(grand )?totals?\b|(count|average)(:|$)|(generat|export|print)ed\b", re.I
)
CANVAS_TEST_STUDENT = "Test Student"


@dataclass(frozen=True)
class ListedPerson:
    """A person in a file, with the numbers of all the lines that list them."""

    person: Person
    lines: tuple[int, ...]

    @property
    def line(self) -> int:
        return self.lines[0]


@dataclass
class RosterFile:
    table: Table
    people: list[ListedPerson] = field(default_factory=list)
    """Each person once, in the file's order."""
    notes: list[SheetProblem] = field(default_factory=list)
    """Notes on what was left out or assumed."""


def parse_roster(data: bytes) -> RosterFile:
    """Returns the file's people. Raises one SheetError that reports every invalid row."""
    table = find_table(read_sheets(data))
    roster_file, problems = RosterFile(table, notes=list(table_warnings(table))), []
    positions: dict[PersonKey, int] = {}
    for row in table.body:
        try:
            if person := parse_row(row, roster_file):
                add_person(ListedPerson(person, (row.line,)), roster_file, positions)
        except SheetError as error:
            problems.extend(error.problems)
        except UserError as error:
            problems.append(SheetProblem(str(error), row.line))
        if len(roster_file.people) > MAX_PEOPLE:
            raise SheetError(
                SheetProblem(f"The file lists over {MAX_PEOPLE:,} people. Split it up.")
            )
    if not problems and not roster_file.people:
        problems.append(SheetProblem("Nobody is listed below this header.", table.header.line))
    if problems:
        raise SheetError(*problems)
    return roster_file


def table_warnings(table: Table) -> Iterator[SheetProblem]:
    if table.sheet.encoding_note:
        yield SheetProblem(table.sheet.encoding_note)
    if table.columns.keys() & NAME_FIELDS in ({"first"}, {"last"}):
        message = 'Names may be incomplete: there is only one of "First name" and "Last name".'
        yield SheetProblem(message, table.header.line)
    # An unknown email column is not used, since it may hold the addresses of parents or tutors.
    for heading in () if "email" in table.columns else table.header.cells:
        if "email" in normalise_heading(heading):
            hint = 'If it holds the learners\' own addresses, call it "Email".'
            yield SheetProblem(
                f'The column "{clean_text(heading)}" is left out. {hint}', table.header.line
            )


def parse_row(row: SheetRow, roster_file: RosterFile) -> Person | None:
    """Returns the row's person, or None for a skipped row. Raises UserError for an invalid row."""
    table = roster_file.table
    if row.error:
        raise UserError(row.error)
    if not clean_text("".join(row.cells)) or row.cells == table.header.cells:
        return None
    cells = read_fields(row, table)
    if table.is_canvas and not any(cells.get(key) for key in ("id", *IDENTIFIERS)):
        return None  # Canvas's "Manual Posting" and "Points Possible" rows, in any language.
    person = make_person(cells, table)
    if reason := reason_to_skip(person, table):
        roster_file.notes.append(SheetProblem(f"Left out, because {reason}.", row.line))
        return None
    validate_row(row, table, person)
    return validate_person(person)


def read_fields(row: SheetRow, table: Table) -> dict[str, str]:
    cells = {key: unescape_text(row.cell(column)) for key, column in table.columns.items()}
    return {
        key: "" if text.lower() in EMPTY_VALUES else clean_text(text) for key, text in cells.items()
    }


def make_person(cells: dict[str, str], table: Table) -> Person:
    email, login = cells.get("email", "").removeprefix("mailto:"), cells.get("login", "")
    # Canvas's ID column is internal to Canvas, so use it only if the export has no login column.
    fallback_id = "" if table.is_canvas and "login" in cells else cells.get("id", "")
    student_id = cells.get("student_id", fallback_id)
    name = make_name(cells, table) if cells.keys() & NAME_FIELDS else email or login or student_id
    return Person(name, email, login, student_id)


def make_name(cells: dict[str, str], table: Table) -> str:
    name, first, last = (cells.get(key, "") for key in ("name", "first", "last"))
    if table.is_canvas and name.count(",") == 1:
        last, first = name.split(",")
    elif not (first and last):
        if set((first or last).split()) < set(name.split()):
            return name
        # Next to a "Surname" or "Vorname" column, "Name" holds the other half of the name.
        first, last = first or name, last or (name if first else "")
    return clean_text(f"{first} {last}")


def reason_to_skip(person: Person, table: Table) -> str:
    """Returns why a row is not a learner, or "" if it is one."""
    if not (first := next(filter(None, person.details().values()), "")):
        return "it names nobody"
    if table.is_canvas and person.name == CANVAS_TEST_STUDENT and not person.student_id:
        return "it is Canvas's test student"
    if SUMMARY_ROW.match(person.name) and not person.identifiers():
        return f'"{person.name}" is not a learner'
    if normalise_heading(first) in ("total", "totals") and "@" not in person.email:
        return "it is a total"
    return ""


def validate_row(row: SheetRow, table: Table, person: Person) -> None:
    """Refuses damage that would put wrong text in a field and still pass `validate_person`."""
    if not table.sheet.sheet_name:
        width, needed = len(table.header.cells), max(table.columns.values()) + 1
        counts = f"The header has {width} cells, and this line has {len(row.cells)}."
        if "".join(row.cells[width:]).strip():
            raise UserError(f"{counts} Put any text that contains a comma in quotation marks.")
        if len(row.cells) < needed:
            raise UserError(f"{counts} Add the missing cells, or delete the line.")
    if any(re.search("[\r\n]", row.cell(column)) for column in table.columns.values()):
        raise UserError("A cell contains a line break. Remove it, or close the quotation mark.")
    if re.fullmatch(r"\d([.,]\d+)?E\+\d+", person.student_id, re.I):
        raise UserError(
            f"A spreadsheet has rounded the student ID to {person.student_id}. "
            "Export the file again, and import it without opening it."
        )


def add_person(
    listed: ListedPerson, roster_file: RosterFile, positions: dict[PersonKey, int]
) -> None:
    """Adds a person to `roster_file`, or merges them with an earlier line for the same person.

    `positions` maps each identifier and name seen so far to an index in `roster_file.people`.
    """
    person, name = listed.person, ("name", listed.person.key("name"))
    known = sorted({positions[key] for key in person.identifiers() if key in positions})
    for position in known:
        require_same_details(roster_file.people[position], listed)
    if len(known) > 1:
        lines = " and ".join(str(roster_file.people[position].line) for position in known)
        raise UserError(f"This line has details from lines {lines}. Keep one line for each person.")
    if known:
        position, earlier = known[0], roster_file.people[known[0]]
        merged = combine_details(person, earlier.person)
        roster_file.people[position] = ListedPerson(merged, earlier.lines + listed.lines)
        roster_file.notes.append(
            SheetProblem(f"This line repeats line {earlier.line}.", listed.line)
        )
    else:
        if name in positions:
            roster_file.notes.append(same_name_note(roster_file.people[positions[name]], listed))
        position = len(roster_file.people)
        roster_file.people.append(listed)
    positions.update(dict.fromkeys([name, *person.identifiers()], position))


def require_same_details(earlier: ListedPerson, later: ListedPerson) -> None:
    if differences := earlier.person.differences(later.person):
        shared, _ = min(set(earlier.person.identifiers()).intersection(later.person.identifiers()))
        key = differences[0]
        first, second = (x.person.details()[key] for x in (earlier, later))
        message = (
            f"Lines {earlier.line} and {later.line} have the same {LABELS[shared]}, but the "
            f'{LABELS[key]} is "{first}" on one and "{second}" on the other. Correct or delete one.'
        )
        raise SheetError(SheetProblem(message, later.line, includes_line=True))


def same_name_note(earlier: ListedPerson, later: ListedPerson) -> SheetProblem:
    """Returns a note that two people share a name. Raises SheetError if nothing else differs."""
    both = f"Lines {earlier.line} and {later.line} are both called {later.person.name}"
    if not earlier.person.differences(later.person):
        message = f"{both}, and nothing tells them apart. Delete one, or give each a student ID."
        raise SheetError(SheetProblem(message, later.line, includes_line=True))
    message = f"{both}. Their other details differ, so they count as two people."
    return SheetProblem(message, later.line, includes_line=True)
