"""The functions, simulations and stated figures of Statistics 6 agree with SciPy."""

import random
import re
from types import SimpleNamespace

import numpy as np
import pytest
from pytest import approx
from scipy import linalg, stats

from app.bundled import bundled
from app.course import load_course
from tests.exercises.least_squares import least_squares


@pytest.fixture(scope="module")
def lesson():
    return load_course(bundled()).lesson("stats", 6)


@pytest.fixture(scope="module")
def after(lesson):
    """A function that gives the variables and output after the cell that contains some text."""
    names, runs = {"plot": lambda *_, **__: None, "slider": lambda *_, value, **__: value}, {}
    for cell in lesson.cells:
        if not cell.raises:
            exec(cell.source, names)
            runs[cell.source] = SimpleNamespace(**names, output=cell.output)

    def find(text):
        [run] = [run for source, run in runs.items() if text in source]
        return run

    return find


def test_the_search_and_the_equations_find_the_least_squares_fit(after):
    it = after("def solve")
    theirs = least_squares(it.minutes, it.km, it.climb)
    assert it.best == approx(theirs.b) and it.found == approx(theirs.b, abs=1e-3)
    assert all(abs(theirs.b - [20, 12, 10]) < theirs.errors)
    line = stats.linregress(it.km, it.minutes)
    assert (it.slope, it.intercept) == approx((line.slope, line.intercept))
    assert round(line.intercept / 60) == 2 and line.slope < 9


def test_a_coefficient_is_the_slope_of_the_leftovers_and_follows_its_unit(after):
    it = after("beyond_ten =")
    assert stats.linregress(it.climb, it.minutes).slope < 0
    assert it.tilt == approx(least_squares(it.minutes, it.km, it.climb).b[2])
    assert least_squares(it.minutes, it.km, it.metres).b[2] == approx(it.tilt / 100)
    assert least_squares(it.minutes, it.beyond_ten, it.climb).b[0] == approx(
        np.dot(it.best, [1, 10, 0])
    )


def test_the_standard_error_and_its_coverage(after):
    it = after("def noise")
    theirs = least_squares(it.minutes, it.km, it.climb)
    assert it.noise(it.X, it.minutes) / it.reach == approx(theirs.errors[2])
    assert 8 / it.reach == approx(8 * np.sqrt(theirs.unscaled_covariance[2, 2]))
    assert stats.tstd(it.estimates) == approx(8 / it.reach, rel=0.05)
    assert np.mean(it.covered) == approx(1 - 2 * stats.t.sf(2, 37), abs=0.015)


def test_junk_raises_r_squared_by_the_stated_amount(after):
    it = after("def junk_score")
    assert it.on_old[-1] == approx(
        least_squares(it.minutes, it.km, it.climb, *it.old_junk).r_squared
    )
    assert it.on_old == sorted(it.on_old) and it.on_new[-1] < it.on_new[0]
    for p in (2, 5, 10):
        mean = stats.beta.mean(p / 2, (21 - p - 1) / 2)
        assert f"formula {mean:.2f}" in it.output and it.adjusted(mean, 21, p) == approx(0)
    assert it.score == approx(0.5, abs=0.02)


def test_tired_walkers_leave_a_valley(after):
    it = after("def plot_residuals")
    line = least_squares(it.tired, it.far)
    assert round(line.r_squared, 3) == 0.986
    short, middle, long = np.array_split(line.residuals[np.argsort(it.far)], [12, 68])
    assert middle.mean() < 0 < min(short.mean(), long.mean())


@pytest.mark.parametrize("r", [0, 0.9, 0.98])
def test_the_variance_inflation_formula_gives_the_standard_error(after, r):
    it = after("def vif")
    km, climb = it.routes(r)
    assert stats.pearsonr(km, climb).statistic == approx(r, abs=1e-9)
    assert it.vif(climb, km) == approx(1 / (1 - r**2))
    error = 8 * np.sqrt(least_squares(range(40), km, climb).unscaled_covariance[2, 2])
    [measured] = re.findall(rf"r = {r:.2f}.* measured (\S+), formula {error:.2f}", it.output)
    assert float(measured) == approx(error, rel=0.1)


def test_only_an_unusual_walk_is_hard_to_predict(after):
    it = after("fits = refits")
    km, climb = it.routes(0.98)
    assert min(km) < 15 < max(km) and min(climb) < 4 < 10 < max(climb)
    covariance = 64 * least_squares(range(40), km, climb).unscaled_covariance
    errors = [np.sqrt(row @ covariance @ row) for row in np.array([[1, 15, 10], [1, 15, 4]])]
    assert [*map(float, re.findall(r"error +(\S+)", it.output))] == approx(errors, rel=0.1)


def test_the_omitted_variable_bias_is_exact_and_randomising_removes_it(after):
    it = after("soil_per_bag =")
    _, per_bag, per_point = least_squares(it.sacks, it.bags, it.soil).b
    assert (it.per_bag, it.per_point) == approx((per_bag, per_point))
    assert it.crude == approx(stats.linregress(it.bags, it.sacks).slope) and it.crude < 0 < per_bag
    assert it.crude == approx(per_bag + per_point * stats.linregress(it.bags, it.soil).slope)
    for low in (2, 4, 6):
        band = (low <= np.array(it.soil)) & (np.array(it.soil) < low + 2)
        assert 0 < stats.linregress(np.array(it.bags)[band], np.array(it.sacks)[band]).slope < 2
    _, bags, sacks = it.fields(0, random.Random(0), count=20_000)
    assert stats.linregress(bags, sacks).slope == approx(2, abs=0.2)


def test_the_fit_that_predicts_best_hides_the_effect(after):
    it = after("leaves = [")
    choices = [], [it.guess], [it.quality], [it.quality, it.leaves]
    fits = [least_squares(it.harvest, it.spread, *others) for others in choices]
    assert [line.split()[-1] for line in it.output.splitlines()] == [f"{x.b[1]:.1f}" for x in fits]
    assert [round(x.b[1]) for x in fits] == [-2, 0, 2, 0]
    assert max(fits, key=lambda x: x.r_squared) is fits[-1]


def test_indicators_give_gaps_from_the_baseline(after):
    it = after("fog_km =")
    assert it.b == approx(least_squares(it.taken, it.length, it.fog, it.rain).b)
    assert it.gaps == approx(least_squares(it.taken, it.fog, it.rain).b[1:])
    assert it.from_fog == approx(least_squares(it.taken, it.length, it.dry, it.rain).b)
    assert least_squares(it.length, it.fog, it.rain).b[1] > 2, "foggy walks were longer"
    length, slowed, fog = np.array(it.length), np.array(it.slowed), np.array(it.fog)
    clear, foggy = (stats.linregress(length[fog == f], slowed[fog == f]).slope for f in (0, 1))
    assert (it.both[1], it.both[3]) == approx((clear, foggy - clear))


def test_the_numeric_quizzes(lesson):
    correlation = np.sqrt(0.75)
    inflation = linalg.inv([[1, correlation], [correlation, 1]])[0, 0]
    against_rain = linalg.solve([[1, 1, 0], [1, 0, 1], [1, 0, 0]], [0, 40, 15])
    answers = [4 + 1, np.dot([12, 10], [-2, 3]), np.sqrt(inflation), against_rain[2]]
    right = [x for quiz in lesson.quizzes for x in quiz.choices if x.right and x.bounds]
    assert [float(sum(choice.bounds) / 2) for choice in right] == approx(answers)
