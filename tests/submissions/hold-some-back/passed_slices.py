def hold_out(X, y, every):
    held = slice(every - 1, None, every)
    X_train, y_train = X[:], y[:]
    del X_train[held]
    del y_train[held]
    return [X_train, y_train, X[held], y[held]]
