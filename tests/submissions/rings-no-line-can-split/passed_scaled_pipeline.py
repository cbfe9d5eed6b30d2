from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC


def classify_rings(X_train, y_train, X_new):
    return make_pipeline(StandardScaler(), SVC()).fit(X_train, y_train).predict(X_new)
