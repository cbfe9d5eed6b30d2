import sys
from types import SimpleNamespace

import pytest

from grader.runtime.cells.runner import Notebook
from grader.runtime.errors import syntax
from tests.grader.runtime.errors.common_errors import COMMON_ERRORS


def last_error(*sources):
    events = []
    notebook = Notebook(events.append)
    for number, source in enumerate(sources, 1):
        notebook.run(source, f"cell {number}")
    return events[-1]["error"]


@pytest.mark.parametrize(("source", "words"), COMMON_ERRORS.items())
def test_a_common_error_is_explained(source, words):
    assert words in last_error(source)["explanation"]


def test_input_with_no_stdin_is_explained_with_its_line():
    error = last_error("x = 1\nname = input()")
    assert (error["kind"], error["line"]) == ("EOFError", 2)
    assert "nobody is there to type" in error["explanation"]


def test_the_traceback_has_only_the_learners_lines_and_marks_the_running_cell():
    error = last_error("import json\ndef read(text):\n    return json.loads(text)", "\nread('{')")
    assert error["line"] == 2
    assert error["frames"] == [
        {"file": "cell 2", "line": 2, "function": "", "code": "read('{')"},
        {"file": "cell 1", "line": 3, "function": "read", "code": "return json.loads(text)"},
    ]


def test_the_traceback_of_a_recursion_is_shortened():
    assert len(last_error("def f(): f()\nf()")["frames"]) == 2
    assert len(last_error("def f(): g()\ndef g(): f()\nf()")["frames"]) == 10


def test_a_syntax_error_in_evaluated_text_marks_the_call():
    assert last_error("x = 1\neval('1 +')")["line"] == 2


def test_an_error_that_the_learner_raised_gets_no_explanation():
    assert last_error("raise ValueError('k is too big')")["explanation"] == ""


@pytest.mark.parametrize(
    "source",
    [
        "class Odd(Exception):\n  def __str__(self): raise SystemExit\nraise Odd",
        "class Odd:\n  def __dir__(self): return 1\nOdd().missing",
        "raise KeyError",
        "raise SyntaxError('x', ([], 'one', None, None))",
        "raise SyntaxError('x', ('cell 1', 'one', None, None))",
        "raise ValueError('x' * 10**6)",
        "x = '\0'",
        "(" * 500,
    ],
)
def test_any_exception_can_be_described(source):
    error = last_error(source)
    assert error["kind"]
    assert len(error["message"]) <= 2001


@pytest.mark.parametrize(
    ("line", "since"),
    [
        ('print(f"{ages["ada"]}")', (3, 12)),
        ("""print(f"{'\\n'.join(xs)}")""", (3, 12)),
        ("type Point = list[float]", (3, 12)),
        ("def first[T](xs): ...", (3, 12)),
        ("except KeyError, IndexError:", (3, 14)),
    ],
)
def test_syntax_too_new_for_the_server_is_blamed_on_the_server(monkeypatch, line, since):
    monkeypatch.setattr(syntax, "sys", SimpleNamespace(version_info=(3, 11, 7)))
    explanation = "needs Python {}.{}, and the server has 3.11".format(*since)
    assert explanation in syntax.explain_syntax("invalid syntax", line)
    assert "server" not in syntax.explain_syntax("invalid syntax", 'print(f"{a}" "b" {c})')
    monkeypatch.setattr(syntax, "sys", SimpleNamespace(version_info=since))
    assert "server" not in syntax.explain_syntax("invalid syntax", line)


@pytest.mark.parametrize("source", ["import math\nmath.novelty", "from math import novelty"])
def test_a_name_that_the_standard_library_lacks_may_be_newer_than_the_server(source):
    explanation = last_error(source)["explanation"]
    assert ("the server has Python" in explanation) == (sys.version_info < (3, 14))
    assert "server" not in last_error(source.replace("novelty", "sqr"))["explanation"]
    assert "server" not in last_error(source.replace("math", "click"))["explanation"]
