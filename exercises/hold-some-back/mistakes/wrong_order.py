"""You have the right four lists in the wrong order. Both parts of the training set come first:
X_train, y_train, X_test, y_test."""


def hold_out(X, y, every):
    return *split(X, every), *split(y, every)
