"""Each public name of `grader` documents its parameters, and has an example that works."""

import doctest
import inspect
import re

import pytest

import grader
from tests.grader.samples import exercise

# For each example that is a check: code that passes it, and code that fails it.
RIGHT_AND_WRONG = {
    "arguments_after": ("def sort(xs): xs.sort()", "sort = sorted"),
    "exception": ("def withdraw(*_): raise ValueError('no')", "def withdraw(*_): raise ValueError"),
    "give_input": ("print(int(input()) + int(input()))", "print(input() + input())"),
    "printed": ("def countdown(n): print(*range(n, 0, -1))", "def countdown(n): return n"),
    "at_least": (
        "def is_large(xs): return [x > 0.5 for x in xs]",
        "def is_large(xs): return [True for x in xs]",
    ),
    "at_most": (
        "def predict(xs): return [2 * x for x in xs]",
        "def predict(xs): return [0 for x in xs]",
    ),
    "attribute": ("class Tally: count = 0", "class Tally: count = 1"),
    "changes": (
        "def median(xs): return sorted(xs)[1]",
        "def median(xs): xs.sort(); return xs[1]",
    ),
    "check": ("def mean(xs): return sum(xs) / len(xs)", "def mean(xs): return xs[0]"),
    "raised": ("def mean(xs): raise ValueError", "def mean(xs): return 0"),
}


def section(name, heading):
    """Returns the indented lines under a heading in the docstring of a public name."""
    docstring = inspect.getdoc(getattr(grader, name))
    return re.search(rf"(?m)^{heading}:\n((?: .*\n?)+)", docstring)[1]


@pytest.mark.parametrize("name", grader.__all__)
def test_every_parameter_is_documented(name):
    labels = re.findall(r"(?m)^    (\S[^:\n]*):", section(name, "Args"))
    documented = re.findall(r"\w+", " ".join(labels))
    assert documented == list(inspect.signature(getattr(grader, name)).parameters)


@pytest.mark.parametrize("name", RIGHT_AND_WRONG)
def test_an_example_check_passes_right_code_and_fails_wrong_code(grading, name):
    right, wrong = RIGHT_AND_WRONG[name]
    example = section(name, "Example")
    assert f"{name}(" in example
    sample = exercise("\n" + example, right)
    verdicts = [grading.grade(sample, code, seed=1)["verdict"] for code in (right, wrong)]
    assert verdicts == ["passed", "wrong"]


@pytest.mark.parametrize("name", [x for x in grader.__all__ if x not in RIGHT_AND_WRONG])
def test_an_interactive_example_gives_the_output_shown(name):
    names = {name: getattr(grader, name)}
    test = doctest.DocTestParser().get_doctest(section(name, "Example"), names, name, None, 0)
    results = doctest.DocTestRunner(verbose=False).run(test)
    assert results.attempted > 0
    assert results.failed == 0
