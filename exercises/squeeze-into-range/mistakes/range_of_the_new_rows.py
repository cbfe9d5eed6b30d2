"""You take the minimum and maximum from the new rows, so the same reading points differently from
day to day. Take them from the training rows alone.
"""

rescale_by = rescale


def rescale(X_train, X_new, low, high):
    return rescale_by(X_new, X_new, low, high)
