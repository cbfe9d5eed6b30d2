from sklearn.svm import SVC


def classify_rings(X_train, y_train, X_new):
    return SVC(gamma=1000).fit(X_train, y_train).predict(X_new)
