"""One roster in the format of each LMS, and helpers that make workbooks and assignments."""

import io
from datetime import timedelta
from decimal import Decimal

import openpyxl

from app.db.columns import now
from app.teaching.assignments.deadlines import Terms
from app.teaching.assignments.edit import add_assignment
from app.teaching.assignments.model import Assignment, Slot

PLAIN = """\
Name,Email,Student ID
Ada Example,ada@example.org,000123
José Núñez,jose@example.org,000124
"""

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,kNN (5012),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Example, Ada",101,000123,ada,Section 1,8.50,85.00
"Núñez, José",102,000124,jose,Section 1,,N/A
"Student, Test",103,,0a1b2c3d4e5f,Section 1,,
"""

MOODLE = """\
"First name","Last name","ID number",Institution,Department,"Email address",\
"Assignment: kNN (Real)","Last downloaded from this course"
Ada,Example,000123,,,ada@example.org,8.50,1790000000
José,Núñez,000124,,,jose@example.org,-,1790000000
"""

BLACKBOARD = """\
"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Last Access"\t"Availability"\t\
"kNN [Total Pts: 10 Score] |123456"\r
"Example"\t"Ada"\t"ada"\t"000123"\t"2026-09-01 10:00:00"\t"Yes"\t"8.50"\r
"Núñez"\t"José"\t"jose"\t"000124"\t""\t"Yes"\t""\r
"""

BRIGHTSPACE = """\
OrgDefinedId,Username,kNN Points Grade <Numeric MaxPoints:10 Weight:5>,kNN Scheme Symbol,\
Work Subtotal Numerator,Calculated Final Grade Numerator,End-of-Line Indicator
#000123,#ada,8.50,85 %,85,85,#
#000124,#jose,,,,,#
"""

CANVAS_SPLIT_NAMES = """\
LastName,FirstName,ID,SIS User ID,SIS Login ID,Section,kNN (5012),Override Score
,,,,,,Manual Posting,
    Points Possible,,,,,,10.00,
Example,Ada,101,000123,ada,Section 1,8.50,
Student,Test,103,,0a1b2c3d4e5f,Section 1,,
"""

MOODLE_WORKSHEET = """\
Identifier,"Full name","ID number",Status,Grade,"Maximum Grade","Grade can be changed",\
"Last modified (grade)","Feedback comments"
"Participant 71","Ada Example",000123,"No submission",8.50,10.00,Yes,-,
"""


def workbook(formats=None, **sheets):
    """Returns an xlsx file. `formats` maps cells of the first sheet to number formats."""
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    for cell, number_format in (formats or {}).items():
        book.worksheets[0][cell].number_format = number_format
    book.save(saved)
    return saved.getvalue()


def set_work(db, class_, course, title, **points):
    """Adds an assignment that is open now, with these points for each exercise."""
    day = timedelta(days=1)
    terms = Terms(class_.zone, now() - day, now() + day, now() + day)
    slots = tuple(Slot(Decimal(worth), slug) for slug, worth in points.items())
    with db.write() as connection:
        return add_assignment(Assignment(class_.id, title, terms, slots), None, course, connection)
