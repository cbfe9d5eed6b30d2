"""You scale to the range 0 to 1, whatever low and high are. That is the first half of the job. Now
stretch the result to the width that was asked for, and move it to start at low.
"""


def rescale(X_train, X_new, low, high):
    return [[share(x, *ends) for x, ends in zip(row, ranges_of(X_train))] for row in X_new]
