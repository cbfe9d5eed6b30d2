"""The people that a file lists. Every fault is reported at once, and then nobody is read."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from app.teaching.errors import TeachingError
from app.teaching.headings import Table, bare, table_in
from app.teaching.people import IDENTIFIERS, LABELS, Key, Person, combined, tidy, valid_person
from app.teaching.sheets import Fault, Row, SheetError, readings_of
from app.teaching.sheets.writing import unguarded

MAX_PEOPLE = 10_000
NAMES = {"name", "first", "last"}
NOTHING = ("-", "–", "—", "n/a", "#n/a")
SUMMARY = re.compile(
    r"#|\d|(grand )?totals?\b|(count|average)(:|$)|(generat|export|print)ed\b", re.I
)
CANVAS_TEST_STUDENT = "Test Student"


@dataclass(frozen=True)
class Mention:
    person: Person
    lines: tuple[int, ...]

    @property
    def line(self) -> int:
        return self.lines[0]


@dataclass
class Listing:
    table: Table
    mentions: list[Mention] = field(default_factory=list)
    """One for each person, in the file's order."""
    notes: list[Fault] = field(default_factory=list)
    """What was left out or assumed."""


def listing_in(data: bytes) -> Listing:
    table = table_in(readings_of(data))
    listing, faults = Listing(table, notes=list(doubts_about(table))), []
    places: dict[Key, int] = {}
    for row in table.body:
        try:
            if person := person_on(row, listing):
                add(Mention(person, (row.line,)), listing, places)
        except TeachingError as error:
            faults.append(Fault(str(error), row.line))
        if len(listing.mentions) > MAX_PEOPLE:
            raise SheetError(Fault(f"The file lists over {MAX_PEOPLE:,} people. Split it up."))
    if not faults and not listing.mentions:
        faults.append(Fault("Nobody is listed below this header.", table.header.line))
    if faults:
        raise SheetError(*faults)
    return listing


def doubts_about(table: Table) -> Iterator[Fault]:
    if table.sheet.doubt:
        yield Fault(table.sheet.doubt)
    if table.columns.keys() & NAMES in ({"first"}, {"last"}):
        remark = 'Names may be incomplete: there is only one of "First name" and "Last name".'
        yield Fault(remark, table.header.line)
    # Not taken on trust, since it may be a parent's or a tutor's.
    for heading in () if "email" in table.columns else table.header.cells:
        if "email" in bare(heading):
            cure = 'If it holds the learners\' own addresses, call it "Email".'
            yield Fault(f'The column "{tidy(heading)}" is left out. {cure}', table.header.line)


def person_on(row: Row, listing: Listing) -> Person | None:
    table = listing.table
    if row.fault:
        raise TeachingError(row.fault)
    if not tidy("".join(row.cells)) or row.cells == table.header.cells:
        return None
    cells = cells_of(row, table)
    if table.is_canvas and not any(cells.get(key) for key in ("id", *IDENTIFIERS)):
        return None  # "Manual Posting" and "Points Possible", in any language.
    person = person_from(cells, table)
    if reason := reason_to_skip(person, table):
        listing.notes.append(Fault(f"Left out, as {reason}.", row.line))
        return None
    check_shape(row, table, person)
    return valid_person(person)


def cells_of(row: Row, table: Table) -> dict[str, str]:
    cells = {key: unguarded(row.cell(column)) for key, column in table.columns.items()}
    return {key: "" if text.lower() in NOTHING else tidy(text) for key, text in cells.items()}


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
    return tidy(f"{first} {last}")


def reason_to_skip(person: Person, table: Table) -> str:
    if not (first := next(filter(None, person.details().values()), "")):
        return "it names nobody"
    if table.is_canvas and person.name == CANVAS_TEST_STUDENT and not person.student_id:
        return "it is Canvas's test student"
    if SUMMARY.match(person.name) and not person.identifiers():
        return f'"{person.name}" is not a learner'
    if bare(first) in ("total", "totals") and "@" not in person.email:
        return "it is a total"
    return ""


def check_shape(row: Row, table: Table, person: Person) -> None:
    """Catches the slips that would put the wrong text in a field without breaking any rule."""
    if not table.sheet.tab:
        width, needed = len(table.header.cells), max(table.columns.values()) + 1
        counts = f"The header has {width} cells, and this line has {len(row.cells)}."
        if "".join(row.cells[width:]).strip():
            raise TeachingError(f"{counts} Put any text that holds a comma in quotation marks.")
        if len(row.cells) < needed:
            raise TeachingError(f"{counts} Add those that are missing, or delete the line.")
    if any(re.search("[\r\n]", row.cell(column)) for column in table.columns.values()):
        raise TeachingError("A cell holds a line break. Remove it, or close the quotation mark.")
    if re.fullmatch(r"\d([.,]\d+)?E\+\d+", person.student_id, re.I):
        raise TeachingError(
            f"A spreadsheet has rounded the student ID to {person.student_id}. "
            "Export the file again, and import it without opening it."
        )


def add(mention: Mention, listing: Listing, places: dict[Key, int]) -> None:
    """`places` says where in the listing each key, and each name, was seen."""
    person, name = mention.person, ("name", mention.person.key("name"))
    known = sorted({places[key] for key in person.identifiers() if key in places})
    for place in known:
        refuse_disagreement(listing.mentions[place], mention)
    if len(known) > 1:
        lines = " and ".join(str(listing.mentions[place].line) for place in known)
        raise TeachingError(f"It has details from lines {lines}. Keep one line for each person.")
    if known:
        place, earlier = known[0], listing.mentions[known[0]]
        merged = combined(person, earlier.person)
        listing.mentions[place] = Mention(merged, earlier.lines + mention.lines)
        listing.notes.append(Fault(f"It repeats line {earlier.line}.", mention.line))
    else:
        if name in places:
            listing.notes.append(namesakes(listing.mentions[places[name]], mention))
        place = len(listing.mentions)
        listing.mentions.append(mention)
    places.update(dict.fromkeys([name, *person.identifiers()], place))


def refuse_disagreement(earlier: Mention, later: Mention) -> None:
    if differences := earlier.person.differences(later.person):
        shared, _ = min(set(earlier.person.identifiers()).intersection(later.person.identifiers()))
        key = differences[0]
        first, second = (x.person.details()[key] for x in (earlier, later))
        raise TeachingError(
            f"Lines {earlier.line} and {later.line} have the same {LABELS[shared]}, but the "
            f'{LABELS[key]} is "{first}" on one and "{second}" on the other. Correct or delete one.'
        )


def namesakes(earlier: Mention, later: Mention) -> Fault:
    both = f"Lines {earlier.line} and {later.line} are both called {later.person.name}"
    if not earlier.person.differences(later.person):
        raise TeachingError(
            f"{both}, and nothing tells them apart. Delete one, or give each a student ID."
        )
    return Fault(f"{both}. Their other details differ, so they count as two people.", later.line)
