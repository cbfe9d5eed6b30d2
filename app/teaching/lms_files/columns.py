"""Decides how each column of a roster is read. The instructor's choices come before any guess."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from itertools import islice

from app.teaching.lms_files.header import find_headers
from app.teaching.lms_files.headings import (
    FIELD_LABELS,
    MAX_HEADING_LENGTH,
    PREFERRED,
    STATUS_FIELDS,
    USUAL,
    VAGUE,
    HeadingMeaning,
    normalise_heading,
    recognise_heading,
)
from app.teaching.lms_files.layouts import MOODLE_COLUMNS, Lms, has_moodle_order, recognise_lms
from app.teaching.lms_files.sheets import Sheet, SheetError, SheetProblem, SheetRow, read_sheets
from app.teaching.rosters.person import clean_text

NOT_READ = "none"
ROWS_TO_SAMPLE = 50
FROM_VALUES = 10
"""The rank of a column whose heading is unknown, and whose values show what it is."""
OTHER_PEOPLE = re.compile(
    "parent|guardian|mother|father|tutor|advis[eo]r|supervisor|mentor|teacher|instructor|manager"
    "|emergency|sponsor|eltern|betreuer|dozent|tuteur|enseignant|respons|padre|madre|profes"
    "|docent|genitor|ouder|保護者|家长"
)


@dataclass(frozen=True)
class ReadingChoices:
    """How the instructor wants a file to be read. Whatever is not set is found from the file."""

    encoding: str = ""
    sheet_name: str = ""
    header_line: int | None = None
    """0 if the file has no header."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """A field, or NOT_READ, for each column given by its heading or its number (from 1)."""
    keep_lines: frozenset[int] = frozenset()
    skip_lines: frozenset[int] = frozenset()
    ignore_status: bool = False
    """True to read people whatever their role and status."""


@dataclass(frozen=True)
class ColumnReading:
    """How one column is read."""

    index: int
    heading: str
    examples: list[str]
    field: str
    """A key of FIELD_LABELS, or NOT_READ."""
    is_chosen: bool

    @property
    def title(self) -> str:
        return self.heading or f"Column {self.index + 1}"


@dataclass(frozen=True)
class Table:
    """A sheet with its header, and the meaning of its columns."""

    sheet: Sheet
    header: SheetRow
    choices: ReadingChoices
    sheet_names: Sequence[str]
    """The workbook's sheets that are not empty."""
    rival_sheet: str
    """Another sheet that also lists people, if the instructor has not chosen one."""

    @cached_property
    def body(self) -> list[SheetRow]:
        return [row for row in self.sheet.rows if row.line > self.header.line]

    @cached_property
    def lms(self) -> Lms | None:
        return recognise_lms(self.header, self.body)

    @property
    def is_canvas(self) -> bool:
        return self.lms == "canvas"

    @cached_property
    def sample_rows(self) -> list[SheetRow]:
        """The first rows, without those that are likely to be subheadings or repeated headers."""
        rows = [row for row in self.body[:ROWS_TO_SAMPLE] if row.cells != self.header.cells]
        if self.is_canvas:
            return [row for row in rows if row.cell(2) or row.cell(1)]
        return [row for row in rows if sum(map(bool, row.cells)) > 1] or rows

    @cached_property
    def values(self) -> Mapping[int, dict[int, str]]:
        """The text in each column that has a meaning, by column and then by line."""
        values: dict[int, dict[int, str]] = defaultdict(dict)
        for row in self.body:
            for index, cell in enumerate(row.cells):
                if index in self.meanings and (text := cell.strip()):
                    values[index][row.line] = text
        return values

    def sample(self, column: int) -> list[str]:
        return [text for row in self.sample_rows if (text := row.cell(column))]

    def heading(self, column: int) -> str:
        return clean_text(self.header.cell(column)[: 2 * MAX_HEADING_LENGTH])

    @cached_property
    def width(self) -> int:
        """The number of columns. A workbook's last columns may have values and no heading."""
        rows = self.sample_rows if self.sheet.sheet_name else []
        return max(len(row.cells) for row in (self.header, *rows))

    @cached_property
    def meanings(self) -> dict[int, HeadingMeaning]:
        """What each column seems to hold. Several columns may hold the same field."""
        return guess_meanings(self)

    @cached_property
    def chosen(self) -> dict[int, str]:
        return {find_column(name, self): field for name, field in self.choices.columns.items()}

    @cached_property
    def columns(self) -> dict[str, int]:
        """The index of the column that is read for each field."""
        columns = {field: index for index, field in self.chosen.items() if field != NOT_READ}
        guesses = [index for index in self.meanings if index not in self.chosen]
        for index in sorted(guesses, key=self.priority):
            columns.setdefault(self.meanings[index].field, index)
        if not self.chosen.keys() & {columns.get("name")}:
            resolve_half_name(columns, self)
        return columns

    def priority(self, column: int) -> tuple[bool, int]:
        """Returns a sort key that puts the best column for a field first."""
        field, rank = self.meanings[column]
        # An empty student ID column still wins: an "ID" beside it is some other number.
        return not (self.sample(column) or field == "student_id"), rank

    @cached_property
    def detail_columns(self) -> set[int]:
        """The columns that describe the person, whether or not they are read."""
        known = {index for index, cell in enumerate(self.header.cells) if recognise_heading(cell)}
        return {*known, *self.columns.values()}

    @cached_property
    def readings(self) -> list[ColumnReading]:
        """How each column is read. Columns with no heading and no values are left out."""
        fields = {**{index: field for field, index in self.columns.items()}, **self.chosen}
        rows = (self.header, *self.body)
        filled = {index for row in rows for index, cell in enumerate(row.cells) if cell}
        return [
            ColumnReading(
                index,
                self.heading(index),
                [clean_text(text[:60]) for text in islice(dict.fromkeys(self.sample(index)), 3)],
                fields.get(index, NOT_READ),
                index in self.chosen,
            )
            for index in range(self.width)
            if index in filled
        ]


def open_table(data: bytes, choices: ReadingChoices) -> Table:
    """Returns the file's table, even if none of its columns is known."""
    sheets = read_sheets(data, choices.encoding)
    names = [sheet.sheet_name for sheet in sheets if sheet.sheet_name and sheet.top_rows]
    if choices.sheet_name:
        if choices.sheet_name not in names:
            raise SheetError(SheetProblem(f'The file has no sheet "{choices.sheet_name}".'))
        sheets = [sheet for sheet in sheets if sheet.sheet_name == choices.sheet_name]
    best, *others = find_headers(sheets, choices.header_line)
    enough = 1 if best.field_count < 2 else 2
    rival = next((x.sheet.sheet_name for x in others if x.field_count >= enough), "")
    table = Table(best.sheet, best.row, choices, names, rival)
    # Fail here, and not later in a page, for a sheet that is too large or a column that is unknown.
    _ = table.columns
    return table


def guess_meanings(table: Table) -> dict[int, HeadingMeaning]:
    meanings = {}
    for index in range(table.width):
        if meaning := guess_meaning(index, table):
            meanings[index] = meaning
    fields = {meaning.field for meaning in meanings.values()}
    if not fields >= set(MOODLE_COLUMNS.values()) and has_moodle_order(table.body):
        meanings |= {i: HeadingMeaning(field, PREFERRED - 1) for i, field in MOODLE_COLUMNS.items()}
    if table.is_canvas and "login" in fields:
        # Canvas's ID is internal to Canvas, so it is used only if nothing else identifies people.
        return {i: x for i, x in meanings.items() if normalise_heading(table.heading(i)) != "id"}
    return meanings


def guess_meaning(column: int, table: Table) -> HeadingMeaning | None:
    meaning = recognise_heading(table.header.cell(column))
    if meaning and meaning.rank < VAGUE:
        return meaning
    heading, values = normalise_heading(table.heading(column)), table.sample(column)
    are_emails = 2 * sum("@" in value and " " not in value for value in values) > len(values)
    if meaning is None:
        are_own = 2 * len(set(values)) > len(values) and not OTHER_PEOPLE.search(heading)
        is_email = are_emails and are_own and table.header.line
        return HeadingMeaning("email", FROM_VALUES) if is_email else None
    # "UID" is a number at some universities, and a login at others.
    if meaning.field == "student_id" and values:
        are_words = 2 * sum(x[:2].isalpha() for x in values) > len(values)
        if are_emails or (are_words and heading == "uid"):
            return HeadingMeaning("login", FROM_VALUES)
    if meaning.field == "name" and values and all(map(str.isdigit, values)):
        return HeadingMeaning("student_id", FROM_VALUES)
    return None if meaning.field == "email" and values and not are_emails else meaning


def resolve_half_name(columns: dict[str, int], table: Table) -> None:
    """Reads "Name" as the other half of the name, next to only "Surname" or only "Vorname"."""
    halves = {"first", "last"} & columns.keys()
    if "name" not in columns or len(halves) != 1 or table.meanings[columns["name"]].rank < USUAL:
        return
    (half,) = halves
    full_names = sum(
        set(row.cell(columns[half]).split())
        < set(row.cell(columns["name"]).replace(",", " ").split())
        for row in table.sample_rows
        if row.cell(columns[half])
    )
    if 2 * full_names <= len(table.sample(columns[half])):
        columns["last" if half == "first" else "first"] = columns.pop("name")


def find_column(name: str, table: Table) -> int:
    """Returns the index of the column that has this number or heading."""
    if re.fullmatch(r"[0-9]{1,4}", name) and 1 <= int(name) <= table.width:
        return int(name) - 1
    headings = [table.heading(index) for index in range(table.width)]
    found = [i for i, text in enumerate(headings) if text.casefold() == clean_text(name).casefold()]
    if len(found) == 1:
        return found[0]
    if found:
        numbers = " or ".join(str(index + 1) for index in found)
        raise SheetError(SheetProblem(f'Several columns are called "{name}". Use {numbers}.'))
    hint = "".join(f' Did you mean "{text}"?' for text in get_close_matches(name, headings, 1))
    raise SheetError(SheetProblem(f'The file has no column "{name}".{hint}'))


def column_errors(table: Table) -> Iterator[SheetProblem]:
    """Yields what the instructor must decide before the table can be read."""
    if table.rival_sheet:
        names = f'"{table.sheet.sheet_name}" and "{table.rival_sheet}"'
        yield SheetProblem(f"The sheets {names} both list people. Choose the sheet to read.")
    if table.columns.keys() <= STATUS_FIELDS:
        yield SheetProblem(
            "No row is a header that Etude knows. Choose what the columns hold, or add a header "
            "with any of Name (or First name and Last name), Email, Login and Student ID."
        )
    for index, field_name in table.chosen.items():
        if field_name != NOT_READ and table.columns[field_name] != index:
            pair = f"Columns {index + 1} and {table.columns[field_name] + 1}"
            yield SheetProblem(f"{pair} are both chosen as {FIELD_LABELS[field_name]}. Choose one.")
    for index, (field_name, rank) in table.meanings.items():
        used = table.columns.get(field_name, index)
        if used == index or rank >= VAGUE or table.chosen.keys() & {index, used}:
            continue
        is_tie = field_name not in STATUS_FIELDS and table.priority(index) == table.priority(used)
        if is_tie and table.values[used] != table.values[index]:
            pair = f'"{table.heading(used)}" and "{table.heading(index)}"'
            message = f"The columns {pair} mean the same but differ. Choose which one to read."
            yield SheetProblem(message, table.header.line)
            return
