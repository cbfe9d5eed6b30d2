"""You divide the RSS by n − p. The intercept was fitted too, so take off one more."""


def noise(X, y):
    return math.sqrt(sum(residuals(X, y) ** 2) / (len(X) - len(X[0])))
