from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVR


def predict_tide(X_train, y_train, X_new):
    return make_pipeline(StandardScaler(), SVR(C=10)).fit(X_train, y_train).predict(X_new)
