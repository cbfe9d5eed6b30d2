"""You leave out the column of ones. It has an equation too, which says that the residuals add up
to zero."""

right_leans = leans


def leans(X, y, b):
    return right_leans(X, y, b)[1:]
