"""The functions, simulations and stated figures of Statistics 4 and 5 agree with SciPy."""

from types import SimpleNamespace

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from app.bundled import bundled
from app.course import load_course
from app.course.model import Quiz


@pytest.fixture(scope="module")
def lessons():
    return {lesson.key: lesson for lesson in load_course(bundled()).lessons}


def variables(lesson):
    """Runs a lesson's cells, with each slider at its first value."""
    names = {"plot": lambda *_, **__: None, "slider": lambda *_, value, **__: value}
    for cell in lesson.cells:
        exec(cell.source, names)
    return SimpleNamespace(**names)


@pytest.fixture(scope="module")
def four(lessons):
    return variables(lessons["stats/4"])


@pytest.fixture(scope="module")
def five(lessons):
    return variables(lessons["stats/5"])


def share_near(p, trials):
    """Matches a simulated share that is within three standard errors of p."""
    return approx(p, abs=3 * stats.bernoulli.std(p) / np.sqrt(trials))


def t_test_power(effect, n, alpha=0.05):
    """The exact power of the pooled test, which Welch's nearly equals for like groups."""
    df, shift = 2 * n - 2, effect / (100 * np.sqrt(2 / n))
    limit = stats.t.isf(alpha / 2, df)
    return stats.nct.sf(limit, df, shift) + stats.nct.sf(limit, df, -shift)


def test_the_wheel_and_the_tray(four):
    wheel = stats.rv_discrete(values=(list(four.wheel), list(four.wheel.values())))
    assert four.expectation(four.wheel) == approx(wheel.mean()) == approx(1.3)
    assert four.spread(four.wheel) == approx(wheel.std())
    tray = stats.binom(20, 0.8)
    assert list(four.tray.values()) == approx(tray.pmf(range(21)))
    assert np.mean(np.array(four.trays) <= 13) == share_near(tray.cdf(13), len(four.trays))
    assert (round(1 / tray.cdf(13)), round(tray.std(), 2)) == (12, 1.79)


def test_the_bell_gives_a_sixth_of_a_rare_tail(four):
    assert round(stats.binom.sf(6, 200, 0.01) / (1 - four.bell_for(200, 0.01).cdf(6.5))) == 6


def test_the_bootstrap_is_scipys(four):
    for statistic, theirs in [(four.median, np.median), (four.fmean, np.mean)]:
        result = stats.bootstrap([four.calls], theirs, n_resamples=3000, method="basic", rng=1)
        ours = four.sd(four.bootstrap(statistic, four.calls))
        assert ours == approx(result.standard_error, rel=0.1)
    result = stats.bootstrap([four.calls], np.median, n_resamples=3000, method="percentile", rng=1)
    assert four.median_interval(four.calls, 1000) == approx(result.confidence_interval, rel=0.1)
    assert round(stats.binom.pmf(0, 101, 1 / 101), 2) == 0.37


def test_the_intervals_and_their_coverage(four):
    for n, multiplier in four.T.items():
        assert multiplier == round(stats.t.isf(0.025, n - 1), 3)
        bags = four.bags[:n]
        theirs = stats.ttest_1samp(bags, 1000).confidence_interval()
        assert four.t_interval(bags) == approx(theirs, abs=0.01)
    with_five = 1 - 2 * stats.t.sf(1.96, 4)
    assert round(with_five, 2) == 0.88
    assert four.coverage(four.interval, four.bags, 5) == share_near(with_five, 4000)
    assert stats.norm.interval(0.95, 0, np.sqrt(0.25 / 1000))[1] == approx(0.031, abs=5e-4)


def test_the_deals_are_a_permutation_test(five):
    theirs = stats.permutation_test(
        (five.fed, five.plain), lambda a, b, axis: a.mean(axis) - b.mean(axis), n_resamples=np.inf
    )
    assert len(five.every_gap) == len(theirs.null_distribution) == 12_870
    assert np.mean(np.abs(five.every_gap) >= five.seen) == approx(theirs.pvalue)
    assert np.mean(np.abs(five.gaps) >= five.seen) == share_near(theirs.pvalue, len(five.gaps))
    assert five.significant(five.useless) == share_near(0.05, len(five.useless))


@pytest.mark.parametrize("df", [1, 4, 6, 13.7, 60, 40_000])
def test_the_tail_area_is_students(five, df):
    for t in (0, -0.5, 1.96, 2.776, 4, 9):
        assert five.tail_area(t, df) == approx(2 * stats.t.sf(abs(t), df), abs=5e-5)


def test_the_t_tests(five):
    garden = stats.ttest_ind(five.fed, five.plain, equal_var=False)
    assert five.t_test(five.fed, five.plain) == approx(garden.pvalue, abs=1e-4)
    assert five.welch_df(five.fed, five.plain) == approx(garden.df)
    assert (round(garden.pvalue, 3), round(stats.t.isf(0.025, garden.df), 2)) == (0.037, 2.15)
    farm = stats.ttest_ind(*five.farm, equal_var=False)
    assert five.t_test(*five.farm) == approx(farm.pvalue, abs=5e-6)
    assert five.t == approx(stats.ttest_rel(five.new, five.old).statistic)
    assert np.mean(np.abs(five.ts) > 1.96) == share_near(2 * stats.t.sf(1.96, 6), len(five.ts))


def test_power_and_the_size_of_a_trial(five):
    assert five.significant(five.null_ps) == share_near(0.05, 1000)
    assert five.significant(five.real_ps) == share_near(t_test_power(50, 16), 1000)
    for n, measured in zip(five.sizes, five.measured):
        assert measured == share_near(t_test_power(50, n), 400)
        assert 0 < five.power(50, 100, n) - t_test_power(50, n) < 0.03
    assert t_test_power(50, five.needed) < 0.8 < t_test_power(50, five.needed + 1)


def test_twenty_looks_are_a_multivariate_normal(five):
    days = np.arange(1, 21)
    correlation = np.sqrt(np.minimum.outer(days, days) / np.maximum.outer(days, days))
    looks = stats.multivariate_normal(cov=correlation, abseps=1e-3, maxpts=10_000, seed=1)
    for limit in (1.96, five.limit):
        alarm = 1 - looks.cdf([limit] * 20, lower_limit=[-limit] * 20)
        assert five.alarm_rate(five.fresh, 20, limit) == share_near(alarm, len(five.fresh))
    assert alarm == share_near(0.05, len(five.shops))


def test_each_quiz_that_asks_for_a_number_accepts_scipys(lessons):
    answers = [
        stats.rv_discrete(values=([0, 5, 50], [0.89, 0.1, 0.01])).mean(),
        stats.binom.std(100, 0.5),
        stats.ttest_ind_from_stats(60, 6, 4, 50, 8, 4, equal_var=False).statistic,
        stats.binom.mean(40, 0.25),
        stats.binom.sf(0, 10, 0.05),
    ]
    parts = lessons["stats/4"].parts + lessons["stats/5"].parts
    quizzes = [part for part in parts if isinstance(part, Quiz) and part.style == "number"]
    for quiz, answer in zip(quizzes, answers, strict=True):
        [(low, high)] = [choice.bounds for choice in quiz.choices if choice.right]
        assert low <= answer <= high
