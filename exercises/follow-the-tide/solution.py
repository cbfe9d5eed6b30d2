from sklearn.model_selection import GridSearchCV
from sklearn.svm import SVR

SETTINGS = {"C": [1.0, 10.0, 100.0], "gamma": [0.01, 0.1, 1.0]}


def predict_tide(X_train, y_train, X_new):
    """The depth at each new time, by the RBF SVR that does best in cross-validation."""
    search = GridSearchCV(SVR(kernel="rbf"), SETTINGS, scoring="neg_mean_squared_error")
    return search.fit(X_train, y_train).predict(X_new).tolist()
