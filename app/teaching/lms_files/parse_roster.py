"""The people that a file lists. Every fault is reported at once, and then nobody is read."""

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
NAMES = {"name", "first", "last"}
NOTHING = ("-", "–", "—", "n/a", "#n/a")
SUMMARY = re.compile(
    r"#|\d|(grand )?totals?\b|(count|average)(:|$)|(generat|export|print)ed\b", re.I
)
CANVAS_TEST_STUDENT = "Test Student"


@dataclass(frozen=True)
class ListedPerson:
    person: Person
    lines: tuple[int, ...]

    @property
    def line(self) -> int:
        return self.lines[0]


@dataclass
class RosterFile:
    table: Table
    mentions: list[ListedPerson] = field(default_factory=list)
    """One for each person, in the file's order."""
    notes: list[SheetProblem] = field(default_factory=list)
    """What was left out or assumed."""


def parse_roster(data: bytes) -> RosterFile:
    table = find_table(read_sheets(data))
    listing, faults = RosterFile(table, notes=list(table_warnings(table))), []
    places: dict[PersonKey, int] = {}
    for row in table.body:
        try:
            if person := person_on(row, listing):
                add(ListedPerson(person, (row.line,)), listing, places)
        except UserError as error:
            faults.append(SheetProblem(str(error), row.line))
        if len(listing.mentions) > MAX_PEOPLE:
            raise SheetError(
                SheetProblem(f"The file lists over {MAX_PEOPLE:,} people. Split it up.")
            )
    if not faults and not listing.mentions:
        faults.append(SheetProblem("Nobody is listed below this header.", table.header.line))
    if faults:
        raise SheetError(*faults)
    return listing


def table_warnings(table: Table) -> Iterator[SheetProblem]:
    if table.sheet.doubt:
        yield SheetProblem(table.sheet.doubt)
    if table.columns.keys() & NAMES in ({"first"}, {"last"}):
        remark = 'Names may be incomplete: there is only one of "First name" and "Last name".'
        yield SheetProblem(remark, table.header.line)
    # Not taken on trust, since it may be a parent's or a tutor's.
    for heading in () if "email" in table.columns else table.header.cells:
        if "email" in normalise_heading(heading):
            cure = 'If it holds the learners\' own addresses, call it "Email".'
            yield SheetProblem(
                f'The column "{clean_text(heading)}" is left out. {cure}', table.header.line
            )


def person_on(row: SheetRow, listing: RosterFile) -> Person | None:
    table = listing.table
    if row.fault:
        raise UserError(row.fault)
    if not clean_text("".join(row.cells)) or row.cells == table.header.cells:
        return None
    cells = cells_of(row, table)
    if table.is_canvas and not any(cells.get(key) for key in ("id", *IDENTIFIERS)):
        return None  # "Manual Posting" and "Points Possible", in any language.
    person = person_from(cells, table)
    if reason := reason_to_skip(person, table):
        listing.notes.append(SheetProblem(f"Left out, as {reason}.", row.line))
        return None
    check_shape(row, table, person)
    return validate_person(person)


def cells_of(row: SheetRow, table: Table) -> dict[str, str]:
    cells = {key: unescape_text(row.cell(column)) for key, column in table.columns.items()}
    return {key: "" if text.lower() in NOTHING else clean_text(text) for key, text in cells.items()}


def person_from(cells: dict[str, str], table: Table) -> Person:
    email, login = cells.get("email", "").removeprefix("mailto:"), cells.get("login", "")
    # Canvas's ID is its own, and is of use only if the export has nothing better.
    stand_in = "" if table.is_canvas and "login" in cells else cells.get("id", "")
    student_id = cells.get("student_id", stand_in)
    name = name_from(cells, table) if cells.keys() & NAMES else email or login or student_id
    return Person(name, email, login, student_id)


def name_from(cells: dict[str, str], table: Table) -> str:
    name, first, last = (cells.get(key, "") for key in ("name", "first", "last"))
    if table.is_canvas and name.count(",") == 1:
        last, first = name.split(",")
    elif not (first and last):
        if set((first or last).split()) < set(name.split()):
            return name
        # Beside "Surname" or "Vorname", "Name" is the other half.
        first, last = first or name, last or (name if first else "")
    return clean_text(f"{first} {last}")


def reason_to_skip(person: Person, table: Table) -> str:
    if not (first := next(filter(None, person.details().values()), "")):
        return "it names nobody"
    if table.is_canvas and person.name == CANVAS_TEST_STUDENT and not person.student_id:
        return "it is Canvas's test student"
    if SUMMARY.match(person.name) and not person.identifiers():
        return f'"{person.name}" is not a learner'
    if normalise_heading(first) in ("total", "totals") and "@" not in person.email:
        return "it is a total"
    return ""


def check_shape(row: SheetRow, table: Table, person: Person) -> None:
    """Catches the slips that would put the wrong text in a field without breaking any rule."""
    if not table.sheet.tab:
        width, needed = len(table.header.cells), max(table.columns.values()) + 1
        counts = f"The header has {width} cells, and this line has {len(row.cells)}."
        if "".join(row.cells[width:]).strip():
            raise UserError(f"{counts} Put any text that holds a comma in quotation marks.")
        if len(row.cells) < needed:
            raise UserError(f"{counts} Add those that are missing, or delete the line.")
    if any(re.search("[\r\n]", row.cell(column)) for column in table.columns.values()):
        raise UserError("A cell holds a line break. Remove it, or close the quotation mark.")
    if re.fullmatch(r"\d([.,]\d+)?E\+\d+", person.student_id, re.I):
        raise UserError(
            f"A spreadsheet has rounded the student ID to {person.student_id}. "
            "Export the file again, and import it without opening it."
        )


def add(mention: ListedPerson, listing: RosterFile, places: dict[PersonKey, int]) -> None:
    """`places` says where in the listing each key, and each name, was seen."""
    person, name = mention.person, ("name", mention.person.key("name"))
    known = sorted({places[key] for key in person.identifiers() if key in places})
    for place in known:
        refuse_disagreement(listing.mentions[place], mention)
    if len(known) > 1:
        lines = " and ".join(str(listing.mentions[place].line) for place in known)
        raise UserError(f"It has details from lines {lines}. Keep one line for each person.")
    if known:
        place, earlier = known[0], listing.mentions[known[0]]
        merged = combine_details(person, earlier.person)
        listing.mentions[place] = ListedPerson(merged, earlier.lines + mention.lines)
        listing.notes.append(SheetProblem(f"It repeats line {earlier.line}.", mention.line))
    else:
        if name in places:
            listing.notes.append(namesakes(listing.mentions[places[name]], mention))
        place = len(listing.mentions)
        listing.mentions.append(mention)
    places.update(dict.fromkeys([name, *person.identifiers()], place))


def refuse_disagreement(earlier: ListedPerson, later: ListedPerson) -> None:
    if differences := earlier.person.differences(later.person):
        shared, _ = min(set(earlier.person.identifiers()).intersection(later.person.identifiers()))
        key = differences[0]
        first, second = (x.person.details()[key] for x in (earlier, later))
        raise UserError(
            f"Lines {earlier.line} and {later.line} have the same {LABELS[shared]}, but the "
            f'{LABELS[key]} is "{first}" on one and "{second}" on the other. Correct or delete one.'
        )


def namesakes(earlier: ListedPerson, later: ListedPerson) -> SheetProblem:
    both = f"Lines {earlier.line} and {later.line} are both called {later.person.name}"
    if not earlier.person.differences(later.person):
        raise UserError(
            f"{both}, and nothing tells them apart. Delete one, or give each a student ID."
        )
    return SheetProblem(
        f"{both}. Their other details differ, so they count as two people.", later.line
    )
