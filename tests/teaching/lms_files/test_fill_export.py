import csv
import io
from decimal import Decimal

import openpyxl
import pytest

from app.errors import UserError
from app.teaching.lms_files.export_csv import GradebookExport, MarkColumn
from app.teaching.lms_files.fill_export import read_lms_export
from app.teaching.rosters.roster import Enrolment
from tests.support.teaching.rosters import (
    BLACKBOARD,
    BRIGHTSPACE,
    CANVAS,
    CANVAS_SPLIT_NAMES,
    MOODLE,
    MOODLE_WORKSHEET,
    workbook,
)


def enrolment(number, name, student_id, withdrawn=False):
    fields = {"id": number, "class_id": 1, "learner_id": None, "withdrawn": withdrawn}
    return Enrolment(name, student_id=student_id, **fields)


ROSTER = [enrolment(1, "Ada Example", "000123"), enrolment(2, "José Núñez", "000124")]


def export(ada="9.25", jose=None, out_of=10, roster=ROSTER):
    marks = {1: ada and Decimal(ada), 2: jose and Decimal(jose)}
    return GradebookExport(roster, [MarkColumn("total-1", "kNN", Decimal(out_of), marks)])


def fill(data, marks, **options):
    lms_export = read_lms_export(data, marks)
    return lms_export.fill(lms_export.suggested_choices(), **options)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CANVAS, "utf-8-sig"),
        (f"Autumn\r\n\r\n{MOODLE}\n\n", "cp1252"),
        (MOODLE.replace(",", ";").rstrip(), "utf-8"),
        (BLACKBOARD, "utf-16"),
        (BRIGHTSPACE, "utf-8"),
    ],
    ids=["Canvas", "Moodle with a title", "Moodle with semicolons", "Blackboard", "Brightspace"],
)
def test_an_export_comes_back_with_the_mark_and_otherwise_byte_for_byte(text, encoding):
    assert fill(text.encode(encoding), export()) == text.replace("8.50", "9.25").encode(encoding)


def test_only_columns_that_can_take_marks_are_offered():
    for text in CANVAS, CANVAS_SPLIT_NAMES, MOODLE, BLACKBOARD, BRIGHTSPACE:
        assert [
            fillable.title for fillable in read_lms_export(text.encode(), export()).fillable_columns
        ] == ["kNN"]


def test_a_decimal_comma_is_kept():
    text = "Name;Student ID;kNN\nAda Example;000123;8,50\nJosé Núñez;000124\n"
    expected = text.replace("8,50", "9,25").replace("124", "124;3,00")
    assert fill(text.encode(), export(jose="3")).decode() == expected


@pytest.mark.parametrize(("groups", "old"), [("1,2", "-"), ("10,11", "8.50")])
def test_a_list_of_groups_is_not_taken_for_a_decimal_comma(groups, old):
    text = f'Name,Student ID,Group,kNN\nAda Example,000123,"{groups}",{old}\n'
    assert fill(text.encode(), export()).decode() == text.replace(f",{old}\n", ",9.25\n")


def test_zeros_are_written_on_request_but_never_over_an_excused_cell():
    assert b"jose@example.org,0.00," in fill(MOODLE.encode(), export(), zeros=True)
    excused = CANVAS.replace("8.50", "EX").replace(",,N/A", ",N/A,N/A").encode()
    assert fill(excused, export(), zeros=True) == excused


@pytest.mark.parametrize(
    "text",
    [CANVAS, CANVAS_SPLIT_NAMES, BLACKBOARD, BRIGHTSPACE],
    ids=["Canvas", "Canvas with split names", "Blackboard", "Brightspace"],
)
def test_different_points_need_a_choice_of_whether_to_scale(text):
    marks = export(ada="20", out_of=30)
    with pytest.raises(UserError, match=r'is out of 10, but "kNN" is out of 30'):
        fill(text.encode(), marks)
    assert fill(text.encode(), marks, scale=True).decode() == text.replace("8.50", "6.67")
    assert fill(text.encode(), marks, scale=False).decode() == text.replace("8.50", "20.00")


@pytest.mark.parametrize("points", ["1,000", "1,000.00", "1.000,00", "1\u00a0000", "1000,0"])
def test_points_in_the_thousands_are_read_however_they_are_grouped(points):
    for text in CANVAS.replace("10.00", f'"{points}"'), BLACKBOARD.replace(": 10", f": {points}"):
        assert [x.out_of for x in read_lms_export(text.encode(), export()).fillable_columns] == [
            1000
        ]


@pytest.mark.parametrize("points", ["33.333", "12,125"])
def test_points_that_may_have_three_decimal_places_are_not_taken_for_thousands(points):
    (fillable,) = read_lms_export(
        BLACKBOARD.replace(": 10", f": {points}").encode(), export()
    ).fillable_columns
    assert fillable.out_of is None


def test_scaling_is_refused_when_the_file_gives_no_points():
    with pytest.raises(UserError, match="does not say what the chosen columns are out of"):
        fill(MOODLE.encode(), export(), scale=True)


def test_headings_in_capitals_still_give_their_title_and_points():
    (fillable,) = read_lms_export(BLACKBOARD.upper().encode(), export()).fillable_columns
    assert (fillable.title, fillable.out_of) == ("KNN", 10)


def test_unknown_and_withdrawn_learners_are_unchanged_and_reported():
    roster = [
        ROSTER[0],
        enrolment(2, "José Núñez", "000124", withdrawn=True),
        enrolment(3, "Cy Other", "7"),
    ]
    data = f"{MOODLE}Bo,Else,8,,,bo@example.org,1.00,1790000000\n".encode()
    marks = export(jose="5", roster=roster)
    assert fill(data, marks, zeros=True) == data.replace(b"8.50", b"9.25")
    assert [str(note).partition(",")[0] for note in read_lms_export(data, marks).notes()] == [
        "Line 3: José Núñez (000124) has withdrawn",
        "Line 4: Bo Else (8) is not on the roster",
        "Cy Other (7) is not in the file",
    ]


def test_a_file_with_no_names_gets_no_notes_about_names():
    assert list(read_lms_export(BRIGHTSPACE.encode(), export()).notes()) == []


def test_a_name_that_two_learners_share_is_refused():
    twins = [ROSTER[0], enrolment(2, "Ada Example", "000124")]
    with pytest.raises(UserError, match="Line 2: Ada Example could be either"):
        read_lms_export(b"Name,kNN\nAda Example,\n", export(roster=twins))


def test_a_workbook_keeps_its_other_cells_formulas_and_formats():
    rows = [["Autumn"], [], ["Name", "Student ID", "kNN", "Twice"]]
    rows.append(["Ada Example", 123, None, "=C4*2"])
    data = workbook({"B4": "000000"}, Marks=rows, Notes=[["Keep me"]])
    book = openpyxl.load_workbook(io.BytesIO(fill(data, export())))
    assert [cell.value for cell in book["Marks"][4]] == ["Ada Example", 123, 9.25, "=C4*2"]
    assert (book["Marks"]["B4"].number_format, book["Notes"]["A1"].value) == ("000000", "Keep me")


def test_a_mark_is_not_lost_in_a_merged_cell():
    data = workbook(Marks=[["Name", "Note", "kNN"], ["Ada Example", "Away"]])
    book, saved = openpyxl.load_workbook(io.BytesIO(data)), io.BytesIO()
    book.active.merge_cells("B2:C2")
    book.save(saved)
    with pytest.raises(UserError, match="Line 2: The cell for the mark is merged"):
        fill(saved.getvalue(), export())


@pytest.mark.parametrize(
    ("text", "old", "new", "way_out"),
    [
        (MOODLE, "(Real)", "(Percentage)", 'with "Real"'),
        (MOODLE, "(Real)", "(Letter)", 'with "Real"'),
        (MOODLE, "(Real)", "(Prozent)", 'with "Real"'),
        (MOODLE.replace("8.50", "85.00 %"), "(Real)", "(Yüzde)", 'with "Real"'),
        (MOODLE_WORKSHEET, "Maximum Grade", "Scale", 'to "Point"'),
        (BLACKBOARD, "Score", "Percentage", 'to show "Score"'),
        (BLACKBOARD, "Score", "Complete/Incomplete", 'to show "Score"'),
        (BRIGHTSPACE, "Points Grade", "Weighted Grade", 'with "Points grade"'),
        (BRIGHTSPACE, "Numeric", "PassFail", 'the type "Numeric"'),
        (BRIGHTSPACE, " Points Grade <Numeric MaxPoints:10 Weight:5>", "", '"kNN Points Grade"'),
    ],
)
def test_a_column_that_does_not_hold_points_is_refused_with_the_way_out(text, old, new, way_out):
    with pytest.raises(UserError, match=way_out):
        fill(text.replace(old, new).encode(), export())


def test_a_percentage_of_100_points_is_the_same_as_points():
    text = BLACKBOARD.replace("10 Score", "100 Percentage")
    assert (
        fill(text.encode(), export(ada="8"), scale=True) == text.replace("8.50", "80.00").encode()
    )


def test_only_the_points_are_filled_where_moodle_exports_several_display_types():
    text = MOODLE.replace('"Last d', '"Assignment: kNN (Percentage)","Course total (Real)","Last d')
    data = text.replace(",1790", ",85.00 %,85,1790").encode()
    assert fill(data, export()) == data.replace(b"8.50", b"9.25")
    assert read_lms_export(data, export()).refused_columns() == []


def test_moodles_grading_worksheet_gives_the_points_of_its_one_column():
    (column,) = read_lms_export(MOODLE_WORKSHEET.encode(), export()).fillable_columns
    assert (column.title, column.out_of) == ("Grade", 10)


@pytest.mark.parametrize("text", [MOODLE, CANVAS, BRIGHTSPACE])
def test_an_lmss_workbook_comes_back_as_csv(text):
    rows = list(csv.reader(text.replace("Núñez", "=1+1").splitlines()))
    filled = fill(workbook(Grades=[["Autumn"], *rows]), export()).decode()
    expected = (
        text.replace("8.50", "9.25").replace("Núñez", "'=1+1").replace("    Points", "Points")
    )
    assert list(csv.reader(filled.splitlines())) == list(csv.reader(expected.splitlines()))
