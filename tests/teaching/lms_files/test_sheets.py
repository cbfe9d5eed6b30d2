import csv
import io
from decimal import Decimal

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from app.teaching.lms_files.sheets import as_csv, read_sheets

SPELLINGS = ["", "x", " é ", '""', '"x"', '  "x"', 'a"b', '"a""b"', '"a,;\tb"', '"a\r\nb"', "007"]
rows = st.lists(st.sampled_from(SPELLINGS), min_size=2, max_size=4)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(
    st.lists(st.tuples(rows, st.sampled_from(["\n", "\r\n"])), min_size=1, max_size=4),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16-le", "utf-16-be", "cp1252"]),
    st.data(),
)
def test_filling_a_cell_changes_no_other_byte(table, delimiter, encoding, data):
    def saved():
        text = "".join(delimiter.join(cells) + end for cells, end in table).rstrip("\r\n")
        return ("\ufeff" * ("16" in encoding) + text).encode(encoding)

    sheet = next(x for x in read_sheets(saved()) if x.delimiter == delimiter)
    filled = [cells for cells, _ in table if set(cells) - {"", '""'}]
    assume(filled)
    index = data.draw(st.integers(0, len(filled) - 1))
    cells = filled[index]
    column = data.draw(st.integers(0, len(cells) - 1))
    cells[column] = '"7.50"' if cells[column].strip().startswith('"') else "7.50"
    assert sheet.fill({(sheet.rows[index].line, column): Decimal("7.5")}) == saved()


@pytest.mark.parametrize(
    "name", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "＝1", "x;=1+1", 'x;"=1', "x\n=1"]
)
@pytest.mark.parametrize("delimiter", ",;")
def test_no_spreadsheet_finds_a_formula_in_text(name, delimiter):
    text = as_csv([["Ada", name], [name, "Ada"]])
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
    assert [cell for cell in cells if cell.strip().startswith(tuple("=+-@＝"))] == []


def test_numbers_and_ids_are_written_plainly():
    row = ["000123", Decimal("8.50"), Decimal(100), Decimal(0), None]
    assert as_csv([row]) == "000123,8.5,100,0,\r\n"
