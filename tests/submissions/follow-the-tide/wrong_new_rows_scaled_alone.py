from sklearn.preprocessing import scale
from sklearn.svm import SVR


def predict_tide(X_train, y_train, X_new):
    return SVR(C=10, gamma=5).fit(scale(X_train), y_train).predict(scale(X_new))
