"""The solutions that fit a line agree with scikit-learn."""

import numpy as np
import pytest
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error

pytestmark = pytest.mark.parametrize("seed", range(5))


def deliveries(seed, count):
    rng = np.random.default_rng(seed)
    km = rng.integers(1, 30, count) / 2
    return km.tolist(), (5 + 3 * km + rng.normal(0, 4, count)).tolist()


def column(xs):
    return np.reshape(xs, (-1, 1))


def test_fit_line_is_linear_regression(solution, seed):
    km, minutes = deliveries(seed, 30)
    theirs = LinearRegression().fit(column(km), minutes)
    ours = solution("minutes-per-kilometre").fit_line(km, minutes)
    assert ours == pytest.approx((theirs.intercept_, theirs.coef_[0]))


def test_the_two_errors_are_those_of_a_linear_and_a_dummy_regressor(solution, seed):
    (x, y), (x_test, y_test) = deliveries(seed, 30), deliveries(seed + 100, 12)
    theirs = [
        mean_squared_error(y_test, model.fit(column(x), y).predict(column(x_test)))
        for model in (LinearRegression(), DummyRegressor())
    ]
    ours = solution("is-the-line-better-than-a-guess").line_vs_guess(x, y, x_test, y_test)
    assert ours == pytest.approx(theirs)


def test_each_delivery_is_predicted_by_a_regression_on_the_earlier_ones(solution, seed):
    km, minutes = deliveries(seed, 12)
    # While all the distances are equal, scikit-learn also predicts the mean.
    km[:3] = [4.0] * 3
    model = solution("predict-each-delivery-before-it-happens").DeliveryModel()
    for known in range(1, len(km)):
        model.update(km[known - 1], minutes[known - 1])
        theirs = LinearRegression().fit(column(km[:known]), minutes[:known])
        assert model.predict(km[known]) == pytest.approx(theirs.predict([[km[known]]])[0])
