"""Finds the header row of a roster or an LMS's gradebook, and the column for each detail."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from app.teaching.lms_files.sheets import Sheet, SheetError, SheetProblem, SheetRow

MAX_ROWS_TO_SEARCH = 50

# The known headings for each field, in English, German, French, Spanish, Portuguese, Italian
# and Dutch.
HEADINGS = {
    "name": """name, names, full name, student, student name, learner, learner name, display name,
        participant, vollständiger name, nom, nom complet, nombre, nombre completo, nome,
        nome completo, naam, volledige naam""",
    "first": """first name, first names, first, given name, given names, forename, forenames,
        vorname, prénom, voornaam""",
    "last": """last name, last, surname, family name, nachname, familienname, nom de famille,
        apellido, apellidos, sobrenome, apelido, cognome, achternaam""",
    "email": """email, emails, email address, mail, student email, e-mail-adresse, courriel,
        adresse de courriel, adresse email, adresse mail, correo, correo electrónico,
        dirección de correo, endereço de email, indirizzo email, e-mailadres""",
    "login": """login, login id, login name, username, user, sis login id, netid, anmeldename,
        benutzername, nom d'utilisateur, usuario, nombre de usuario, nome utente, gebruikersnaam""",
    "student_id": """student id, student number, student no, id number, sis user id, sis id, sid,
        matriculation number, id-nummer, matrikelnummer, numéro d'identification, numéro étudiant,
        número de id, número de identificação, codice identificativo, matricola, studentnummer""",
    # Used as the student ID if the file has no student ID column.
    "id": "id, user id",
}
MOODLE_COLUMNS = {"first": 0, "last": 1, "student_id": 2, "email": 5}

NO_HEADER = (
    "No row is a header that Etude knows. Put one above the learners, with any of "
    "Name (or First name and Last name), Email, Login and Student ID."
)


def normalise_heading(heading: str) -> str:
    """Returns only the letters and digits, in lower case, so that "E-mail:" becomes "email"."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", heading).casefold()))


FIELD_BY_HEADING = {
    normalise_heading(heading): field
    for field, headings in HEADINGS.items()
    for heading in headings.split(",")
}


@dataclass(frozen=True)
class Table:
    """A sheet whose header row has been found."""

    sheet: Sheet
    header: SheetRow
    columns: dict[str, int]
    """The index of each field's column. The fields are the keys of HEADINGS."""

    @property
    def body(self) -> list[SheetRow]:
        return [row for row in self.sheet.rows if row.line > self.header.line]

    @property
    def is_canvas(self) -> bool:
        headings = set(map(normalise_heading, self.header.cells))
        return {"student", "id"} <= headings and not headings.isdisjoint(("sisloginid", "section"))


def find_table(sheets: Sequence[Sheet]) -> Table:
    """Returns the table whose header has the most known headings, from any of the sheets."""
    tables = [table for sheet in sheets if (table := find_header(sheet))]
    if not tables:
        is_empty = not any(row.error or any(row.cells) for x in sheets for row in x.rows)
        raise SheetError(SheetProblem("The file is empty." if is_empty else NO_HEADER))
    table = max(tables, key=lambda table: len(table.columns))
    sheet_names = [
        x.sheet.sheet_name for x in tables if len(x.columns) >= min(2, len(table.columns))
    ]
    if table.sheet.sheet_name and len(sheet_names) > 1:
        message = f'The sheets "{sheet_names[0]}" and "{sheet_names[1]}" both list people.'
        raise SheetError(SheetProblem(f"{message} Save the sheet that you need as CSV."))
    validate_repeated_columns(table)
    return table


def find_header(sheet: Sheet) -> Table | None:
    """Returns the sheet as a table under its most likely header, or None if it has no header."""
    rows = [row for row in sheet.rows if any(row.cells)][:MAX_ROWS_TO_SEARCH]
    tables = [Table(sheet, row, field_columns(row)) for row in rows]
    best = max(tables, key=lambda table: len(table.columns), default=None)
    if best and len(best.columns) < len(MOODLE_COLUMNS):
        for above, row in pairwise(rows):
            if is_moodle_learner_row(row) and not is_moodle_learner_row(above):
                return Table(sheet, above, MOODLE_COLUMNS)
    return best if best and best.columns else None


def field_columns(header: SheetRow) -> dict[str, int]:
    """Returns the index of the first column for each field that the header names."""
    return {field: column for column, field in reversed(recognised_columns(header))}


def recognised_columns(header: SheetRow) -> list[tuple[int, str]]:
    """Returns (column index, field) for each known heading, including repeated fields."""
    # Ignore a remark in brackets, as in "Email (required)".
    headings = (normalise_heading(re.sub(r" \(\D*\)\s*$", "", cell)) for cell in header.cells)
    return [
        (column, FIELD_BY_HEADING[text])
        for column, text in enumerate(headings)
        if text in FIELD_BY_HEADING
    ]


def is_moodle_learner_row(row: SheetRow) -> bool:
    """True if the row has Moodle's layout: the email sixth and the download time last.

    Moodle uses this layout in every language.
    """
    return "@" in row.cell(5) and re.fullmatch(r"\d{10}", row.cells[-1]) is not None


def validate_repeated_columns(table: Table) -> None:
    """Raises SheetError if two columns are for the same field but have different values."""
    for column, field in recognised_columns(table.header):
        first = table.columns.get(field, column)
        if field != "id" and any(row.cell(first) != row.cell(column) for row in table.body):
            pair = f'"{table.header.cell(first)}" and "{table.header.cell(column)}"'
            message = f"The columns {pair} mean the same but differ. Delete or rename one."
            raise SheetError(SheetProblem(message, table.header.line))
