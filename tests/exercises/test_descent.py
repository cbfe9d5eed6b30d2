"""Given enough steps, the gradient descent solutions reach scikit-learn's line."""

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("slug", "function", "unit", "steps"),
    [
        ("walk-down-to-the-line", "descend", 1, 1000),
        ("a-line-in-any-units", "scaled_descent", 1000, 30),
    ],
)
def test_descent_ends_at_the_least_squares_line(solution, slug, function, unit, steps, seed):
    rng = np.random.default_rng(seed)
    xs = unit * rng.uniform(0.3, 1.5, 20)
    ys = 20 + 110 * xs / unit + rng.normal(0, 10, 20)
    theirs = LinearRegression().fit(xs.reshape(-1, 1), ys)
    ours = getattr(solution(slug), function)(xs.tolist(), ys.tolist(), 0.3, steps)
    assert ours == pytest.approx((theirs.intercept_, theirs.coef_[0]))
