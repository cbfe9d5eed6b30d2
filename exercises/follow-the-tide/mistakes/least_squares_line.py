"""You fit a straight line. The tide rises and falls, so the best line is nearly flat, and little
better than the mean. You need a model that can bend.
"""

from sklearn.linear_model import LinearRegression


def predict_tide(X_train, y_train, X_new):
    return LinearRegression().fit(X_train, y_train).predict(X_new)
