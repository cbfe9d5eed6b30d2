"""Your rows have no 1 at the front. Without that column, the fit has no intercept."""

right_design = design


def design(logbook, features, outcome):
    X, y = right_design(logbook, features, outcome)
    return [row[1:] for row in X], y
