"""The solutions of Statistics 6 agree with SciPy, and with their statements' examples."""

import ast
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import linalg, stats

from app.bundled import bundled
from app.course import load_course
from grader.notebook.script import read_script, write_script
from tests.exercises.least_squares import least_squares

NOTEBOOK = "does-the-advert-work"


@pytest.fixture(scope="module")
def course():
    return load_course(bundled())


@pytest.fixture(params=range(3))
def data(request):
    """Correlated features, and an outcome that depends on them."""
    rng = np.random.default_rng(request.param)
    X = rng.normal(size=(25, 2 + request.param)) + rng.normal(size=(25, 1))
    return X, 5 + X.sum(axis=1) + rng.normal(size=25)


def test_the_leans_vanish_at_the_best_fit_alone(solution, data):
    X, y = data
    best, leans = least_squares(y, *X.T), solution("check-the-apprentices-fit").leans
    assert leans(best.X, y, best.b) == approx(np.zeros(len(best.b)), abs=1e-9)
    assert leans(best.X, y, best.b - 1) == approx((best.X.T @ best.X).sum(axis=1))


def test_converted_coefficients_are_those_of_a_fit_in_the_new_units(solution, data):
    X, y = data
    scales, shifts = np.array([1.8, -2, 100, 0.1])[: X.shape[1]], np.arange(X.shape[1]) + 32
    convert = solution("the-same-model-in-other-units").convert
    ours = convert(least_squares(y, *X.T).b, list(zip(scales, shifts)))
    assert ours == approx(least_squares(y, *(X * scales + shifts).T).b)


def test_standard_errors(solution, data):
    X, y = data
    ours = solution("give-or-take-how-much").standard_errors
    assert ours(X.tolist(), y.tolist()) == approx(least_squares(y, *X.T).errors[1:])
    assert ours(X[:, :1].tolist(), y.tolist()) == approx([stats.linregress(X[:, 0], y).stderr])


def test_scores_and_the_largest_residual(solution, data):
    X, y = data
    theirs = least_squares(y, *X.T)
    ours = solution("does-the-feature-earn-its-place").scores(X.tolist(), y.tolist())
    assert ours == approx((theirs.r_squared, 1 - theirs.noise**2 / stats.tvar(y)))
    ours = solution("which-bill-looks-wrong").oddest_bill(X.tolist(), y.tolist())
    assert ours == approx(max(enumerate(theirs.residuals), key=lambda pair: abs(pair[1])))


def test_vifs_are_the_diagonal_of_the_inverse_of_the_correlations(solution, data):
    X, _ = data
    ours = solution("which-gauge-says-nothing-new").vifs(X.tolist())
    assert ours == approx(np.diag(linalg.inv(np.corrcoef(X.T))))


def test_the_spread_of_a_change_follows_from_the_covariances(solution, data):
    fits, _ = data
    change = np.arange(1, fits.shape[1]) - 2.5
    weights = np.r_[0, change]
    theirs = fits.mean(axis=0) @ weights, np.sqrt(weights @ np.cov(fits.T) @ weights)
    assert solution("sure-of-the-sum").effect_of(fits.tolist(), change.tolist()) == approx(theirs)


def test_crude_and_adjusted_slopes(solution, data):
    X, y = data
    ours = solution("do-the-lessons-help").crude_and_adjusted(X[:, 0], X[:, 1:], y)
    assert ours == approx((stats.linregress(X[:, 0], y).slope, least_squares(y, *X.T).b[1]))


def test_the_fair_gap_is_the_coefficient_at_the_mean_of_the_kinds(solution, data):
    _, y = data
    is_tyre, is_new = np.arange(25) < 8, np.arange(25) % 3 == 0
    theirs = least_squares(y, is_new, is_tyre, is_new * (is_tyre - is_tyre.mean())).b[1]
    assert solution("compare-like-with-like").fair_gap(list(zip(is_tyre, is_new, y))) == approx(
        theirs
    )


def test_a_new_baseline_gives_the_coefficients_of_a_new_fit(solution, data):
    _, y = data
    boats = list("abcab" * 5)

    def model(baseline):
        columns = pd.get_dummies(boats, dtype=int).drop(columns=baseline)
        ours = solution("a-column-for-each-kind").indicators(boats, baseline, boats)
        assert ours == columns.to_numpy().tolist()
        intercept, *gaps = least_squares(y, *columns.to_numpy().T).b
        return intercept, dict(zip(columns, gaps))

    ours = solution("change-the-baseline").rebase(*model("a"), "a", "c")
    assert ours == tuple(map(approx, model("c")))


def test_every_example_gives_the_result_in_its_comment(solution, course):
    def near(value, margin):
        if isinstance(value, list | tuple):
            return type(value)(near(each, margin) for each in value)
        return approx(value, abs=margin)

    for slug in set(course.lesson("stats", 6).practice) - {NOTEBOOK}:
        statement = bundled(f"exercises/{slug}/exercise.md").read_text(encoding="utf-8")
        [example] = re.findall(r"```python static\n(.*?)```", statement, re.S)
        names = vars(solution(slug))
        exec(example, names)
        calls = re.findall(r"^(\w+\(.*\))\s+# (.*)", example, re.M)
        assert calls, slug
        for call, stated in calls:
            expected = ast.literal_eval(stated.replace("...", ""))
            assert eval(call, names) == near(expected, 1e-3 if "..." in stated else 1e-9), call


def test_the_notebooks_figures(course):
    page = course.exercises[NOTEBOOK]
    days = pd.read_csv(bundled(f"exercises/{NOTEBOOK}/hires.csv")).dropna()
    crude = stats.linregress(days.advert, days.hires).slope
    weather = days.weather == "rain", days.weather == "sun"
    theirs = least_squares(days.hires, days.advert, days.degrees, *weather)
    adjusted, error = theirs.b[1], theirs.errors[1]

    tests = "".join(x.source for q in page.exercise.notebook.questions for x in q.tests)
    for name, value in {"crude": crude, "adjusted": adjusted, "error": error}.items():
        assert f"abs({name} - {value:.4f})" in tests
    low, high = stats.t.interval(0.95, len(days) - 5, adjusted, error)
    figures = f"{crude:.0f} more", f"{adjusted:.0f} hires", f"error is {error:.1f}"
    for figure in (*figures, f"{low:.0f} to {high:.0f}"):
        assert figure in page.hints[-1] and figure in page.exercise.solution


BY_HAND = """\
features = days[["degrees", "advert"]].assign(
    dry=days.weather != "rain", grey=days.weather == "cloud"
)
adjusted, error = fit(features, days.hires).round(2).loc["advert"]
"""
NO_WEATHER = 'adjusted, error = fit(days[["advert", "degrees"]], days.hires).loc["advert"]'


@pytest.mark.parametrize(
    ("key", "source", "verdict"),
    [
        ("adjusted", BY_HAND, "passed"),
        ("adjusted", NO_WEATHER, "wrong"),
        ("gaps", "days = log.fillna(0)", "wrong"),
    ],
    ids=["other-columns", "no-weather", "gaps-filled"],
)
def test_the_notebook_judges_the_result_and_not_the_method(grading, course, key, source, verdict):
    exercise = course.exercises[NOTEBOOK].exercise
    cells = (
        replace(x, source=source) if x.key == key else x for x in read_script(exercise.solution)
    )
    assert grading.grade(exercise, write_script(cells), 0)["verdict"] == verdict
