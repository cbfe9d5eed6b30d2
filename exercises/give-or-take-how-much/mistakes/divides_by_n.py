"""Your errors are too small, because you divide the RSS by n. The fit has used up one row for each
coefficient, so divide by n − p − 1."""


def noise(X, y):
    return math.sqrt(sum(residuals(X, y) ** 2) / len(X))
