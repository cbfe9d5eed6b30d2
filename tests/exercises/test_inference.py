"""The solutions of Statistics 4 and 5 agree with SciPy, and with their statements' examples."""

import ast
import re
import runpy
from itertools import combinations

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from app.bundled import bundled
from app.course import load_course

seeded = pytest.mark.parametrize("rng", [np.random.default_rng(seed) for seed in range(3)])


@seeded
def test_a_tombola_ticket_has_the_moments_of_its_distribution(solution, rng):
    values, counts = [5, 20, 100], rng.integers(1, 9, 3).tolist()
    chances = np.array([200 - sum(counts), *counts]) / 200
    profit = stats.rv_discrete(values=(np.array([0, *values]) - 2, chances))
    ours = solution("is-the-tombola-worth-a-ticket").ticket_profit
    assert ours(dict(zip(values, counts)), 200, 2) == approx((profit.mean(), profit.std()))


@seeded
def test_a_pool_is_retested_if_any_of_it_is_infected(solution, rng):
    rate = rng.uniform(0, 0.3)
    theirs = sum(1 + size * stats.binom.sf(0, size, rate) for size in (10, 10, 3))
    assert solution("one-test-for-the-whole-pool").expected_tests(23, 10, rate) == approx(theirs)


@seeded
def test_overbooking_is_a_binomial_tail(solution, rng):
    p = rng.uniform(0.8, 0.95)
    ours = solution("more-passengers-than-seats").chance_of_too_many(200, 180, p)
    assert ours == approx(stats.binom.sf(180, 200, p))


@seeded
def test_the_light_jars_are_a_normal_tail(solution, rng):
    jars, sigma, share = solution("how-full-should-the-jars-be"), *rng.uniform([2, 0], [8, 1])
    assert jars.share_light(460, sigma, 454) == approx(stats.norm.cdf(454, 460, sigma))
    assert stats.norm.cdf(454, jars.setting_for(share, sigma, 454), sigma) == approx(share)


@seeded
def test_the_ferrys_load_is_a_normal_tail(solution, rng):
    weights = rng.exponential(2, 30)
    limit = 110 * weights.mean()
    ours = solution("will-the-ferry-be-overloaded").chance_of_overload(weights.tolist(), 100, limit)
    assert ours == approx(stats.norm.sf(limit, 100 * weights.mean(), 10 * weights.std()))


def median_distribution(values, n):
    """The median of n draws is at most x if more than half of the draws are."""
    xs, counts = np.unique(values, return_counts=True)
    at_most = stats.binom.sf(n // 2, n, counts.cumsum() / len(values))
    return dict(zip(xs.tolist(), np.diff(at_most, prepend=0)))


@seeded
def test_the_medians_chances_follow_from_the_binomial(solution, rng):
    rents = rng.integers(5, 10, 6).tolist()
    ours = solution("every-sample-there-could-be").median_chances(rents, 5)
    assert ours == approx(median_distribution(rents, 5))


def test_the_medians_error_and_the_value_that_judges_it_are_the_bootstraps(solution):
    earnings = [*range(100, 200, 5), 900]
    theirs = stats.bootstrap([earnings], np.median, method="percentile", rng=1).standard_error
    exact = runpy.run_path(bundled("exercises/how-sure-is-the-median/check.py"))["exact_error"]
    assert exact(earnings) == approx(theirs, rel=0.03)
    assert solution("how-sure-is-the-median").median_error(earnings) == approx(theirs, rel=0.06)
    stated = exact(earnings), np.mean(earnings), stats.sem(earnings)
    assert [round(each) for each in stated] == [11, 183, 36]


@seeded
def test_the_economys_error_is_a_paired_bootstrap(solution, rng):
    km, litres = rng.uniform(50, 300, 12), rng.uniform(5, 30, 12)
    resamples = []

    def economy(trips):
        resamples.append(trips.tolist())
        return km[trips].sum() / litres[trips].sum()

    theirs = stats.bootstrap([np.arange(12)], economy, n_resamples=50, method="percentile", rng=rng)
    ours = solution("keep-each-trip-together").economy_and_error(km, litres, resamples)
    assert ours == approx((km.sum() / litres.sum(), theirs.standard_error))


@seeded
def test_a_polls_interval_is_the_normal_one(solution, rng):
    yes, confidence = rng.integers(100, 300), rng.uniform(0.5, 0.999)
    theirs = stats.norm.interval(confidence, yes / 400, stats.bernoulli.std(yes / 400) / 20)
    ours = solution("give-or-take-how-many-votes").poll_interval(yes, 400, confidence)
    assert ours == approx(theirs)


def test_adding_two_of_each_repairs_the_coverage_as_stated(solution):
    def repaired(k, n):
        share = (k + 2) / (n + 4)
        return stats.norm.interval(0.95, share, np.sqrt(share * (1 - share) / (n + 4)))

    low, high = repaired(np.arange(51), 50)
    theirs = stats.binom.pmf(np.arange(51), 50, 0.02)[(low <= 0.02) & (high >= 0.02)].sum()
    ours = solution("does-the-interval-keep-its-promise").coverage(repaired, 50, 0.02)
    assert ours == approx(theirs) and round(ours, 2) == 0.98


def gap_size(a, b, axis):
    return abs(a.mean(axis) - b.mean(axis))


@seeded
def test_both_p_values_are_those_of_a_permutation_test(solution, rng):
    groups = rng.integers(15, 28, 4), rng.integers(12, 25, 8)
    exact = stats.permutation_test(groups, gap_size, alternative="greater")
    ours = solution("did-the-feed-make-a-difference").exact_p_value(*(x.tolist() for x in groups))
    assert ours == approx(exact.pvalue)

    drawn = stats.permutation_test(groups, gap_size, alternative="greater", n_resamples=99, rng=rng)
    p_value = runpy.run_path(bundled("exercises/can-you-trust-this-p-value/correct.py"))["p_value"]
    assert p_value(drawn.statistic, drawn.null_distribution) == approx(drawn.pvalue)


@seeded
def test_both_t_statistics_are_scipys(solution, rng):
    a, b = rng.normal(50, 3, 12).tolist(), rng.normal(52, 9, 7).tolist()
    welch = stats.ttest_ind(a, b, equal_var=False)
    assert solution("which-glue-holds-better").welch(a, b) == approx((welch.statistic, welch.df))

    paired, sheets = stats.ttest_rel(b, a[:7]), (dict(enumerate(a)), dict(enumerate(b)))
    ours = solution("before-and-after-the-training").paired_t(*sheets)
    assert ours == approx((paired.statistic, paired.df))


def test_the_p_values_that_the_examples_mention():
    glue = stats.ttest_ind([57, 63], [46, 46, 46, 62], equal_var=False)
    assert round(glue.pvalue, 2) == 0.12
    assert stats.binom.sf([7, 8], 10, 0.5).round(3).tolist() == [0.055, 0.011]


@seeded
def test_the_group_size_is_the_smallest_with_enough_power(solution, rng):
    effect, alpha, power = rng.uniform([5, 0.001, 0.5], [40, 0.2, 0.99])
    n = solution("how-many-sleepers-do-we-need").group_size(effect, 60, alpha, power)
    errors = 60 * np.sqrt(2 / np.array([n - 1, n]))
    short, enough = stats.norm.sf(stats.norm.isf(alpha / 2), effect / errors)
    assert short < power <= enough


@seeded
def test_the_pass_mark_is_that_of_a_binomial_test(solution, rng):
    cups = int(rng.integers(8, 60))
    mark, *errors = solution("can-she-really-taste-it").tasting_trial(cups, 0.7, 0.05)
    at, below = (stats.binomtest(k, cups, alternative="greater").pvalue for k in (mark, mark - 1))
    assert at <= 0.05 < below
    assert errors == approx([at, stats.binom.cdf(mark - 1, cups, 0.7)])


@seeded
def test_holm_keeps_a_food_if_bonferroni_rejects_every_set_that_holds_it(solution, rng):
    # SciPy has no Holm's method, so this uses its other definition, as a closed test.
    ps = dict(zip("abcdef", rng.uniform(0, 0.03, 6)))
    sets = [foods for size in range(1, 7) for foods in combinations(ps, size)]
    doubtful = {x for foods in sets for x in foods if min(map(ps.get, foods)) > 0.05 / len(foods)}
    assert solution("which-discoveries-survive").survivors(ps, 0.05) == sorted(ps.keys() - doubtful)


@seeded
def test_each_peek_is_a_chi_squared_test(solution, rng):
    chose_a, looks = rng.random((200, 40)) < 0.5, np.array([10, 20, 30, 40])
    a = chose_a.cumsum(axis=1)[:, looks - 1]
    ps = stats.chisquare([a, looks - a]).pvalue
    tastings = ["".join(row) for row in np.where(chose_a, "A", "B")]
    ours = solution("the-manager-who-peeks").alarm_rate(tastings, looks, stats.norm.isf(0.025))
    assert ours == approx((ps <= 0.05).any(axis=1).mean())


def test_every_example_gives_the_result_in_its_comment(solution):
    lessons = [x for x in load_course(bundled()).lessons if x.key in ("stats/4", "stats/5")]
    # One has a random answer, and the other's example is a test. Both are checked above.
    others = {"how-sure-is-the-median", "can-you-trust-this-p-value"}
    for slug in {slug for lesson in lessons for slug in lesson.practice} - others:
        statement = bundled(f"exercises/{slug}/exercise.md").read_text(encoding="utf-8")
        [example] = re.findall(r"```python static\n(.*?)```", statement, re.S)
        names = vars(solution(slug))
        exec(example, names)
        calls = re.findall(r"^(\w+\(.*\))  # (.*)", example, re.M)
        assert calls, slug
        for call, stated in calls:
            expected = ast.literal_eval(stated.replace("…", ""))
            margin = 1e-4 if "…" in stated else 1e-12
            assert eval(call, names) == approx(expected, abs=margin), call
