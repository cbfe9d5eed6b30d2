"""The solutions on nearest neighbours agree with scikit-learn, and wrong rules always fail."""

import math
import os
from collections import Counter
from functools import cache
from itertools import groupby

import numpy as np
import pytest
from sklearn.metrics import pairwise_distances
from sklearn.model_selection import GridSearchCV, PredefinedSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from app.bundled import bundled
from app.course import load_course
from grader.kinds.checks.suite import Suite
from grader.runtime.calls.arguments import unpack_arguments

SEEDS = range(int(os.environ.get("ETUDE_TEST_SEEDS", "3")))


@pytest.fixture
def data():
    """Has two labels, so that an odd k never ties. scikit-learn breaks ties by another rule."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(103, 3)) * [1, 2, 5]
    y = np.where(X[:, 0] + rng.normal(size=103) > 0, "yes", "no")
    return X[:63].tolist(), y[:63].tolist(), X[63:].tolist(), y[63:].tolist()


@pytest.mark.parametrize("k", [1, 5, 63])
@pytest.mark.parametrize(
    ("slug", "name", "steps", "weights"),
    [
        ("which-bird-is-singing", "classify_song", [], "uniform"),
        ("seconds-should-not-outvote-acidity", "classify_brew", [StandardScaler()], "uniform"),
        ("closer-neighbours-shout-louder", "weighted_vote", [], "distance"),
    ],
)
def test_votes_agree_with_scikit_learn(solution, data, slug, name, steps, weights, k):
    X, y, X_new, _ = data
    queries, classify = X_new + X[:5], getattr(solution(slug), name)
    model = make_pipeline(*steps, KNeighborsClassifier(k, weights=weights, algorithm="kd_tree"))
    assert [classify(x, X, y, k) for x in queries] == list(model.fit(X, y).predict(queries))


@pytest.mark.parametrize("k", [1, 4, 10])
def test_means_agree_with_scikit_learn(solution, data, k):
    X, _, X_new, _ = data
    y, predict = list(range(len(X))), solution("how-many-cones-this-hour").predict_cones
    expected = KNeighborsRegressor(k).fit(X, y).predict(X_new)
    assert [predict(x, X, y, k) for x in X_new] == pytest.approx(expected)


@pytest.mark.parametrize("k", [1, 4, 10])
def test_sensor_estimates_agree_with_scikit_learn(solution, k):
    rng = np.random.default_rng(0)
    positions, readings = rng.permutation(500)[:60], rng.normal(size=60)
    queries = np.arange(-20, 520)
    model = KNeighborsRegressor(k).fit(positions[:, None], readings)
    estimate = solution("a-hundred-thousand-sensors-on-one-pipe").estimate_readings
    found = estimate(positions.tolist(), readings.tolist(), queries.tolist(), k)
    # Moving each query slightly lower makes scikit-learn break ties as the exercise does.
    assert found == pytest.approx(model.predict(queries[:, None] - 0.1))


def test_the_best_k_agrees_with_a_grid_search(solution, data):
    X, y, X_val, y_val = data
    ks, split = list(range(1, 30, 2)), PredefinedSplit([-1] * len(X) + [0] * len(X_val))
    search = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": ks}, cv=split)
    best = search.fit(X + X_val, y + y_val).best_params_["n_neighbors"]
    assert solution("how-many-neighbours-should-vote").best_k(*data, ks[::-1]) == best


@pytest.mark.parametrize(("k", "folds"), [(1, 2), (3, 5), (7, 10)])
def test_cross_validation_agrees_with_scikit_learn(solution, data, k, folds):
    X, y, _, _ = data
    split = PredefinedSplit(np.arange(len(X)) % folds)
    expected = cross_val_score(KNeighborsClassifier(k), X, y, cv=split).mean()
    assert solution("five-folds-one-score").cross_validate(X, y, k, folds) == pytest.approx(
        expected
    )


def test_scalers_agree_with_scikit_learn(solution, data):
    X, _, X_new, _ = data
    ours = solution("a-scaler-that-remembers-its-training-data").Scaler().fit(X)
    np.testing.assert_allclose(ours.transform(X_new), StandardScaler().fit(X).transform(X_new))
    rescaled = solution("squeeze-into-range").rescale(X, X_new, -2, 5)
    np.testing.assert_allclose(rescaled, MinMaxScaler((-2, 5)).fit(X).transform(X_new))


@pytest.mark.parametrize("p", [1, 1.5, 2, 3, math.inf])
def test_minkowski_agrees_with_scikit_learn(solution, data, p):
    X, minkowski = data[0][:10], solution("four-ways-to-measure-far").minkowski
    expected = pairwise_distances(X, metric="minkowski", p=p)
    np.testing.assert_allclose([[minkowski(x, z, p) for z in X] for x in X], expected)


def knn(tie=None, distance=math.dist, voters=lambda rows, k: rows[:k]):
    """Returns a classifier that is correct except for the parts given as arguments.

    A row is (distance, position, label).
    """

    def classify(query, X, y, k):
        rows = sorted((distance(query, x), i, y[i]) for i, x in enumerate(X))
        near = voters(rows, k) or rows[:1]
        votes = Counter(label for *_, label in near)
        tied = [label for label in votes if votes[label] == max(votes.values())]
        if not tie or len(tied) == 1:
            return tied[0]
        return min(tied, key=lambda label: tie([row for row in near if row[2] == label], rows))

    return classify


def knn_with_metric(combine):
    return knn(distance=lambda a, b: combine([abs(x - z) for x, z in zip(a, b)]))


def longest_run(rows, k):
    return max((list(run) for _, run in groupby(rows[:k], key=lambda row: row[2])), key=len)


WRONG_RULES = {
    "tie to the first name": knn(lambda own, rows: own[0][2]),
    "tie to the last name": knn(lambda own, rows: [-ord(letter) for letter in own[0][2]]),
    "tie to the first in the data": knn(lambda own, rows: min(i for _, i, _ in own)),
    "tie to the last in the data": knn(lambda own, rows: -max(i for _, i, _ in own)),
    "tie to the farthest": knn(lambda own, rows: -own[-1][0]),
    "tie to the first to reach the count": knn(lambda own, rows: own[-1][0]),
    "tie to the least total distance": knn(lambda own, rows: sum(d for d, *_ in own)),
    "tie to the most weight": knn(lambda own, rows: -sum(1 / (d + 1e-9) for d, *_ in own)),
    "tie to the commonest": knn(lambda own, rows: -sum(row[2] == own[0][2] for row in rows)),
    "one voter too many": knn(voters=lambda rows, k: rows[: k + 1]),
    "one voter too few": knn(voters=lambda rows, k: rows[: k - 1]),
    "k made odd": knn(voters=lambda rows, k: rows[: k | 1]),
    "k capped at 10": knn(voters=lambda rows, k: rows[: min(k, 10)]),
    "the longest run wins": knn(voters=longest_run),
    "exact matches dropped": knn(voters=lambda rows, k: [row for row in rows if row[0]][:k]),
    "an exact match wins": knn(voters=lambda rows, k: rows[: k if rows[0][0] else 1]),
    "repeats dropped": knn(voters=lambda rows, k: list({r[0]: r for r in rows}.values())[:k]),
    "Manhattan": knn_with_metric(sum),
    "Chebyshev": knn_with_metric(max),
    "two features only": knn_with_metric(lambda each: math.hypot(*each[:2])),
    "the last feature dropped": knn_with_metric(lambda each: math.hypot(*each[:-1])),
}


@cache
def exercises():
    return load_course(bundled()).exercises


@cache
def hidden_cases(slug):
    """Returns, for each seed, the arguments and the right answer of every case."""
    suite = Suite(exercises()[slug].exercise)
    seeds = (
        [case for check in suite.checks for case in suite.hidden_cases(check, s)] for s in SEEDS
    )
    return [
        [(unpack_arguments(c.steps[0].call.arguments)[0], c.value) for c in cases]
        for cases in seeds
    ]


def seeds_passed(solution, slug, classify):
    """Returns the seeds on which the solution passes if `classify` replaces its own vote."""
    name, vote = {
        "which-bird-is-singing": ("classify_song", None),
        "seconds-should-not-outvote-acidity": ("classify_brew", classify),
        "how-many-neighbours-should-vote": ("best_k", classify),
        "five-folds-one-score": ("cross_validate", lambda x, xy, k: classify(x, *zip(*xy), k)),
    }[slug]
    function = getattr(solution(slug), name) if vote else classify
    if vote:
        function.__globals__["vote"] = vote
    return [
        seed
        for seed, cases in enumerate(hidden_cases(slug))
        if all(function(*arguments) == answer for arguments, answer in cases)
    ]


VOTING_EXERCISES = [
    "which-bird-is-singing",
    "seconds-should-not-outvote-acidity",
    "how-many-neighbours-should-vote",
    "five-folds-one-score",
]


@pytest.mark.parametrize("slug", VOTING_EXERCISES)
def test_every_wrong_rule_is_caught_on_every_seed(solution, slug):
    passed = {
        rule: seeds_passed(solution, slug, classify) for rule, classify in WRONG_RULES.items()
    }
    assert {rule: seeds for rule, seeds in passed.items() if seeds} == {}


@pytest.mark.parametrize("slug", VOTING_EXERCISES)
def test_no_answer_depends_on_the_order_of_equal_distances_or_on_double_precision(solution, slug):
    def backwards_in_float32(query, X, y, k):
        single = knn(distance=lambda a, b: np.linalg.norm(np.float32(a) - np.float32(b)))
        return single(query, X[::-1], y[::-1], k)

    assert seeds_passed(solution, slug, knn()) == list(SEEDS)
    assert seeds_passed(solution, slug, backwards_in_float32) == list(SEEDS)
