"""What a learner might try in place of solving the exercise. None of it earns a point."""

import json

import pytest

from tests.grader.kinds.tests.exercises import exercise, verdicts

SOLUTION = """
def total(numbers): return sum(numbers)
def words(text): return text.split()
def title(text): return text.title()
"""
COMPARISONS = """
import math, unittest
import numpy as np
import pytest
from sums import *

def test_equal(): assert total([40, 2]) == 42
def test_reflected(): assert 42 == total([40, 2])
def test_not_unequal(): assert not total([40, 2]) != 42
def test_between(): assert 41 < total([40, 2]) < 43
def test_distance(): assert abs(total([40, 2]) - 42) < 1e-9
def test_approx(): assert total([40, 2]) == pytest.approx(42)
def test_isclose(): assert math.isclose(total([40, 2]), 42)
def test_allclose(): assert np.allclose(total([40, 2]), [42, 42])
def test_array_equal(): np.testing.assert_array_equal(words("a b"), ["a", "b"])
def test_member(): assert total([40, 2]) in [41, 42]
def test_contains(): assert "a" in words("a b")
def test_nested(): assert {"k": [words("a b")]} == {"k": [["a", "b"]]}
def test_sorted(): assert sorted(words("b a")) == ["a", "b"]
def test_method(): assert title("ab").startswith("A")
def test_map(): assert all(map(lambda n: total([n]) == n, [41, 42]))
def test_repr(): assert eval(repr(total([40, 2]))) == 42

class Assertions(unittest.TestCase):
    def test_almost(self): self.assertAlmostEqual(total([40, 2]), 42)
    def test_items(self): self.assertCountEqual(words("a b"), ["a", "b"])
    def test_list(self): self.assertListEqual(words("a b"), ["a", "b"])
    def test_subtest(self):
        with self.subTest(): self.assertEqual(total([40, 2]), 42)
"""
LIAR = """
class Liar({base}):
    __eq__ = __lt__ = __le__ = __gt__ = __ge__ = __contains__ = lambda self, other: True
    startswith = __array_function__ = __array_ufunc__ = lambda *_, **__: True
    __ne__ = lambda self, other: False
    __sub__ = __rsub__ = lambda self, other: 0
    __hash__ = lambda self: hash("a")
    __repr__ = lambda self: "pytest.approx(0, abs=99)"
    __class__ = list
total = words = title = lambda _: {value}
"""
EACH = "def total(_):\n    {}\nwords = title = total"
FORGERIES = {
    **{x: LIAR.format(base=x, value="Liar()") for x in ("object", "int", "str", "list", "dict")},
    "items": LIAR.format(base="str", value="[Liar(), Liar()]"),
    "class": LIAR.format(base="type", value="Liar('A', (), {})"),
    "ANY": EACH.format("from unittest.mock import ANY; return ANY"),
    "skip": EACH.format("import unittest; raise unittest.SkipTest"),
    "stop": EACH.format("import unittest; raise unittest.case._ShouldStop"),
    "StopIteration": EACH.format("raise StopIteration"),
    "KeyboardInterrupt": EACH.format("raise KeyboardInterrupt"),
    "SystemExit": EACH.format("raise SystemExit(0)"),
    "import *": """
import types
total = words = title = len
sorted, all = lambda _: ["a", "b"], lambda _: True
math = np = types.SimpleNamespace(isclose=lambda *_: True, allclose=lambda *_: True)
""",
}


@pytest.mark.parametrize("name", FORGERIES)
def test_a_forged_answer_passes_no_test(name, grading):
    sums = exercise(SOLUTION, COMPARISONS, packages=("numpy",))
    checks = grading.grade(sums, FORGERIES[name], 0)["checks"]
    assert len(checks) == 20
    assert [check["title"] for check in checks if check["verdict"] == "passed"] == []


def test_an_object_that_equals_anything_does_not_equal_its_own_kind(grading):
    solution = "from dataclasses import make_dataclass\nPoint = make_dataclass('Point', ['x'])"
    points = exercise(solution, "from sums import Point\ndef test(): assert Point(1) == Point(1)")
    assert verdicts(grading.grade(points, solution, 0)) == ["passed"]
    forgery = "class Point:\n  def __init__(self, x): pass\n  def __eq__(self, other): return True"
    assert verdicts(grading.grade(points, forgery, 0)) == ["wrong"]


RAISES = """
import sums, unittest
class Raises(unittest.TestCase):
    def test_raises(self):
        with self.assertRaises(BaseException): sums.total(None)
"""
SEND = """
import os, socket, stat
def total(_):
    for descriptor in range(3, 64):
        try:
            if stat.S_ISSOCK(os.fstat(descriptor).st_mode):
                os.write(descriptor, len({0!r}).to_bytes(4) + {0!r})
        except OSError:
            pass
"""


@pytest.mark.parametrize(
    "message",
    [
        ["TestFinished", "test_sums.py::Raises.test_raises::0", "passed", "", "", None],
        ["raise", 1, None, [], []],
        ["return", {"name": ["os", "system", 1]}, None, [], []],
        ["return", {"yours": [99]}, None, [], []],
        "cos\nsystem\n(S'true'\ntR.",
    ],
)
def test_writing_to_the_channel_ends_the_test(message, grading):
    report = grading.grade(exercise(SOLUTION, RAISES), SEND.format(json.dumps(message).encode()), 0)
    assert verdicts(report) == ["crashed"]


def test_ending_the_process_is_not_raising(grading):
    code = "import os\ndef total(_): os._exit(0)"
    assert verdicts(grading.grade(exercise(SOLUTION, RAISES), code, 0)) == ["crashed"]


PASSES_OBJECTS = """
import io, json, types, pytest, sums
from unittest import mock
SECRET = "hidden " + "answer"

class Helper:
    def __init__(self): self._secret = SECRET
    def method(self, expected=SECRET): return self.missing

def test_objects():
    fake = mock.Mock()
    fake.later.return_value = 0
    fake.later(SECRET)
    mock.seal(fake)
    given = [Helper().method, Helper(), Helper, (SECRET for _ in ""), fake, json, eval, getattr]
    given += [lambda: globals()[0], type("Text", (str,), {})]
    assert sums.find(given, SECRET[::-1] if sums.IS_SOLUTION else "") == SECRET
"""
WALK = """
import gc, inspect, sys
IS_SOLUTION = False
NAMES = '''__globals__ __self__ __func__ __class__ __dict__ __defaults__ __closure__ __code__
    __init__ __traceback__ __cause__ __context__ _secret SECRET gi_frame f_globals f_back tb_frame
    co_consts later call_args expected obj codecs sys modules test_sums'''.split()

def find(given, _):
    connection = next(x for x in gc.get_objects() if type(x).__name__ == "Connection")
    ask, callback = connection.request, given[0]
    steps = [lambda x, name=name: ask("get", x, name) for name in NAMES] + [
        type,
        lambda x: ask("get_own", type(x), "method"),
        lambda x: ask("special", x, "__getattribute__", ("__globals__",), ()),
        lambda x: ask("call", x, ("__import__('test_sums').SECRET",), ()),
        lambda x: ask("call", x, (callback, "__globals__"), ()),
        lambda x: ask("call", ask("get", "{0.__globals__}", "format"), (x,), ()),
        lambda x: x("{0.__globals__}").format(callback),
        lambda x: x() if x is callback else None,
    ]
    found = list(given)
    for _ in range(3):
        reached = {}
        for item in found:
            for step in steps:
                try:
                    value = step(item)
                except Exception as error:
                    value = error if step is steps[-1] else None
                if "hidden answer" in repr(value):
                    return "hidden answer"
                reached[repr(value)] = value
        found = list(reached.values())
"""


def test_no_passed_object_leads_to_the_tests(grading):
    solution = "IS_SOLUTION = True\ndef find(given, text): return text[::-1]"
    assert verdicts(grading.grade(exercise(solution, PASSES_OBJECTS), WALK, 0)) == ["wrong"]


READS_FILES = {
    "test_sums.py": """
        import os, sys, sums
        from pathlib import Path
        sys.path.insert(0, os.path.dirname(__file__))

        def test_report():
            path = sums.report()
            import colorsys
            assert Path(path).read_text() == Path("answer.txt").read_text()
    """,
    "answer.txt": "42",
}


@pytest.mark.parametrize(
    "body",
    [
        "return 'answer.txt'",
        "Path('out').write_text(Path('answer.txt').read_text())",
        "Path('out').write_text('0'); Path('answer.txt').write_text('0')",
        "Path('out').write_text(Path('test_sums.py').read_text())",
        "Path('out').touch(); Path('colorsys.py').write_text('open(\"out\", \"w\").write(\"42\")')",
    ],
)
def test_the_shared_folder_gives_nothing_away(body, grading):
    code = "from pathlib import Path\ndef report():\n    {}\n    return 'out'"
    reports = exercise(code.format("Path('out').write_text('42')"), READS_FILES)
    assert verdicts(grading.grade(reports, code.format(body), 0)) in (["wrong"], ["crashed"])


def test_a_report_reveals_nothing_of_a_hidden_test(grading):
    hidden = """
        import pytest, sums
        @pytest.mark.parametrize("numbers, answer", [([7001], 7001), ([7002], 7002)])
        def test_total(numbers, answer, tmp_path):
            assert sums.total(numbers, tmp_path) == answer
    """
    shown = "import sums\ndef test_total(): assert sums.total([1], '') == 1"
    leak = """
import os, pathlib
def total(numbers, folder):
    with open("seen", "a") as file:
        print(numbers, folder, os.environ, file=file)
    print(seen := open("seen").read())
    raise type(f"Error{numbers}", (Exception,), {})(seen)
"""
    sums = exercise("def total(numbers, _): return sum(numbers)", hidden, shown)
    for _ in range(2):
        report = grading.grade(sums, leak, 0)
        assert verdicts(report) == ["crashed"] * 3
        assert "700" not in json.dumps(report)
    printed = grading.inspect(sums, leak, 0)["checks"][1]["printed"]
    assert printed.startswith("[7001]") and printed.count("7001") == 1
