from app.bundled import bundled
from app.course import load_course
from grader.runtime.cells.recorded import same_output
from grader.runtime.cells.runner import Notebook
from grader.runtime.stepper import tracing
from grader.runtime.stepper.tracing import trace
from grader.runtime.stepper.variables import list_variables


def traced(source):
    return trace(Notebook(lambda event: None), source, "cell")


def lines(steps):
    return [step["line"] for step in steps]


def test_each_step_has_its_line_its_variables_and_the_output_so_far():
    result = traced("xs = []\nfor n in (1, 2):\n    xs.append(n)\n    print('🦔', n)")
    steps = result["steps"]
    assert lines(steps) == [1, 2, 3, 4, 2, 3, 4, 2, None]
    assert steps[3]["scopes"] == [{"function": "", "variables": [("xs", "[1]"), ("n", "1")]}]
    assert [step["printed"] for step in steps] == [0, 0, 0, 0, 5, 5, 5, 10, 10]
    assert result["output"] == "🦔 1\n🦔 2\n"


def test_a_call_shows_its_own_variables_and_what_it_returns():
    steps = traced("def f(n):\n    return n and n + f(n - 1)\nf(9)")["steps"]
    deepest = max(steps, key=lambda step: step["depth"])
    assert deepest["depth"] == 10
    assert [scope["variables"] for scope in deepest["scopes"][-2:]] == [[("n", "1")], [("n", "0")]]
    assert (steps[-2]["kind"], steps[-2]["value"]) == ("return", "45")


def test_a_statement_is_one_step_however_it_is_written():
    source = "xs = [n\n      for n in range(5000)]\nys = sorted(xs,\n   key=lambda x: -x)"
    assert lines(traced(source)["steps"]) == [1, 3, None]


def test_an_error_is_a_step_and_is_described():
    result = traced("def f():\n    1 / 0\nf()")
    assert [step["kind"] for step in result["steps"][-3:]] == ["exception", "exception", "end"]
    assert (result["error"]["kind"], result["error"]["line"]) == ("ZeroDivisionError", 2)
    assert traced("if")["error"]["kind"] == "SyntaxError"


def test_an_endless_loop_ends_at_the_limit(monkeypatch):
    monkeypatch.setattr(tracing, "MAX_LINES_RUN", 5_000)
    for source in ("n = 0\nwhile n < 5:\n    n * 2", "n = 0\nwhile n < 5: n * 2"):
        result = traced(source)
        assert (result["truncated"], result["error"]) == (True, None)
        assert len(result["steps"]) < 1_100


def test_a_long_run_leaves_out_repeats_and_still_reaches_each_line_and_the_error():
    source = """def invert(n):
    if n == 4000:
        print("rare")
    return 1 / (n - 5000)
for i in range(9000):
    invert(i)"""
    result = traced(source)
    steps = result["steps"]
    assert not result["truncated"] and len(steps) < 1_100
    assert not any(step["after_gap"] for step in steps[:1_000])
    [rare] = [step for step in steps if step["line"] == 3]
    assert rare["after_gap"] and rare["scopes"][1]["variables"] == [("n", "4000")]
    assert steps[steps.index(rare) + 1]["kind"] == "return"
    assert steps[-1]["scopes"][1] == {"function": "invert", "variables": [("n", "5000")]}


def test_every_cell_of_a_long_lesson_is_recorded_to_its_end():
    [lesson] = [x for x in load_course(bundled()).lessons if x.file.startswith("lessons/ml/03")]
    notebook = Notebook(lambda event: None)
    for number, cell in enumerate(lesson.cells):
        result = trace(notebook, cell.source, f"cell {number}")
        assert not result["truncated"]
        assert same_output(cell.output or "", result["output"])


def test_a_cell_that_awaits_is_recorded():
    steps = traced("import asyncio\nx = await asyncio.sleep(0, 3)\ny = x")["steps"]
    assert lines(steps)[-2:] == [3, None]


def test_a_word_in_a_comment_or_a_string_does_not_list_the_variable_of_that_name():
    notebook = Notebook(lambda event: None)
    notebook.run("example = row = n = 1", "above")
    last = trace(notebook, "from math import inf\nf'example {n}'  # A row.", "cell")["steps"][-1]
    assert last["scopes"][0]["variables"] == [("n", "1"), ("inf", "inf")]


def test_variables_are_shown_briefly_but_with_their_contents():
    class Scaler:
        def __init__(self):
            self.mean = 1.5

    class HalfBuilt:
        def __repr__(self):
            return self.missing

    variables = {"s": Scaler(), "d": {"b": 1, "a": 2}, "xs": list(range(10**5)), "h": HalfBuilt()}
    shown = dict(list_variables(variables))
    assert shown["s"] == "Scaler(mean=1.5)"
    assert shown["d"] == "{'b': 1, 'a': 2}"
    assert shown["xs"].endswith("8, 9, ...] (100,000 items)")
    assert "HalfBuilt" in shown["h"]
