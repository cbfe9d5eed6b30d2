import pytest

from app.teaching.lms_files.columns import ReadingChoices, open_table
from app.teaching.lms_files.headings import HEADINGS, recognise_heading
from app.teaching.lms_files.parse_roster import parse_roster
from app.teaching.lms_files.sheets import SheetError
from tests.support.teaching.rosters import BLACKBOARD, CANVAS, MOODLE, PLAIN, workbook

CANVAS_SPLIT = """\
LastName,FirstName,ID,SIS User ID,SIS Login ID,Section,HW (1)
,,,,,,Manual Posting
    Points Possible,,,,,,100.00
Lee,Ann,101,000123,ann,A,5.00
Student,Test,103,,0a1b2c3d4e5f,A,
"""
BRIGHTSPACE = """\
OrgDefinedId,Username,HW Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator
#000123,#ann,,#
"""


def read(file, **choices):
    data = file.encode() if isinstance(file, str) else file
    return parse_roster(data, ReadingChoices(**choices))


def people(file, **choices):
    return ["|".join(x.person.details().values()) for x in read(file, **choices).people]


LAYOUTS = [
    (CANVAS_SPLIT, "Ann Lee||ann|000123"),
    (BRIGHTSPACE, "ann||ann|000123"),
    ("Nom d'utilisateur,Nom,Prénom,Fin\n#ann,Lee,Ann,#", "Ann Lee||ann|"),
    ("Perm #,Student Last,Student First Middle,Email\n7,Lee,Ann B,a@x.org", "Ann B Lee|a@x.org||7"),
    ("NIA;Apellido 1;Apellido 2;Nombre\n7;Díaz;Ruiz;Ana", "Ana Díaz Ruiz|||7"),
    ("Nr.;Matr.-Nr.;Name;Vorname\n1;7;Groß;Jan", "Jan Groß|||7"),
    ("N° étudiant;Nom;Prénom;Mél\n7;Roy;Léa;l@x.org", "Léa Roy|l@x.org||7"),
    ("UID,UIN,Name\nann@x.org,7,Ann Lee", "Ann Lee||ann@x.org|7"),
    ("UID,Name\n123-456-789,Ann Lee", "Ann Lee|||123-456-789"),
    ("Student #,Student\n7,Ann Lee", "Ann Lee|||7"),
    ("Student,Name\n7,Ann Lee", "Ann Lee|||7"),
    ("Student ID,Student SIS ID,Student's name\n1,7,Ann Lee", "Ann Lee|||7"),
    ("Name,Preferred name,Last name\nAnn Lee,Annie,Lee", "Ann Lee|||"),
    ("studentFirstName,studentLastName,campus_email\nAnn,Lee,a@x.org", "Ann Lee|a@x.org||"),
    ("Name,Advisor email,Kontakt\nAnn Lee,t@x.org,a@x.org", "Ann Lee|a@x.org||"),
    ("Studentnummer;Roepnaam;Tussenvoegsel;Achternaam\n7;Jan;de;Wit", "Jan de Wit|||7"),
    ("Nr albumu;Nazwisko;Imię\n7;Żak;Łucja", "Łucja Żak|||7"),
    ("ÖĞRENCİ NO;ADI;SOYADI\n7;Işık;Öz", "Işık Öz|||7"),
    ("Фамилия;Имя;Почта\nОрлова;Анна;a@x.org", "Анна Орлова|a@x.org||"),
    ("学籍番号,姓,名\n7,山田,花子", "山田 花子|||7"),
]


@pytest.mark.parametrize(("file", "person"), LAYOUTS)
def test_registrars_and_lms_layouts_give_the_right_person(file, person):
    assert people(file) == [person]


def test_no_heading_is_listed_with_two_meanings():
    for meaning, headings in HEADINGS.items():
        assert [x for x in headings.split(",") if recognise_heading(x) != meaning] == []


def test_each_lms_is_recognised():
    files = CANVAS, CANVAS_SPLIT, MOODLE, BLACKBOARD, BRIGHTSPACE, PLAIN
    found = [read(file).table.lms for file in files]
    assert found == ["canvas", "canvas", "moodle", "blackboard", "brightspace", None]


def test_every_column_is_reported_as_read_or_not():
    table = open_table(b"Name,Major,,ID,Student ID\nAnn,Art,x,1,7\n", ReadingChoices())
    assert [(x.title, x.field, x.examples) for x in table.readings] == [
        ("Name", "name", ["Ann"]),
        ("Major", "none", ["Art"]),
        ("Column 3", "none", ["x"]),
        ("ID", "none", ["1"]),
        ("Student ID", "student_id", ["7"]),
    ]


def test_the_instructor_can_choose_what_any_column_holds():
    assert people("Jina,Namba\nAnn,7", columns={"jina": "name", "2": "student_id"}) == ["Ann|||7"]
    twice = "Name,Email,E-mail\nAnn,a@x.org,b@x.org"
    assert people(twice, columns={"E-mail": "email"}) == ["Ann|b@x.org||"]
    assert people(twice, columns={"Email": "none"}) == ["Ann|b@x.org||"]
    assert people(twice, columns={"2": "none", "3": "none"}) == ["Ann|||"]
    no_header = {"header_line": 0, "columns": {"1": "name", "2": "login"}}
    assert people("Ann,al\nBo,bk", **no_header) == ["Ann||al|", "Bo||bk|"]


def test_the_instructor_can_choose_the_sheet():
    file = workbook(Monday=[["Name"], ["Ann"]], Friday=[["Name"], ["Bo"]])
    assert people(file, sheet_name="Friday") == ["Bo|||"]


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"columns": {"Emial": "email"}}, 'no column "Emial". Did you mean "Email"?'),
        ({"columns": {"9": "email"}}, 'no column "9"'),
        ({"columns": {"1": "login", "2": "login"}}, "Columns 1 and 2 are both chosen as Login"),
        ({"header_line": 9}, "Line 9 is empty"),
        ({"sheet_name": "Friday"}, 'no sheet "Friday"'),
        ({"encoding": "klingon"}, 'not in the encoding "klingon"'),
        ({"encoding": "ascii"}, 'not in the encoding "ascii"'),
        ({"encoding": "hex"}, 'not in the encoding "hex"'),
    ],
)
def test_a_choice_that_does_not_fit_the_file_says_why(choices, cause):
    with pytest.raises(SheetError) as caught:
        read(PLAIN, **choices)
    assert cause in str(caught.value)


@pytest.mark.parametrize("header", ["Name,Student ID", None])
@pytest.mark.parametrize(
    ("encoding", "own_header", "name"),
    [("cp1250", "Imię i nazwisko,Nr albumu", "Łucja Żak"), ("cp932", "氏名,学籍番号", "山田 花子")],
)
def test_a_legacy_encoding_is_named_as_the_cause_and_can_be_chosen(
    header, encoding, own_header, name
):
    data = f"{header or own_header}\r\n{name},7\r\n".encode(encoding)
    try:
        messages = str(read(data).notes)
    except SheetError as error:
        messages = str(error)
    assert "choose its encoding" in messages
    assert (people(data, encoding=encoding), read(data, encoding=encoding).notes) == (
        [f"{name}|||7"],
        [],
    )


MIXED = """\
Autumn roster
Name,Login,Role,Status
Section A,,,
Ann Lee,ann,Student,Enrolled
Ted Hall,ted,Instructor,
Ted Hall_PreviewUser,ted_previewuser,Student,
Bo Kim,bo,Student,Dropped (web)
Cy Ode,cy,"Student, TA",Auditing
Di Roy,,,
Ed Poe,ed,,
"""


def test_rows_that_are_not_learners_are_left_out_with_the_reason():
    roster_file = read(MIXED)
    assert [x.line for x in roster_file.people] == [4, 8, 9, 10]
    assert [(x.line, x.reason) for x in roster_file.left_out] == [
        (1, "it is above the header"),
        (3, '"Section A" is a heading or a remark'),
        (5, 'Ted Hall (ted) has "Instructor" under "Role"'),
        (6, "Ted Hall_PreviewUser (ted_previewuser) is Blackboard's preview user"),
        (7, 'Bo Kim (bo) has "Dropped (web)" under "Status"'),
    ]
    assert [note.line for note in roster_file.notes] == [9]


def test_the_instructor_can_keep_or_leave_out_any_line():
    roster_file = read(MIXED, keep_lines={5}, skip_lines={9})
    assert [x.line for x in roster_file.people] == [4, 5, 8, 10]
    assert [x.line for x in read(MIXED, ignore_status=True).people] == [4, 5, 7, 8, 9, 10]


@pytest.mark.parametrize(
    "file",
    [
        "Student ID,Name\nGruppe 2,\n7,Ann",
        "Last name,First name,Email\nMonday 9:00,,\nLee,Ann,a@x.org",
        "Name,Availability\nBo,No\nAnn,Yes",
        "Name,Suspended\nBo,Yes\nAnn,No",
        "Name,Estado\nBo,Baja\nAnn,Matriculado",
        f'Student,ID,SIS Login ID,Section\n"Prueba, De",1,{"a1" * 20},A\n"Lee, Ann",2,ann,A',
    ],
)
def test_other_kinds_of_row_are_left_out(file):
    roster_file = read(file)
    assert ([x.line for x in roster_file.left_out], len(roster_file.people)) == ([2], 1)


@pytest.mark.parametrize("file", [CANVAS, CANVAS_SPLIT, MIXED, PLAIN + PLAIN + "Total,2,\n"])
def test_every_line_is_the_header_a_person_or_reported(file):
    roster_file = read(file)
    lines = [roster_file.table.header.line, *(x.line for x in roster_file.left_out)]
    lines += [line for x in roster_file.people for line in x.lines]
    assert sorted(lines) == list(range(1, file.count("\n") + 1))
