from sklearn.model_selection import GridSearchCV
from sklearn.svm import SVR

SETTINGS = {"C": [1.0, 10.0, 100.0], "gamma": [0.01, 0.1, 1.0]}


def predict_tide(X_train, y_train, X_new):
    """The depths, by the RBF SVR that cross-validates best."""
    scoring = "neg_mean_squared_error"
    search = GridSearchCV(SVR(kernel="rbf"), SETTINGS, scoring=scoring)
    return search.fit(X_train, y_train).predict(X_new).tolist()
