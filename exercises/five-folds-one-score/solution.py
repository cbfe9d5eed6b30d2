import math
from collections import Counter
from statistics import fmean


def vote(query, examples, k):
    """The commonest label of the k nearest. Of equals, max keeps the first: the nearest."""
    nearest = sorted(examples, key=lambda example: math.dist(query, example[0]))
    votes = Counter(label for _, label in nearest[:k])
    return max(votes, key=votes.get)


def split(examples, fold, folds):
    """The examples outside this fold, and those in it."""
    training = [example for i, example in enumerate(examples) if i % folds != fold]
    return training, examples[fold::folds]


def accuracy(training, held_out, k):
    """The share of the held-out examples that get the right label."""
    return fmean(vote(x, training, k) == label for x, label in held_out)


def cross_validate(X, y, k, folds):
    """The mean accuracy of kNN over the folds, each judged with the others as training data."""
    examples = list(zip(X, y))
    return fmean(accuracy(*split(examples, fold, folds), k) for fold in range(folds))
