"""Tests that ordinary Python works in the sandbox, and that what does not is explained."""

import socket
import sys
from textwrap import indent

import pytest

from grader.runtime.errors import forbidden
from grader.runtime.errors.annotations import find_early_name
from tests.grader.samples import MEAN, TALLY, exercise, mean

CALLS_F = exercise(
    "\n@check('Works', cases=1)\ndef works(code, rng): return code.f()",
    "def f(): return 'ok'",
    files={"given.txt": b"ok"},
)
# Each sets `result` to "ok".
ORDINARY = {
    "help": "help(sum); result = 'ok'",
    "__file__": "import os; result = open(os.path.dirname(__file__) + '/given.txt').read()",
    "byte streams": "import sys; sys.stdout.buffer.write(b'x')\n"
    "result = 'ok' + sys.stdin.buffer.read().decode()",
    "wrapped output": "import io, sys; io.TextIOWrapper(sys.stdout.buffer); print(); result = 'ok'",
    "a file": "open('out.txt', 'w').write('ok'); result = open('out.txt').read()",
    "the null device": "import os; print(1, file=open(os.devnull, 'w')); result = 'ok'",
    "tempfile": """import pathlib, tempfile
with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile('w+') as file:
    pathlib.Path(folder, 'a').touch(); file.write('ok'); file.seek(0); result = file.read()""",
    "shutil": """import os, shutil
os.makedirs('a/b'); shutil.copy('given.txt', 'a/b'); shutil.copytree('a', 'c')
shutil.move('c/b/given.txt', 'moved'); shutil.rmtree('a'); result = open('moved').read()""",
    "truncate": "import os; open('t', 'w').write('okay'); os.truncate('t', 2)\n"
    "result = open('t').read()",
    "the home folder": "import pathlib; result = (pathlib.Path.home() / 'given.txt').read_text()",
    "shelve": """import shelve
with shelve.open('saved') as saved: saved['key'] = 'ok'
with shelve.open('saved') as saved: result = saved['key']""",
    "mimetypes": "import mimetypes; result = mimetypes.guess_type('a.txt')[0] and 'ok'",
    "clearing the screen": "import os; os.system('cls'); os.system('clear'); result = 'ok'",
    "sqlite3": """import sqlite3
with sqlite3.connect('a.db') as db: db.execute("create table t as select 'ok'")
[(result,)] = sqlite3.connect('a.db').execute('select * from t')""",
    "asyncio": """import asyncio
async def main(): return ''.join(await asyncio.gather(*(asyncio.sleep(0.001, c) for c in 'ok')))
result = asyncio.run(main())""",
    "ZoneInfo": "import zoneinfo; result = zoneinfo.ZoneInfo('Asia/Tokyo') and 'ok'",
}
FORBIDDEN = {
    "import multiprocessing; multiprocessing.Pool(2)": forbidden.PROCESSES,
    "import concurrent.futures as c; c.ProcessPoolExecutor().submit(int)": forbidden.PROCESSES,
    "import subprocess; subprocess.run(['true'], capture_output=True)": forbidden.PROCESSES,
    "import os; os.system('true')": forbidden.PROCESSES,
    "import os; os.fork()": forbidden.PROCESSES,
    "import concurrent.futures as c; c.ThreadPoolExecutor().submit(int)": forbidden.THREADS,
    "import asyncio; asyncio.run(asyncio.to_thread(int))": forbidden.THREADS,
    "import turtle; turtle.forward(1)": forbidden.SCREEN,
    "import curses; curses.wrapper(print)": forbidden.SCREEN,
    "import socket; socket.socket()": forbidden.NETWORK,
    "import urllib.request as u; u.urlopen('http://127.0.0.1:{port}')": forbidden.NETWORK,
    "import os; os.kill(os.getpid(), 0)": forbidden.SIGNALS,
    "open('{folder}/out.txt', 'w')": forbidden.FILES,
    "open('big', 'w').truncate(1 << 30)": forbidden.QUOTA,
}
before_3_14 = pytest.mark.skipif(sys.version_info >= (3, 14), reason="annotations are lazy")


@pytest.mark.parametrize("name", ORDINARY)
def test_ordinary_code_works_in_a_submission_and_in_a_cell(grading, name):
    source = f"def f():\n{indent(ORDINARY[name], '    ')}\n    return result"
    report = grading.grade(CALLS_F, source, seed=1)
    assert report["verdict"] == "passed", report
    [events] = grading.run_cells([("cell", ORDINARY[name] + "\nresult")], files=CALLS_F.files)
    assert events[-1] == {"type": "value", "text": "'ok'"}


@pytest.mark.parametrize("line", FORBIDDEN)
def test_what_is_forbidden_is_explained(grading, tmp_path, line):
    with socket.create_server(("127.0.0.1", 0)) as server:
        code = line.format(port=server.getsockname()[1], folder=tmp_path)
        [result] = grading.grade(CALLS_F, f"def f():\n    {code}", seed=1)["checks"]
    assert result["case"]["error"]["explanation"] == FORBIDDEN[line]


def test_a_permission_error_that_the_code_raises_itself_is_not_explained(grading):
    [result] = grading.grade(CALLS_F, "def f(): raise PermissionError('no')", seed=1)["checks"]
    assert result["case"]["error"]["explanation"] == ""


def test_an_import_in_a_function_matters_only_if_it_runs(grading):
    unused = mean("return sum(xs) / len(xs)", "def test_mean():\n    import pytest")
    assert grading.grade(MEAN, unused, seed=1)["verdict"] == "passed"
    assert grading.grade(MEAN, mean("import pytest"), seed=1)["verdict"] == "invalid"
    [result, _] = grading.grade(MEAN, mean("f()", "def f():\n    import pytest"), seed=1)["checks"]
    assert result["case"]["error"]["explanation"].startswith("There is no module called pytest")


def test_pandas_can_plot_in_a_style_without_importing_matplotlib_itself(grading):
    plot = "pd.Series([1, 2]).plot.bar(title='Counts');"
    style = "__import__('importlib').import_module('mat' + 'plotlib.style').use('seaborn-v0_8')"
    cells = [("1", "import pandas as pd"), ("2", plot), ("3", f"{style}\n{plot}")]
    _, plain, styled = grading.run_cells(cells, ["pandas", "matplotlib"])
    assert [event["type"] for event in plain + styled] == ["image", "image"]


@before_3_14
def test_an_annotation_that_needs_a_newer_python_names_the_version_and_is_no_attempt(grading):
    source = TALLY.solution.replace("amount):", "amount) -> Tally:")
    report = grading.grade(TALLY, source, seed=1)
    assert (report["verdict"], report["error"]["line"]) == ("invalid", 6)
    assert "needs Python 3.14" in report["error"]["explanation"]
    [[event]] = grading.run_cells([("cell", source)])
    assert event["error"]["explanation"] == report["error"]["explanation"]


@before_3_14
@pytest.mark.parametrize(
    "source",
    [
        "class A:\n    next: A | None = None",
        "def f(*, x: list[A]): ...\nclass A: ...",
        "class B:\n    class A: ...\ndef f() -> A: ...",
        "class A:\n    def f(self) -> 'A': ...",
        "from __future__ import annotations\ndef f() -> A: ...",
        "from typing import *\ndef f() -> List: ...",
        "try:\n    import os.path as A\nexcept OSError: ...\ndef f() -> A: ...",
        "def g():\n    global A\n    A = 1\ng()\nx: A",
        "class B:\n    A = int\n    x: A",
        "def f():\n    x: A = 1\nf()",
        "A: A = 1",
    ],
)
def test_an_early_name_is_found_exactly_when_python_would_raise(source):
    try:
        exec(source, {})
    except NameError as error:
        assert find_early_name(source).id == error.name
    else:
        assert find_early_name(source) is None
