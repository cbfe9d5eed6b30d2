from sklearn.svm import SVC


def classify_rings(X_train, y_train, X_new):
    """The kind, 0 or 1, of each new toadstool."""
    machine = SVC(kernel="rbf").fit(X_train, y_train)
    return machine.predict(X_new).tolist()
