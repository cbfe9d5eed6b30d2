import math
from collections import Counter
from statistics import fmean, pstdev


def statistics_of(rows):
    """The mean and standard deviation of each feature."""
    return [(fmean(column), pstdev(column)) for column in zip(*rows)]


def z_scores(row, stats):
    """The row standardised, with the constant features left out."""
    features = zip(row, stats)
    return [(x - mean) / sd for x, (mean, sd) in features if sd > 0]


def vote(query, rows, labels, k):
    """The winning label. Of equals, max keeps the nearest."""
    examples = list(zip(rows, labels))
    examples.sort(key=lambda example: math.dist(query, example[0]))
    votes = Counter(label for _, label in examples[:k])
    return max(votes, key=votes.get)


def classify_brew(brew, brews, labels, k):
    """The label that the k nearest brews, by z-scores, vote for."""
    stats = statistics_of(brews)
    scaled = [z_scores(row, stats) for row in brews]
    return vote(z_scores(brew, stats), scaled, labels, k)
