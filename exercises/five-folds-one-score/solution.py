import math
from collections import Counter
from statistics import fmean


def vote(query, examples, k):
    """The winning label. Of equals, max keeps the nearest."""
    nearest = sorted(examples, key=lambda e: math.dist(query, e[0]))
    votes = Counter(label for _, label in nearest[:k])
    return max(votes, key=votes.get)


def split(examples, fold, folds):
    """The examples outside this fold, and those in it."""
    numbered = enumerate(examples)
    training = [example for i, example in numbered if i % folds != fold]
    return training, examples[fold::folds]


def accuracy(training, held_out, k):
    """The share of the held-out examples that get the right label."""
    right = [vote(x, training, k) == label for x, label in held_out]
    return fmean(right)


def cross_validate(X, y, k, folds):
    """The mean accuracy of kNN, with each fold held out in turn."""
    examples = list(zip(X, y))
    splits = [split(examples, fold, folds) for fold in range(folds)]
    return fmean(accuracy(train, test, k) for train, test in splits)
