"""Parses the people that a roster file lists."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from app.errors import UserError
from app.teaching.lms_files.columns import (
    FROM_VALUES,
    NOT_READ,
    ReadingChoices,
    Table,
    column_errors,
    open_table,
)
from app.teaching.lms_files.headings import (
    FIELD_LABELS,
    NAME_FIELDS,
    STATUS_FIELDS,
    normalise_heading,
)
from app.teaching.lms_files.non_learners import why_not_a_learner, why_not_a_person
from app.teaching.lms_files.sheets import SheetError, SheetProblem, SheetRow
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
MAX_ROWS = 15_000
MAX_ERRORS = 200
EMPTY_VALUES = ("-", "–", "—", "n/a", "#n/a")
# Chinese, Japanese and Korean script, in which the family name comes first.
EAST_ASIAN_NAME = re.compile(r"[\u3005\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff]+")


@dataclass(frozen=True)
class ListedPerson:
    """A person in a file, with the numbers of all the lines that list them."""

    person: Person
    lines: tuple[int, ...]

    @property
    def line(self) -> int:
        return self.lines[0]


@dataclass(frozen=True)
class LeftOutRow:
    line: int
    reason: str
    can_keep: bool = False
    """True if the row has a name, so that the instructor may import it after all."""

    @property
    def note(self) -> SheetProblem:
        return SheetProblem(f"Left out, because {self.reason}.", self.line)


@dataclass
class RosterFile:
    table: Table
    people: list[ListedPerson] = field(default_factory=list)
    """Each person once, in the file's order."""
    left_out: list[LeftOutRow] = field(default_factory=list)
    """Every row that is not empty, the header or a learner."""
    notes: list[SheetProblem] = field(default_factory=list)
    """Notes on what was assumed."""


def parse_roster(data: bytes, choices: ReadingChoices | None = None) -> RosterFile:
    """Returns the file's people. Raises one SheetError that reports every invalid row."""
    return read_people(open_table(data, choices or ReadingChoices()))


def read_people(table: Table) -> RosterFile:
    if problems := list(column_errors(table)):
        raise SheetError(*problems, *encoding_notes(table))
    too_many = SheetProblem(f"The file lists over {MAX_PEOPLE:,} people. Split it up.")
    if len(table.sheet.rows) > MAX_ROWS:
        raise SheetError(too_many)
    roster_file = RosterFile(table, notes=[*encoding_notes(table), *column_notes(table)])
    positions: dict[PersonKey, int] = {}
    for row in table.sheet.rows:
        try:
            found = parse_row(row, table)
            if isinstance(found, Person):
                add_person(ListedPerson(found, (row.line,)), roster_file, positions)
            elif found:
                roster_file.left_out.append(found)
        except SheetError as error:
            problems.extend(error.problems)
        except UserError as error:
            problems.append(SheetProblem(str(error), row.line))
        if len(roster_file.people) > MAX_PEOPLE:
            raise SheetError(too_many)
        if len(problems) >= MAX_ERRORS:
            problems.append(SheetProblem("The lines after this one were not checked.", row.line))
            break
    if not problems and not roster_file.people:
        problems.append(SheetProblem("Nobody is listed below this header.", table.header.line))
        problems += [row.note for row in roster_file.left_out[:MAX_ERRORS] if row.can_keep]
    if problems:
        raise SheetError(*problems, *encoding_notes(table))
    roster_file.notes += name_only_notes(roster_file.people)
    return roster_file


def encoding_notes(table: Table) -> Iterator[SheetProblem]:
    if (encoding := table.sheet.legacy_encoding) and not table.choices.encoding:
        cells = (cell for row in (*table.sample_rows, table.header) for cell in row.cells)
        example = next((f', as in "{clean_text(x[:40])}"' for x in cells if not x.isascii()), "")
        yield SheetProblem(
            f"The file is not Unicode, and was read as {encoding.capitalize()}{example}. "
            "If any letters look wrong, choose its encoding, or save it as CSV UTF-8."
        )


def column_notes(table: Table) -> Iterator[SheetProblem]:
    """Yields a note for each column that may have been misread, or wrongly not read."""
    names, line = table.columns.keys() & NAME_FIELDS, table.header.line
    unread = [x for x in table.readings if x.field == NOT_READ and not x.is_chosen]
    if "name" not in names and len(names & {"first", "last"}) == 1:
        message = 'Names may be incomplete: there is only one of "First name" and "Last name".'
        yield SheetProblem(message, line)
    if not names and unread and not table.lms:
        yield SheetProblem("No column was read as a name. If one holds names, choose it.", line)
    for reading in table.readings:
        meaning = table.meanings.get(reading.index)
        is_guess = meaning and meaning.rank == FROM_VALUES and not reading.is_chosen
        if is_guess and reading.field != NOT_READ:
            message = f'The column "{reading.title}" was read as {FIELD_LABELS[reading.field]}'
            yield SheetProblem(f"{message}, because of its values.", line)
    for reading in () if "email" in table.columns else unread:
        if "email" in normalise_heading(reading.heading):
            hint = "If it holds the learners' own addresses, choose it as Email."
            yield SheetProblem(f'The column "{reading.title}" is left out. {hint}', line)


def name_only_notes(people: list[ListedPerson]) -> list[SheetProblem]:
    """Returns notes on the few rows that have only a name, since these may be headings."""
    bare = [x for x in people if not any(getattr(x.person, key) for key in IDENTIFIERS)]
    hint = "has no email, login or student ID. If this is not a learner, leave the line out."
    are_few = 2 * len(bare) < len(people)
    return [SheetProblem(f'"{x.person.name}" {hint}', x.line) for x in bare if are_few]


def parse_row(row: SheetRow, table: Table) -> Person | LeftOutRow | None:
    """Returns the row's person, or why it is left out. Raises UserError for an invalid row."""
    if row.line < table.header.line:
        return LeftOutRow(row.line, "it is above the header")
    if row.line == table.header.line:
        return None
    if row.line in table.choices.skip_lines:
        return LeftOutRow(row.line, "you chose to leave it out")
    if row.error:
        raise UserError(row.error)
    person = make_person(read_fields(row, table), table)
    if row.line not in table.choices.keep_lines:
        if reason := why_not_a_person(row, person, table):
            is_lms_row = (
                table.is_canvas and "login" in table.columns
            ) or row.cells == table.header.cells
            return LeftOutRow(row.line, reason, can_keep=bool(person.name) and not is_lms_row)
        if reason := why_not_a_learner(row, person, table):
            return LeftOutRow(row.line, reason, can_keep=True)
    validate_row(row, table, person)
    return validate_person(person)


def read_fields(row: SheetRow, table: Table) -> dict[str, str]:
    cells = {key: unescape_text(row.cell(column)) for key, column in table.columns.items()}
    return {
        key: "" if text.lower() in EMPTY_VALUES else clean_text(text) for key, text in cells.items()
    }


def make_person(cells: dict[str, str], table: Table) -> Person:
    email = cells.get("email", "").removeprefix("mailto:")
    login, student_id = cells.get("login", ""), cells.get("student_id", "")
    if table.lms == "brightspace":
        # Brightspace adds "#", so that a spreadsheet keeps an ID's leading zeros.
        login, student_id = login.removeprefix("#"), student_id.removeprefix("#")
    name = make_name(cells, table) if cells.keys() & NAME_FIELDS else email or login or student_id
    return Person(name, email, login, student_id)


def make_name(cells: dict[str, str], table: Table) -> str:
    name, first, middle = (cells.get(key, "") for key in ("name", "first", "middle"))
    last = f"{cells.get('last', '')} {cells.get('second_last', '')}".strip()
    if table.is_canvas and name.count(",") == 1:
        last, first = map(str.strip, name.split(","))
    elif name and not (first and last):
        return name
    if EAST_ASIAN_NAME.fullmatch(last + first):
        first, last = last, first
    return clean_text(f"{first} {middle} {last}")


def validate_row(row: SheetRow, table: Table, person: Person) -> None:
    """Refuses damage that would put wrong text in a field and still pass `validate_person`."""
    columns = [column for key, column in table.columns.items() if key not in STATUS_FIELDS]
    if not table.sheet.sheet_name:
        width, needed = len(table.header.cells), max(columns) + 1
        counts = f"The header has {width} cells, and this line has {len(row.cells)}."
        if "".join(row.cells[width:]).strip():
            raise UserError(f"{counts} Put any text that contains a comma in quotation marks.")
        if len(row.cells) < needed:
            raise UserError(f"{counts} Add the missing cells, or delete the line.")
    if any(re.search("[\r\n]", row.cell(column)) for column in columns):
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
