import json
import re
from dataclasses import replace

import pytest

from grader.runtime.calls.examples import try_example
from tests.grader.samples import MEAN, TALLY, exercise, mean

SEED = 918273645546372819


def first_case(report):
    return next(check["case"] for check in report["checks"] if "case" in check)


def test_a_failure_shows_a_small_public_case_that_can_be_run(grading):
    source = mean("print('seen', len(xs)); return max(xs)")
    case = first_case(grading.grade(MEAN, source, SEED))
    assert case["output"] == "seen 2\n"
    for code, shown in ((source, case["returned"]), (MEAN.solution, case["expected"])):
        namespace = {}
        exec(code, namespace)
        assert ["", repr(eval(case["call"], namespace)), ""] == shown


def test_the_first_difference_is_highlighted(grading):
    check = "\n@check('Grid')\ndef grid(code, rng): return code.f()"
    grid = exercise(check, "def f(): return {'a': [1, 2, 3], 'b': [4]}")
    case = first_case(grading.grade(grid, "def f(): return {'a': (1, 7, 8), 'b': [5]}", SEED))
    assert case["expected"] == ["{'a': [1, ", "2", ", 3], 'b': [4]}"]
    assert case["returned"] == ["{'a': (1, ", "7", ", 8), 'b': [5]}"]
    assert case["difference"] == "At ['a'][1]: expected 2, not 7."


def test_code_that_prints_its_answer_is_told_to_return_it(grading):
    case = first_case(grading.grade(MEAN, mean("print(sum(xs) / len(xs))"), SEED))
    assert "Use return, not print" in case["difference"]


def test_a_traceback_has_only_the_learners_lines(grading):
    source = mean("return helper()", "import statistics\ndef helper(): statistics.mean([])")
    error = first_case(grading.grade(MEAN, source, SEED))["error"]
    assert [(frame["function"], frame["line"]) for frame in error["frames"]] == [
        ("mean", 5),
        ("helper", 2),
    ]


def test_a_case_with_objects_is_shown_as_a_script(grading):
    source = TALLY.solution.replace("count += other.count", "count -= other.count")
    case = first_case(grading.grade(TALLY, source, SEED))
    assert case["call"].splitlines() == [
        "tally = Tally()",
        "tally2 = Tally()",
        "tally2.add(4)",
        "tally.merge(tally2)",
        "tally.count",
    ]
    assert case["difference"] == "Expected 4, not -4."


@pytest.mark.parametrize(
    ("source", "mistake"),
    [
        (mean("return int(sum(xs) / len(xs))"), "floor"),
        ("def mean(values): return sum(sorted(values)) / len(values)", "unguarded"),
        (mean("return round(sum(xs) / len(xs))"), None),
    ],
)
def test_a_mistake_is_diagnosed_by_behaviour_not_by_text(grading, source, mistake):
    small_numbers = MEAN.check.replace("10**6, 10**7", "1, 99")
    report = grading.grade(
        exercise(small_numbers, MEAN.solution, mistakes=MEAN.mistakes), source, SEED
    )
    assert report["verdict"] == "wrong"
    assert report.get("diagnosis", {}).get("mistake") == mistake


@pytest.mark.parametrize(("answer", "mistake"), [("(0, 0)", "zeros"), ("[1, 1]", None)])
def test_a_scored_mistake_is_diagnosed_by_its_answers_not_by_its_score(grading, answer, mistake):
    check = """
        @check("Guesses", expect=at_least(1))
        def guesses(code, rng):
            return accuracy(code.guess(), [0, 1])
    """
    zeros = {"zeros": '"Not always 0."\ndef guess(): return [0, 0]'}
    scored = exercise(check, "def guess(): return [0, 1]", mistakes=zeros)
    report = grading.grade(scored, f"def guess(): return {answer}", SEED)
    assert report["verdict"] == "wrong"
    assert report.get("diagnosis", {}).get("mistake") == mistake


@pytest.mark.parametrize(
    "body",
    [
        "print(xs); raise ValueError(xs)",
        "return xs",
        "SEEN.extend(xs); print(SEEN); return SEEN",
        "raise type(f'E{xs[0]}', (Exception,), {})",
        "return type(f'T{xs[0]}', (), {})()",
    ],
)
def test_no_report_holds_a_hidden_input_answer_or_seed(grading, body):
    source = mean(body, "SEEN = []")
    hidden = first_case(grading.inspect(MEAN, source, SEED))
    secrets = re.findall(r"\d{7}", hidden["call"] + "".join(hidden["expected"]))
    assert len(secrets) > 30
    report_json = json.dumps(grading.grade(MEAN, source, SEED))
    assert [secret for secret in [*secrets, str(SEED)] if secret in report_json] == []
    assert report_json == json.dumps(grading.grade(MEAN, source, SEED + 1))


def test_a_number_too_long_for_repr_is_explained_like_any_other(grading):
    check = "\n@check('Undoes')\ndef undoes(code, rng): return code.half(code.double(3))"
    right = "def double(x): return 2 * x\ndef half(x): return x // 2\n"
    twice = exercise(check, right, mistakes={"same": '"Halve it."\ndef half(x): return x'})
    report = grading.grade(twice, right.replace("2 * x", "10 ** 5000"), SEED)
    assert report["verdict"] == "wrong"
    assert "half(\n    0x" in first_case(report)["call"]


@pytest.mark.parametrize(("seen", "has_hint"), [("SEEN", True), ("[0]", False)])
def test_code_that_keeps_state_between_cases_gets_a_hint(grading, seen, has_hint):
    source = mean(f"seen = {seen}; seen += xs; return sum(seen) / len(seen)", "SEEN = []")
    message = grading.grade(MEAN, source, SEED)["checks"][0]["message"]
    assert ("between calls" in message) is has_hint


def test_the_report_says_when_no_public_case_fails(grading):
    hidden = first_case(grading.inspect(MEAN, mean("return 0"), SEED))
    hidden_value = re.search(r"\d{7}", hidden["call"])[0]
    report = grading.grade(
        MEAN, mean(f"return sum(xs) / len(xs) * (xs[0] != {hidden_value})"), SEED
    )
    assert "case" not in report["checks"][0]
    assert "No public case" in report["checks"][0]["message"]


@pytest.mark.parametrize(
    "source",
    [
        MEAN.solution,
        mean("return 0"),
        mean("print(xs)"),
        mean("return xs[99]"),
        "def mean(xs): return 1",
        "x = 1\nname = input()",
        "def mean(:",
        "def average(xs): ...",
    ],
)
def test_examples_give_the_same_result_with_and_without_the_server(grading, source):
    served = grading.try_examples(MEAN, source)
    for index, example in enumerate(grading.examples(MEAN)):
        in_browser = try_example(source, example["recording"])
        on_server = served if "message" in served else served["checks"][index]
        assert in_browser == {key: on_server[key] for key in in_browser}


def test_an_example_that_only_its_check_can_judge_has_no_recording(grading):
    examples = grading.examples(TALLY)
    assert [example["recording"] is not None for example in examples] == [True, False, True]
    assert try_example(TALLY.solution, examples[2]["recording"])["verdict"] == "passed"
    assert "self.count" not in json.dumps(examples)


def test_a_call_made_for_its_answer_and_for_its_changes_is_shown_once(grading):
    check = "\n@check('Both')\ndef both(code, rng): return code.f([2, 1]), changes(code.f, [2, 1])"
    both, source = exercise(check, "f = min"), "def f(xs): xs.sort(); return xs[0]"
    [example] = grading.examples(both)
    tried = try_example(source, example["recording"])["case"]
    graded = first_case(grading.grade(both, source, SEED))
    assert example["call"] == tried["call"] == graded["call"] == "f([2, 1])"


def test_a_wrong_answer_that_was_judged_before_gets_the_same_report(grading):
    fresh = replace(MEAN, starter="# Not yet loaded by the grader")
    codes = [mean("return min(xs)"), mean("return max(xs)")]
    first, other, again, other_again = (grading.grade(fresh, x, seed=1) for x in codes * 2)
    assert (again, other_again) == (first, other)
    assert first["verdict"] == "wrong" and first["behaviour"] != other["behaviour"]
