import math
from collections import Counter
from statistics import fmean, pstdev


def statistics_of(rows):
    """The mean and standard deviation of each feature."""
    return [(fmean(column), pstdev(column)) for column in zip(*rows)]


def z_scores(row, stats):
    """The row standardised, with the constant features left out."""
    return [(x - mean) / deviation for x, (mean, deviation) in zip(row, stats) if deviation > 0]


def vote(query, rows, labels, k):
    """The commonest label of the k nearest rows. Of equals, max keeps the first: the nearest."""
    examples = sorted(zip(rows, labels), key=lambda example: math.dist(query, example[0]))
    votes = Counter(label for _, label in examples[:k])
    return max(votes, key=votes.get)


def classify_brew(brew, brews, labels, k):
    """The label that wins a vote of the k nearest brews, once the features are standardised."""
    stats = statistics_of(brews)
    return vote(z_scores(brew, stats), [z_scores(row, stats) for row in brews], labels, k)
