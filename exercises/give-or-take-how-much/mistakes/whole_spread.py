"""You use each feature's deviations from its mean. That is right only if the features are
uncorrelated. Use its leftover: what the other features cannot predict."""


def leftover(X, j):
    column = np.array(X)[:, j]
    return column - column.mean()
