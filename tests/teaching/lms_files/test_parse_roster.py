from dataclasses import replace

import pytest

from app.teaching.lms_files.parse_roster import parse_roster
from app.teaching.lms_files.sheets import MAX_BYTES, SheetError, as_csv
from app.teaching.rosters.person import Person
from tests.support.teaching.rosters import BLACKBOARD, CANVAS, MOODLE, PLAIN, workbook

ADA = Person("Ada Example", "ada@example.org", student_id="000123")
JOSE = Person("José Núñez", "jose@example.org", student_id="000124")
CELLS = [line.split(",") for line in PLAIN.splitlines()]
MOODLE_ROWS = MOODLE.partition("\n")[2]


def parse_people(file):
    roster_file = parse_roster(file.encode() if isinstance(file, str) else file)
    return [listed.person for listed in roster_file.people]


def error_text(file):
    with pytest.raises(SheetError) as caught:
        parse_people(file)
    return str(caught.value)


SAME_ROSTER = {
    "byte order mark": PLAIN.encode("utf-8-sig"),
    "UTF-16": PLAIN.replace(",", "\t").encode("utf-16"),
    "big-endian UTF-16": f"\ufeff{PLAIN}".encode("utf-16-be"),
    "Windows-1252": PLAIN.replace("\n", "\r\n").encode("cp1252"),
    "old Mac line ends": PLAIN.replace("\n", "\r"),
    "semicolons": "sep=;\n" + PLAIN.replace(",", ";"),
    "padding": PLAIN.replace(",", " ,  ").replace("Ada Example", "Ada\xa0 Example"),
    "a title": '"Statistics" roster, autumn\nName\n\n' + PLAIN,
    "empty rows": PLAIN.replace("\n", "\n\n,,\n"),
    "a footer": PLAIN + "Total,2,\nExported on 1 September\n",
    "two files joined": PLAIN + PLAIN,
    "IDs kept as text": PLAIN.replace("000123", '="000123"').replace("000124", "'000124"),
    "other headings": "SURNAME,Name,E-mail (required),Student no.\n"
    "Example,Ada,ada@example.org,000123\nNúñez,José,jose@example.org,000124\n",
    "Moodle": MOODLE,
    "Moodle in German": "Vorname,Nachname,ID-Nummer,Institution,Abteilung,E-Mail-Adresse,kNN,Am\n"
    + MOODLE_ROWS,
    "Moodle in Finnish": "Etunimi,Sukunimi,Tunnistenumero,Laitos,Osasto,Sähköposti,kNN,Ladattu\n"
    + MOODLE_ROWS,
    "xlsx": workbook(Notes=[["Bring pens"]], People=[["Autumn"], [], *CELLS]),
    "xlsx, with IDs as numbers": workbook(
        {"C2": "000000", "C3": "000000"},
        People=[CELLS[0], [*CELLS[1][:2], 123], [*CELLS[2][:2], 124.0]],
    ),
}


@pytest.mark.parametrize("kind", SAME_ROSTER)
def test_every_way_of_saving_a_roster_gives_the_same_people(kind):
    assert parse_people(SAME_ROSTER[kind]) == [ADA, JOSE]


@pytest.mark.parametrize(
    "file",
    [CANVAS, CANVAS.replace("Points Possible", "Mögliche Punkte"), BLACKBOARD.encode("utf-16")],
    ids=["Canvas", "Canvas in German", "Blackboard"],
)
def test_an_export_with_no_emails_gives_its_learners_and_nobody_else(file):
    assert parse_people(file) == [
        replace(ADA, email="", login="ada"),
        replace(JOSE, email="", login="jose"),
    ]


def test_names_alone_or_emails_alone_are_enough():
    assert parse_people("Name\nCount Basie\nNull\n") == [Person("Count Basie"), Person("Null")]
    assert parse_people("Email\na@example.org\n") == [Person("a@example.org", "a@example.org")]


def test_a_name_that_looks_like_code_stays_text_when_written_and_read():
    rows = [["Name", "Login"], ["=1+1", "a"], ["<b>x</b>", "b"], ['@A "B", C', "-c"]]
    people = [Person(name, login=login) for name, login in rows[1:]]
    assert parse_people(as_csv(rows)) == parse_people(workbook(People=rows)) == people


def test_what_was_left_out_or_assumed_is_noted():
    text = PLAIN + "Ada Example,,123\nAda Example,,999\nTotal,4,\n"
    roster_file = parse_roster(text.encode("cp1252"))
    assert [listed.person for listed in roster_file.people][::2] == [
        ADA,
        Person("Ada Example", student_id="999"),
    ]
    assert [str(note).partition(".")[0] for note in roster_file.notes] == [
        'The file is not Unicode, and was read as Windows-1252, as in "José Núñez"',
        "Line 4: This line repeats line 2",
        "Lines 2 and 5 are both called Ada Example",
    ]
    assert [str(x.note) for x in roster_file.left_out] == [
        "Line 6: Left out, because it is a total."
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Ada Other,ADA@example.org,", "Lines 2 and 5 have the same email, but the name is"),
        ("Ada Example,a@example.org,123", "Lines 2 and 5 have the same student ID, but the email"),
        ("Ada Example,,", "Lines 2 and 5 are both called Ada Example, and nothing tells"),
        ("Other, Bo,bo@example.org,7", "Line 5: The header has 3 cells, and this line has 4"),
        ("Bo Other,bo@exa", "Line 5: The header has 3 cells, and this line has 2"),
        ('"Bo Other,bo@example.org,7', "Line 5: A quotation mark is not closed"),
        ('"Bo,,7\nCy",,8', "Line 5: A cell contains a line break"),
        ("Bo Other,7,bo@example.org", 'Line 5: "7" is not an email address'),
        (",bo@example.org,7", "Line 5: The name is missing"),
        ("Bo\0 Other,,7", "Line 5: The name contains a control character"),
        ("Bo Other,,1.23457E+11", "Line 5: A spreadsheet has rounded the student ID"),
    ],
)
def test_an_invalid_line_is_refused_with_its_number_and_the_cause(line, cause):
    assert error_text(f"{PLAIN}\n{line}\n").startswith(cause)


def test_every_error_is_reported_at_once():
    errors = error_text(PLAIN.replace("@", " at ")).splitlines()
    assert [error[:7] for error in errors] == ["Line 2:", "Line 3:"]


UNUSABLE = {
    "The file is empty": b"\n\n",
    "Line 1: Nobody is listed": "Name,Email\n",
    "No row is a header": PLAIN.partition("\n")[2],
    'Line 1: The columns "Email" and "E-mail"': "Name,Email,E-mail\nAda,a@x.org,b@x.org\n",
    'The sheets "Monday" and "Friday"': workbook(Monday=CELLS, Friday=CELLS),
    "This is not a CSV": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(100),
    "This is not a CSV, TSV or xlsx": workbook(People=CELLS)[:-100],
    "The file is over 8 MB": bytes(MAX_BYTES + 1),
}


@pytest.mark.parametrize("cause", UNUSABLE)
def test_a_file_that_cannot_be_used_says_why(cause):
    assert error_text(UNUSABLE[cause]).startswith(cause)


def test_an_unused_column_that_may_hold_emails_gets_a_note():
    (note,) = parse_roster(b"Name,Parent email\nAda,pa@example.org").notes
    assert str(note).startswith('Line 1: The column "Parent email" is left out.')
    assert not parse_roster(b"Name,Email,Tutor's email\nAda,a@example.org,b@example.org").notes


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_empty_file_gives_one_error_and_logs_nothing(encoding, caplog):
    assert error_text("".encode(encoding)) == "The file is empty."
    assert not caplog.records
