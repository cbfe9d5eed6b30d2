"""The solutions on k-means and regression agree with scikit-learn."""

import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.datasets import make_blobs, make_regression
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.metrics import adjusted_rand_score

pytestmark = pytest.mark.parametrize("seed", range(5))


def test_k_means_agrees_with_scikit_learn_from_the_same_start(solution, seed):
    # No cluster becomes empty here. KMeans moves an empty cluster, but the exercise does not.
    points = np.random.default_rng(seed).normal(size=(60, 1 + seed))
    theirs = KMeans(4, init=points[:4], n_init=1, tol=0).fit(points)
    k_means = solution("where-should-the-depots-go").k_means
    centroids, assignment = k_means(points.tolist(), points[:4].tolist())
    assert assignment == theirs.labels_.tolist()
    assert np.array(centroids) == pytest.approx(theirs.cluster_centers_)


def test_customers_get_the_groups_and_the_inertia_of_kmeans(solution, seed):
    points, _ = make_blobs(60, n_features=3, centers=4, cluster_std=0.3, random_state=seed)
    theirs = KMeans(4, n_init=10, random_state=seed).fit(points)
    ours = solution("group-the-customers")
    groups = ours.cluster(points.tolist(), 4)
    assert adjusted_rand_score(theirs.labels_, groups) == 1
    assert ours.inertia(points.tolist(), groups) == pytest.approx(theirs.inertia_)


def test_least_squares_gives_the_weights_of_linear_regression(solution, seed):
    X, y = make_regression(30, n_features=1 + seed, bias=50, noise=10, random_state=seed)
    theirs = LinearRegression().fit(X, y)
    weights = solution("what-is-this-flat-worth").fit_linear(X.tolist(), y.tolist())
    assert weights == pytest.approx([theirs.intercept_, *theirs.coef_])


@pytest.mark.parametrize(("rows", "alpha"), [(30, 0), (30, 0.5), (30, 1000), (3, 2)])
def test_ridge_weights_agree_with_scikit_learn(solution, seed, rows, alpha):
    X, y = make_regression(rows, n_features=1 + seed, bias=50, noise=10, random_state=seed)
    theirs = Ridge(alpha=alpha).fit(X, y)
    weights = solution("keep-the-weights-small").fit_ridge(X.tolist(), y.tolist(), alpha)
    assert weights == pytest.approx([theirs.intercept_, *theirs.coef_])
