import subprocess
import sys

import pytest

from app.teaching.lms_files.sheets import workbook
from benchmarks.spreadsheets import FILES, read_file, xlsx_file

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on memory")

UNDER_A_CAP = """
import resource, sys
from benchmarks.spreadsheets import FILES, read_file
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 200_000_000,) * 2)
for name in sys.argv[1:]:
    print(read_file(FILES[name]())[:26])
"""
REFUSED = "refused: The workbook is too large"


def test_huge_text_files_are_read_or_refused_in_200_more_megabytes():
    expected = {
        "CSV, a million empty rows": "30 people",
        "CSV, 8 million newlines": "30 people",
        "CSV, 8 million newlines first": "refused: The file has over",
        "CSV, a line of 8 million cells": "refused: The file has over",
        "CSV, a line of 2.6 million words": "refused: The file has over",
    }
    command = [sys.executable, "-c", UNDER_A_CAP, *expected]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.stdout.splitlines() == list(expected.values()), result.stderr


@pytest.mark.parametrize("name", ["xlsx, 5 million empty cells", "xlsx, 2 million styles"])
def test_the_memory_limit_stops_a_workbook_that_unpacks_to_too_much(name, monkeypatch):
    monkeypatch.setattr(workbook, "MAX_CPU_SECONDS", 60)
    assert read_file(FILES[name]()).startswith(REFUSED)


def test_a_huge_merged_range_can_be_read_and_its_fill_is_refused():
    data = FILES["xlsx, a huge merged range, filled"]()
    assert read_file(data) == "30 people"
    assert read_file(data, fill=True).startswith(REFUSED)


def test_the_time_limit_stops_a_workbook_that_takes_too_long(monkeypatch):
    monkeypatch.setattr(workbook, "MAX_CPU_SECONDS", 0.02)
    assert read_file(xlsx_file()).startswith(REFUSED)
