"""You use each gauge's strongest correlation with one other. A gauge can repeat a mixture of the
others, so predict it from all of them together."""


def r_squared(X, y):
    return max(np.corrcoef(column, y)[0, 1] ** 2 for column in zip(*X))
