def split(items, every):
    """The items to train on, and those held back."""
    train, test = [], []
    for number, item in enumerate(items, start=1):
        if number % every == 0:
            test.append(item)
        else:
            train.append(item)
    return train, test


def hold_out(X, y, every):
    """X_train, y_train, X_test and y_test."""
    X_train, X_test = split(X, every)
    y_train, y_test = split(y, every)
    return X_train, y_train, X_test, y_test
