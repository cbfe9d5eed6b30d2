"""The solutions on margins and kernels agree with scikit-learn."""

import numpy as np
import pytest
from sklearn.datasets import make_blobs
from sklearn.metrics import hinge_loss
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.svm import SVC

pytestmark = pytest.mark.parametrize("seed", range(5))


def two_classes(seed, spread):
    X, y = make_blobs(40, centers=[[0, 1, 2], [4, 4, 0]], cluster_std=spread, random_state=seed)
    return X.tolist(), (2 * y - 1).tolist()


def test_the_margin_of_a_hard_margin_svc_is_one_over_the_norm_of_its_weights(solution, seed):
    X, y = two_classes(seed, spread=0.5)
    svc = SVC(kernel="linear", C=1e6, tol=1e-8).fit(X, y)
    w, b = svc.coef_[0].tolist(), svc.intercept_[0]
    margin = solution("how-wide-is-the-street").margin(w, b, X, y)
    assert margin == pytest.approx(1 / np.linalg.norm(w), rel=1e-4)


@pytest.mark.parametrize("C", [0.1, 5])
def test_the_soft_margin_loss_is_what_svc_minimises(solution, seed, C):
    X, y = two_classes(seed, spread=3)
    svc = SVC(kernel="linear", C=C, tol=1e-8).fit(X, y)
    w, b = svc.coef_[0], svc.intercept_[0]
    loss = solution("the-price-of-crossing-the-line").soft_margin_loss(w.tolist(), b, X, y, C)
    assert loss == pytest.approx(w @ w / 2 + C * len(X) * hinge_loss(y, svc.decision_function(X)))
    # SVC solves the dual problem, whose maximum equals the minimum loss.
    assert loss == pytest.approx(np.abs(svc.dual_coef_).sum() - w @ w / 2, rel=1e-3)


@pytest.mark.parametrize("kernel", ["poly", "rbf", "sigmoid"])
def test_gram_matrices_are_those_of_pairwise_kernels(solution, seed, kernel):
    rng = np.random.default_rng(seed)
    X, Z = rng.normal(size=(4, 3)), rng.normal(size=(6, 3))
    settings = {"gamma": rng.uniform(0.1, 1), "degree": 1 + seed, "coef0": rng.uniform(-1, 1)}
    theirs = pairwise_kernels(X, Z, kernel, filter_params=True, **settings)
    ours = solution("three-kernels").gram(X.tolist(), Z.tolist(), kernel, **settings)
    assert np.array(ours) == pytest.approx(theirs)
