"""You divide all the right answers by all the rows, which lets a larger fold count for more. Find
each fold's accuracy first, then take the mean of those.
"""


def cross_validate(X, y, k, folds):
    splits = [split(list(zip(X, y)), fold, folds) for fold in range(folds)]
    return sum(accuracy(training, held, k) * len(held) for training, held in splits) / len(X)
