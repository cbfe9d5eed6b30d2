"""Finds the header of a roster or of an LMS's gradebook, and which column holds what."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from app.teaching.lms_files.sheets import Sheet, SheetError, SheetProblem, SheetRow

MAX_ROWS_ABOVE = 50

# In English, German, French, Spanish, Portuguese, Italian and Dutch.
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
    # Stands in for the student ID where nothing else does.
    "id": "id, user id",
}
MOODLE_COLUMNS = {"first": 0, "last": 1, "student_id": 2, "email": 5}

NO_HEADER = (
    "No row is a header that Etude knows. Put one above the learners, with any of "
    "Name (or First name and Last name), Email, Login and Student ID."
)


def normalise_heading(heading: str) -> str:
    """Its letters and digits alone, so that "E-mail:" is "email"."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", heading).casefold()))


FIELDS = {
    normalise_heading(heading): field
    for field, all_ in HEADINGS.items()
    for heading in all_.split(",")
}


@dataclass(frozen=True)
class Table:
    sheet: Sheet
    header: SheetRow
    columns: dict[str, int]
    """By the keys of HEADINGS."""

    @property
    def body(self) -> list[SheetRow]:
        return [row for row in self.sheet.rows if row.line > self.header.line]

    @property
    def is_canvas(self) -> bool:
        headings = set(map(normalise_heading, self.header.cells))
        return {"student", "id"} <= headings and not headings.isdisjoint(("sisloginid", "section"))


def find_table(readings: Sequence[Sheet]) -> Table:
    """The reading, and the row of it, that has the most headings that are known."""
    tables = [table for sheet in readings if (table := best_table(sheet))]
    if not tables:
        is_empty = not any(row.fault or any(row.cells) for x in readings for row in x.rows)
        raise SheetError(SheetProblem("The file is empty." if is_empty else NO_HEADER))
    table = max(tables, key=lambda table: len(table.columns))
    rivals = [x.sheet.tab for x in tables if len(x.columns) >= min(2, len(table.columns))]
    if table.sheet.tab and len(rivals) > 1:
        message = f'The sheets "{rivals[0]}" and "{rivals[1]}" both list people.'
        raise SheetError(SheetProblem(f"{message} Save the one that you mean as CSV."))
    refuse_repeats(table)
    return table


def best_table(sheet: Sheet) -> Table | None:
    rows = [row for row in sheet.rows if any(row.cells)][:MAX_ROWS_ABOVE]
    tables = [Table(sheet, row, columns_in(row)) for row in rows]
    best = max(tables, key=lambda table: len(table.columns), default=None)
    if best and len(best.columns) < len(MOODLE_COLUMNS):
        for above, row in pairwise(rows):
            if is_moodle_learner(row) and not is_moodle_learner(above):
                return Table(sheet, above, MOODLE_COLUMNS)
    return best if best and best.columns else None


def columns_in(header: SheetRow) -> dict[str, int]:
    return {field: column for column, field in reversed(fields_in(header))}


def fields_in(header: SheetRow) -> list[tuple[int, str]]:
    # Without any remark in brackets, as in "Email (required)".
    headings = (normalise_heading(re.sub(r" \(\D*\)\s*$", "", cell)) for cell in header.cells)
    return [(column, FIELDS[text]) for column, text in enumerate(headings) if text in FIELDS]


def is_moodle_learner(row: SheetRow) -> bool:
    """In any language, Moodle puts the email sixth and the time of the download last."""
    return "@" in row.cell(5) and re.fullmatch(r"\d{10}", row.cells[-1]) is not None


def refuse_repeats(table: Table) -> None:
    for column, field in fields_in(table.header):
        first = table.columns.get(field, column)
        if field != "id" and any(row.cell(first) != row.cell(column) for row in table.body):
            pair = f'"{table.header.cell(first)}" and "{table.header.cell(column)}"'
            message = f"The columns {pair} mean the same, but differ. Delete or rename one."
            raise SheetError(SheetProblem(message, table.header.line))
